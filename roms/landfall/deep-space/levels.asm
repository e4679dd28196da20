; What each level holds, and how hard it is.

EVENT_LOAD      EQU     15

        PLAYER_VARIABLES
Level:          DS      1               ; from 1

        VARIABLES
; A timer is a rate and a running total, of two bytes each.
MarchTimer:     DS      4
FireTimer:      DS      4
SaucerTimer:    DS      4
DiveTimer:      DS      4
AttackTimer:    DS      4
TIMERS          EQU     ($-MarchTimer)/4
Crowd:          DS      1               ; how many saucers may be out at once
Haste:          DS      1               ; added to the fall of each bomb

        CODE
Rates:
        DW      MARCH_RATE,MARCH_GAIN
        DW      FIRE_RATE,FIRE_GAIN
        DW      SAUCER_RATE,SAUCER_GAIN
        DW      DIVE_RATE,DIVE_GAIN
        DW      ATTACK_RATE,ATTACK_GAIN

; Runs the timer at HL for a frame, and sets carry if its event is due. Keeps BC.
Tick:
        MOV     E,M
        INX     H
        MOV     D,M
        INX     H
        MOV     A,M
        ADD     E
        MOV     M,A
        INX     H
        MOV     A,M
        ADC     D
        MOV     M,A
        RET

; As Tick, but an event for which there is no time is put off to the next frame. Leaves HL at the total's high byte.
AwaitEvent:
        CALL    Tick
        RNC
        XCHG
        LXI     B,EVENT_LOAD
        CALL    AskForTime
        XCHG
        RC
        MVI     M,0FFH
        DCX     H
        MVI     M,0FFH
        RET

; Divides the level by B: the quotient goes in C and the remainder in A. Keeps B, DE and HL.
DivideLevel:
        LDA     Level
Divide:
        MVI     C,-1
.again: INR     C
        SUB     B
        JNC     .again
        ADD     B
        RET

; Moves the player on to a level with all its enemies.
NextLevel:
        LXI     H,Level
        MOV     A,M
        CPI     LAST_LEVEL
        ACI     0
        MOV     M,A
        MVI     B,BOSS_EVERY
        CALL    DivideLevel
        JZ      NewBoss
        LDA     Level
        SUB     C                       ; the bosses' levels use up no shape
        DCR     A
        MVI     B,SHAPE_COUNT
        CALL    Divide
        JMP     NewShape

; Brings on what is left of the level's enemies.
BeginLevel:
        LXI     H,Rates
        LXI     D,MarchTimer
        MVI     B,TIMERS
.timer: PUSH    B
        PUSH    D
        PUSH    H
        CALL    SetTimer
        CALL    QuietFrame
        POP     H
        POP     D
        LXI     B,4
        DAD     B
        XCHG
        DAD     B
        XCHG
        POP     B
        DCR     B
        JNZ     .timer
        MVI     B,CROWD_EVERY
        CALL    .steps
        INR     A
        STA     Crowd
        MVI     B,HASTE_EVERY
        CALL    .steps
        STA     Haste
        LDA     BossHealth
        ORA     A
        JNZ     BringBoss
        JMP     BringFormation
.steps: CALL    DivideLevel             ; 0, 1 or 2
        MOV     A,C
        CPI     2
        RC
        MVI     A,2
        RET

; Sets the timer at DE to this level's rate, from the line of Rates at HL, and half-way to its first event.
SetTimer:
        PUSH    D
        MOV     E,M
        INX     H
        MOV     D,M
        INX     H
        MOV     C,M
        INX     H
        MOV     B,M
        XCHG
        LDA     Level
.gain:  DAD     B
        DCR     A
        JNZ     .gain
        XCHG
        POP     H
        MOV     M,E
        INX     H
        MOV     M,D
        INX     H
        MOV     M,A
        INX     H
        MVI     M,80H
        RET

; A frame in which the ship may move, but nothing fights.
QuietFrame:
        CALL    FlyShip
        CALL    LightFlame
        JMP     ShowFrame

; Fills the formation with shape number A.
NewShape:
        PUSH    PSW
        LXI     H,((SCREEN_WIDTH-(COLUMNS-1)*ALIEN_PITCH-ALIEN_WIDTH)/2-2)*256+FORMATION_Y
        CALL    NewFormation
        POP     PSW
        LXI     H,Shapes-COLUMNS
        LXI     D,COLUMNS
.find:  DAD     D
        DCR     A
        JP      .find
        LXI     D,Alive
        LXI     B,COLUMNS               ; B counts the aliens
.column:
        PUSH    H
        MOV     H,M                     ; a sprite has its bottom row in bit 0, and the formation its top row
        MVI     L,80H SHR (ROWS-1)
.row:   MOV     A,H
        RRC
        MOV     H,A
        JNC     .turn
        INR     B
.turn:  MOV     A,L
        RAL
        MOV     L,A
        JNC     .row
        STAX    D
        POP     H
        INX     H
        INX     D
        DCR     C
        JNZ     .column
        MOV     A,B
        STA     AliensLeft
        RET

Shapes: SPRITE
        ..#######.. .....#..... .###...###. ##.......## ....###.... #.#.#.#.#.#
        ..#######.. ....###.... .###...###. ###.....### ..#######.. .#.#.#.#.#.
        ..#######.. ...#####... .###...###. .####.####. .####.####. #.#.#.#.#.#
        ...#####... ..#######.. .###...###. ..#######.. ..#######.. .#.#.#.#.#.
        ....###.... .#########. .###...###. ....###.... ....###.... #.#.#.#.#.#
        ENDS
        SPRITE
        .#########. ##..###..## ###.....### #...###...# .##.###.##. ###########
        .##.....##. ##..###..## .###...###. ##.#####.## ########### ###########
        .##.###.##. ##..###..## ...#####... ########### ##..###..## ###########
        .##.....##. ##..###..## .###...###. ##.#####.## ########### ###########
        .#########. ##..###..## ###.....### #....#....# .#.#.#.#.#. ###########
        ENDS
SHAPE_COUNT     EQU     ($-Shapes)/COLUMNS
