; Divers: aliens that leave the formation to ram the ship. One that misses comes round again from the top.

DIVE_FALL       EQU     4               ; pixels a turn
DIVE_FRAMES     EQU     2               ; between turns
WIND_UP_TURNS   EQU     5               ; the first few are slower, as a warning
DIVE_SWERVE     EQU     3               ; added to its drift, towards the ship
WIDEST_DRIFT    EQU     36
COMMITTED_Y     EQU     72              ; below this it swerves no more, and can be dodged

; ActorStage holds the row that a diver came from.

SendDivers:
        LDA     Level
        CPI     FIRST_DIVE_LEVEL
        RC
        LXI     H,DiveTimer
        CALL    AwaitEvent
        CC      FindFreeDiver
        RNC
        PUSH    H
        CALL    PickAlien
        PUSH    H
        CALL    RemoveAlien
        POP     H
        JMP     StartDiver

; Sends one out of nothing at spot HL, if there may be another.
SummonDiver:
        XCHG
        PUSH    D
        CALL    FindFreeDiver
        POP     D
        RNC
        PUSH    H
        XCHG
        LXI     D,NO_PICTURE
        MVI     B,1
; The diver is from row B, and is picture DE at spot HL. Its slot is on the stack.
StartDiver:
        PUSH    B
        LXI     B,POINTS_50*256+DIVER
        CALL    NewActor
        POP     PSW
        STA     ActorStage
        POP     H
        JMP     StoreActor

; Sets carry, and gives its slot in HL, if there may be another diver.
FindFreeDiver:
        LDA     Crowd
        CPI     2
        MVI     A,MOST_DIVERS
        SBI     0
        LXI     H,Divers
; The same for the first A slots at HL.
FindRoomAmong:
        MOV     B,A
        CALL    FindFreeActor
        STC
        RZ
        CMC
        RET

Dive:
        PUSH    PSW
        MOV     C,A
        LDA     ActorStage
        MOV     B,A
        MOV     A,C
        RRC
        CALL    AlienPicture
        XCHG
        SHLD    ActorPicture
        CALL    Swerve
        LXI     H,ActorY
        MOV     A,M
        SUI     DIVE_FALL
        CPI     FLOOR_Y
        JNC     .fall
        MVI     A,CEILING_Y
.fall:  MOV     M,A
        LHLD    ActorPicture
        XCHG
        LHLD    ActorY
        CALL    TouchesShip
        JNZ     .crash
        POP     B
        MVI     A,WIND_UP_TURNS
        SUB     B
        JNC     .wait
        XRA     A
.wait:  ADI     DIVE_FRAMES
        RET
.crash: POP     PSW
        CALL    DestroyShip
        MVI     A,NO_POINTS
        STA     ActorWorth
        MVI     C,BURST
        CALL    Become
        MVI     A,1
        RET

Swerve:
        LHLD    ActorY
        LDA     ActorDrift
        MOV     B,A
        MOV     A,L
        CPI     COMMITTED_Y
        JC      .drift
        LDA     ShipSpot+1
        CMP     H
        MVI     A,DIVE_SWERVE
        JNC     .limit
        MVI     A,-DIVE_SWERVE
.limit: ADD     B
        MOV     C,A
        ADI     WIDEST_DRIFT
        CPI     2*WIDEST_DRIFT+1
        JNC     .drift
        MOV     A,C
        STA     ActorDrift
.drift: LDA     ActorDrift
        CALL    Drift
        SUI     LEFT_EDGE+ALIEN_MIDDLE
        CPI     RIGHT_EDGE-LEFT_EDGE-2*ALIEN_MIDDLE
        RC
        LXI     H,ActorDrift            ; it glances off the edge
        XRA     A
        SUB     M
        MOV     M,A
        JMP     Drift
