; The formation: the engine says where it goes, and this draws it and makes it fight.

ALIEN_MIDDLE    EQU     5               ; from its position
POSES           EQU     2
FASTEST_FEW     EQU     4               ; fewer aliens than this march no faster
MARCH_SIDE_LOAD EQU     8
MARCH_LOAD      EQU     8
LOWEST_ORB_Y    EQU     80              ; from any lower, an aimed orb could not be dodged

        VARIABLES
MovesOwed:      DS      1

        CODE
; Gives in DE the picture that alien BC has now, and in HL its spot. Keeps BC.
FindAlien:
        LXI     H,Unmoved
        CALL    TestAlien
        ADI     0FFH                    ; one that has yet to take the step is still in the other pose
        LDA     Pose
        ACI     0
        CALL    AlienPicture
        CALL    AlienPosition
        MOV     A,H
        ADI     ALIEN_MIDDLE
        MOV     H,A
        RET

; Gives in DE the picture of row B in the pose of bit 0 of A. Keeps BC and HL.
AlienPicture:
        ANI     1
        MOV     E,A
        MOV     A,B
        INR     A                       ; the kinds are rows 0, 1 and 2, and 3 and 4
        ANI     -POSES
        ORA     E
        LXI     D,Aliens
        JMP     NthPicture

; Puts the survivors back at the top, one after another.
BringFormation:
        MVI     A,FORMATION_Y
        STA     FormationY
        LXI     H,Unmoved
        LXI     B,COLUMNS
        CALL    ClearBytes
        STA     MovesOwed
        LXI     H,Records               ; a boss may have been using them
        LXI     B,MOST_SAUCERS*RECORD_BYTES
        CALL    ClearBytes
.alien: CALL    IsAlive
        JZ      .next
        PUSH    B
        CALL    FindAlien
        CALL    Plot
        CALL    QuietFrame
        POP     B
.next:  INR     C
        MOV     A,C
        CPI     COLUMNS
        JC      .alien
        MVI     C,0
        INR     B
        MOV     A,B
        CPI     ROWS
        JC      .alien
        RET

RunFormation:
        LDA     AliensLeft
        ORA     A
        RZ
        LDA     ShipAlive
        ORA     A
        RZ
        CALL    SendSaucers
        LDA     FreezeTime
        ORA     A
        JNZ     RamShip
        CALL    March
        CALL    OpenFire
        CALL    SendDivers
; Destroys the ship if it is touching an alien beside it.
RamShip:
        LDA     FormationY
        CPI     SHIP_Y+8*SHIP_TALL+(ROWS-1)*ALIEN_PITCH
        RNC
        CHARGE  RulesLoad,4
        LDA     FrameCount              ; a corner a frame is often enough
        MOV     B,A
        ANI     8/2
        ADD     A
        ADI     SHIP_Y
        MOV     L,A
        MOV     A,B
        RRC
        SBB     A
        XRI     CANNON_WIDTH/2-2        ; 5 or -6
        MOV     B,A
        LDA     ShipSpot+1
        ADD     B
        MOV     H,A
        CALL    AlienAt
        RNC
        CALL    FindAlien
        CALL    TouchesShip
        JNZ     DestroyShip
        RET

March:
        LDA     AliensLeft
        CPI     FASTEST_FEW
        JC      .count
        MVI     A,FASTEST_FEW
.count: MOV     B,A
        LDA     MovesOwed
        MOV     C,A
.tick:  LXI     H,MarchTimer
        CALL    Tick
        MOV     A,C
        ACI     0
        MOV     C,A
        DCR     B
        JNZ     .tick
        CPI     FASTEST_FEW
        JC      .owe
        MVI     A,FASTEST_FEW
.owe:   STA     MovesOwed
        CALL    MoveAlien
; Moves the next alien, if one is owed a move.
MoveAlien:
        LDA     MovesOwed
        ORA     A
        RZ
        LXI     B,MARCH_SIDE_LOAD*256+MARCH_LOAD
        CALL    AskAnywhere
        RNC
        LXI     H,MovesOwed
        DCR     M
        CALL    NextToMove
        CALL    MarkMoved
        CALL    FindAlien
        CALL    Plot
        MOV     A,L
        CPI     SHIP_Y
        PUSH    PSW
        XCHG
        LHLD    StepY                   ; and where it was
        MOV     A,E
        SUB     L
        MOV     L,A
        MOV     A,D
        SUB     H
        MOV     H,A
        LDA     Pose
        CMA
        CALL    AlienPicture
        CALL    Plot
        POP     PSW
        JC      DestroyShip             ; it has got past
        RET

; Now and then the lowest alien of a random column drops a bomb.
OpenFire:
        LXI     H,FireTimer
        CALL    Tick
        RNC
        CALL    Random                  ; so that the next is not on the beat
        ANI     3FH
        MOV     M,A
        CALL    PickAlien
        MOV     A,L
        SUI     4
        MOV     L,A
        CPI     SHIP_Y+8*SHIP_TALL
        RC
        CPI     LOWEST_ORB_Y
        JC      DropBolt
        CALL    Random
        CPI     256/3
        JC      AimOrb
        JMP     DropBolt

; Gives the lowest alien of a random column as FindAlien does. At least one must be alive.
PickAlien:
        CHARGE  RulesLoad,8
        MVI     B,COLUMNS
        CALL    RandomBelow
        MOV     C,A
.column:
        CALL    LowestAlien
        JC      FindAlien
        MOV     A,C
        ADI     4                       ; this reaches every column, and favours none at the edge of a gap
        MVI     B,COLUMNS
        CALL    Divide
        MOV     C,A
        JMP     .column

; Kills the alien that has pixels in the byte at position BC, and sets carry if there is one.
StrikeFormation:
        MOV     H,B
        MOV     L,C
        PUSH    B
        CALL    AlienAt
        JNC     .miss
        CALL    FindAlien
        XTHL
        PUSH    B
        MOV     B,H
        MOV     C,L
        POP     H
        XTHL
        CALL    PixelsAt
        POP     B
        RZ
        PUSH    H
        CALL    RemoveAlien
        LXI     H,.points
        MOV     A,B
        CALL    AddToHL
        MOV     B,M
        POP     H
        MVI     C,BURST
        CALL    Award
        CALL    Explode
        STC
        RET
.miss:  POP     B
        RET
.points:
        DB      POINTS_30,POINTS_20,POINTS_20,POINTS_10,POINTS_10
