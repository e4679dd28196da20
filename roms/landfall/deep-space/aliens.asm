; The formation: the engine says where it goes, and this draws it and makes it fight.

ALIEN_MIDDLE    EQU     5               ; from its position
POSES           EQU     2
FASTEST_FEW     EQU     4               ; fewer aliens than this march no faster
MARCH_SIDE_LOAD EQU     5
MARCH_LOAD      EQU     11
FORMATION_LOAD  EQU     4
DROP_LOAD       EQU     2
RAM_LOAD        EQU     5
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
        LXI     D,Aliens
; The same from among the pictures at DE.
NthAlien:
        RRC
        MOV     A,B
        INR     A                       ; the kinds are rows 0, 1 and 2, and 3 and 4
        JC      .second
        ANI     -POSES
        JMP     NthPicture
.second:
        ORI     1
        JMP     NthPicture

; Puts the survivors back at the top, one after another.
BringFormation:
        MVI     A,FORMATION_Y
        STA     FormationY
        LXI     H,Unmoved
        LXI     B,COLUMNS
        CALL    ClearBytes
        STA     MovesOwed
.alien: CALL    IsAlive
        JZ      .next
        PUSH    B
        CALL    FindAlien
        CALL    PlotAlone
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
        CHARGE  Elapsed,FORMATION_LOAD
        CALL    SendSaucers
        LDA     FreezeTime
        ORA     A
        RNZ
        CALL    March
        CALL    OpenFire
        JMP     SendDivers

; Destroys the ship if it is touching an alien beside it.
RamShip:
        LDA     AliensLeft
        ORA     A
        RZ
        LDA     FormationY
        CPI     SHIP_Y+8*SHIP_TALL+(ROWS-1)*ALIEN_PITCH
        RNC
        CHARGE  Elapsed,RAM_LOAD
        LDA     FormationY              ; of the ship's two bytes, only one is level with a row
        ANI     8
        ADI     SHIP_Y
        MOV     L,A
        LDA     FrameCount              ; a wing a frame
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
        CALL    .ask
        RNC
        CALL    MoveAlien
        CALL    .ask
        JC      MoveAlien
        RET
.ask:   LDA     MovesOwed
        ORA     A
        RZ
        LXI     B,MARCH_SIDE_LOAD*256+MARCH_LOAD
        JMP     AskAnywhere

MoveAlien:
        LXI     H,MovesOwed
        DCR     M
        CALL    NextToMove
        CALL    AlienPosition
        PUSH    H
        CALL    MarkMoved
        POP     D
        MOV     A,D
        ADI     ALIEN_WIDTH+STRIDE
        CALL    ChooseSide
        XCHG
        LDA     StepX
        ORA     A
        JZ      DropAlien
        MOV     C,A
        ADI     2*ALIEN_MIDDLE          ; a stride lies half-way between the two spots
        RRC
        ANI     7FH
        ADD     H
        MOV     H,A
        MOV     A,C                     ; and is named for the pose on its left: the old one, going right
        RLC
        CMA
        MOV     C,A
        LDA     Pose
        XRA     C
        LXI     D,AlienStrides
        CALL    NthAlien
        JMP     Plot

; Moves an alien of row B down from position HL.
DropAlien:
        CHARGE  Elapsed,DROP_LOAD
        MOV     A,H
        ADI     ALIEN_MIDDLE
        MOV     H,A
        LDA     Pose
        CMA
        CALL    AlienPicture
        CALL    Plot
        MOV     A,L
        SUI     DROP
        MOV     L,A
        LDA     Pose
        CALL    AlienPicture
        CALL    Plot
        MOV     A,L
        CPI     SHIP_Y
        JC      DestroyShip             ; it has got past
        RET

; Now and then the lowest alien of a random column drops a bomb.
OpenFire:
        LXI     H,FireTimer
        CALL    AwaitEvent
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
        LDA     Level
        CPI     FIRST_ORB_LEVEL
        JC      DropBolt
        CALL    Random
        CPI     256/3
        JC      AimOrb
        JMP     DropBolt

; Gives the lowest alien of a random column as FindAlien does. At least one must be alive.
PickAlien:
        MVI     B,COLUMNS
        CALL    RandomBelow
        MOV     C,A
.column:
        CALL    LowestAlien
        JC      FindAlien
        MOV     A,C
        ADI     4                       ; by fours, which reaches them all and does not favour the edge of a gap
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
        CALL    BlowUp
        STC
        RET
.miss:  POP     B
        RET
.points:
        DB      POINTS_30,POINTS_20,POINTS_20,POINTS_10,POINTS_10
