; Saucers come out of the distance behind the formation, swing across the top, and go back the way they came.

SAUCER_FRAMES   EQU     3               ; between turns
HORIZON_Y       EQU     136
WIDEST_SWING    EQU     68              ; from where it first appears, with half its width
STAGE_BYTES     EQU     5
HUM_SOUND       EQU     SAUCER_SOUND+2*SAUCER_FRAMES
SAUCER_WORTHS   EQU     6

; ActorStage counts through the stages and then back. ActorDrift is 0, or 0FFH for a flight that is mirrored.

        VARIABLES
BombBay:        DS      2               ; the spot of a fan that is yet to be dropped, or y = 0

        CODE
STAGE   MACRO   SIZE,TURNS,ACROSS,UP
        DB      TURNS,ACROSS,UP
        DW      SIZE
        ENDM

; The way in. ACROSS is in sixteenths of a pixel a turn, and UP in pixels.
Flight:
        STAGE   Saucer1,6,-20,0
        STAGE   Saucer2,8,-28,1
        STAGE   Saucer3,8,-28,2
        STAGE   Saucer4,8,-18,2
        STAGE   Saucer5,4,-6,3
        STAGE   Saucer5,4,10,3
FIRST_NEAR_STAGE EQU    ($-Flight)/STAGE_BYTES
        STAGE   Saucer6,6,26,0
        STAGE   Saucer7,4,32,0
        STAGE   Saucer7+PICTURE_BYTES,4,34,0
        STAGE   Saucer7,4,36,0
        STAGE   Saucer7+PICTURE_BYTES,4,36,0
STAGES          EQU     ($-Flight)/STAGE_BYTES

SendSaucers:
        LXI     H,SaucerTimer
        CALL    AwaitEvent
        RNC
        LXI     H,Saucers
        LDA     Crowd
        CALL    FindRoomAmong
        RNC
        PUSH    H
        MVI     B,SCREEN_WIDTH-2*WIDEST_SWING
        CALL    RandomBelow
        ADI     WIDEST_SWING
        MOV     H,A
        MVI     L,HORIZON_Y
        MVI     B,SAUCER_WORTHS
        CALL    RandomBelow
        ADI     POINTS_50
        MOV     B,A
        MVI     C,DISTANT_SAUCER
        LXI     D,NO_PICTURE
        CALL    NewActor
        CALL    RandomGift
        STA     ActorGift
        CALL    Random
        ADD     A
        SBB     A
        STA     ActorDrift
        POP     H
        JMP     StoreActor

FlySaucer:
        CALL    FindStage
        LDA     ActorTurns
        CMP     M
        JC      .fly
        JZ      .fly
        MVI     A,1
        STA     ActorTurns
        LXI     H,ActorStage
        INR     M
        MOV     A,M
        CPI     2*STAGES
        JZ      .gone
        CPI     STAGES
        CZ      OpenBombBay
        CALL    FindStage
.fly:   INX     H
        LDA     ActorDrift
        MOV     E,A
        XRA     M                       ; negated if the flight is mirrored
        SUB     E
        INX     H
        PUSH    H
        CALL    Drift
        POP     H
        MOV     A,M                     ; negated on the way back
        XRA     C
        SUB     C
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        LXI     H,ActorY
        ADD     M
        MOV     M,A
        MOV     A,B
        CPI     FIRST_NEAR_STAGE
        JNC     .near
        LXI     H,NO_PICTURE
        MVI     A,DISTANT_SAUCER
        JMP     .show
.near:  LXI     B,HUM_SOUND
        CALL    HoldSound
        LXI     H,NO_PICTURE
        XCHG
        MVI     A,NEAR_SAUCER
.show:  STA     ActorKind
        SHLD    ActorPicture
        CALL    PlotDistant
        MVI     A,SAUCER_FRAMES
        RET
.gone:  LXI     D,NO_PICTURE
        CALL    PlotDistant
        XRA     A
        RET

; The saucer's turn has no time left for five bombs, so they follow in the next frame that has.
OpenBombBay:
        LHLD    ActorY
        SHLD    BombBay
        RET

EmptyBombBay:
        LDA     BombBay
        ORA     A
        RZ
        LXI     B,EVENT_LOAD
        CALL    AskForTime
        RNC
        LHLD    BombBay
        XRA     A
        STA     BombBay
        JMP     DropFan

; Gives the address of the saucer's stage in HL, its number in B, and in C 0 on the way in or 0FFH on the way back.
FindStage:
        LDA     ActorStage
        MVI     C,0
        CPI     STAGES
        JC      .find
        DCR     C
        CMA
        ADI     2*STAGES
.find:  MOV     B,A
        ADD     A
        ADD     A
        ADD     B
        LXI     H,Flight
        JMP     AddToHL
