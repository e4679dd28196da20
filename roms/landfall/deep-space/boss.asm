; The boss sweeps across the top. A bar above it shows the hits that it can still take.

BOSS_WIDTH      EQU     45
BOSS_TALL       EQU     4               ; bytes
BOSS_KINDS      EQU     3
BOSS_STEP       EQU     2
BOSS_FRAMES     EQU     2               ; between steps
FAST_BOSS_LEVEL EQU     15              ; before it, a frame more
BOSS_LOAD       EQU     32
HEALTH_LOAD     EQU     2
BOSS_RULES_LOAD EQU     5
BOSS_HEAD_START EQU     BOSS_LOAD-16    ; the beam takes 19 units to reach the screen
FLASHES         EQU     9               ; odd, as each shows or hides it
FLASH_FRAMES    EQU     7

        PLAYER_VARIABLES
BossHealth:     DS      1

        VARIABLES
BossKind:       DS      1
BossSpot:       DS      2
BossPicture:    DS      2
BossStride:     DS      2
BossStep:       DS      1               ; BOSS_STEP or -BOSS_STEP
BossWait:       DS      1
BossFlashes:    DS      1               ; left, as it arrives or dies
HealthShown:    DS      1
HealthX:        DS      1               ; of the left end of the bar

        CODE
NewBoss:
        LDA     Level
        ADD     A
        ADI     BOSS_HEALTH
        STA     BossHealth
        RET

BringBoss:
        MVI     B,BOSS_EVERY
        CALL    DivideLevel
        MOV     A,C
        DCR     A
        MVI     B,BOSS_KINDS
        CALL    Divide
        STA     BossKind
        MOV     B,A
        LXI     D,Bosses
        CALL    NthPicture
        XCHG
        SHLD    BossPicture
        MOV     A,B
        LXI     D,BossStrides
        CALL    NthPicture
        XCHG
        SHLD    BossStride
        MVI     A,BOSS_STEP
        STA     BossStep
        LXI     H,(SCREEN_WIDTH/2)*256+BOSS_Y
        SHLD    BossSpot
        LDA     BossHealth
        ORA     A
        RAR
        CMA
        ADI     SCREEN_WIDTH/2+1
        STA     HealthX
StartFlashing:
        MVI     A,FLASHES
        STA     BossFlashes
        STA     BossWait
        RET

RunBoss:
        LDA     BossFlashes
        LXI     H,BossHealth
        ORA     M
        RZ
        CHARGE  Elapsed,HEALTH_LOAD
        CALL    MatchHealth
        LDA     BossFlashes
        ORA     A
        CZ      Attack
        LXI     H,BossWait
        DCR     M
        RNZ
        INR     M
        CALL    AskForBossRoom
        LXI     H,BossLate
        INR     M
        RNC
        MVI     M,0
        LDA     BossFlashes
        ORA     A
        JNZ     Flash
        LDA     Level
        CPI     FAST_BOSS_LEVEL
        MVI     A,BOSS_FRAMES
        ACI     0
        STA     BossWait
        LXI     H,BossStep
        LDA     BossSpot+1
        MOV     B,A
        ADD     M
        SUI     LEFT_EDGE+BOSS_WIDTH/2
        CPI     RIGHT_EDGE-LEFT_EDGE-BOSS_WIDTH+1
        JC      .step
        XRA     A
        SUB     M
        MOV     M,A
.step:  MOV     A,M
        ADD     B
        STA     BossSpot+1
        ADD     B                       ; a stride lies half-way between the two spots
        RAR
        LHLD    BossStride
        XCHG
        MOV     H,A
        MVI     L,BOSS_Y
        JMP     Plot

; As AskForRoom. On the right the boss is painted last, so the further right it is, the more may come before it.
AskForBossRoom:
        LDA     BossSpot+1
        ADI     BOSS_WIDTH/2+BOSS_STEP+1
        LXI     B,BOSS_LOAD*256+BOSS_RULES_LOAD
        CPI     BEAM_X
        JC      AskForRoom
        RAR                             ; the beam crosses two columns in a unit
        SUI     BOSS_HEAD_START
        MOV     E,A
        LDA     RightLoad
        CMP     E
        RNC
        ADD     B
        MOV     E,A
        LXI     H,RightLimit
        CMP     M
        MVI     B,0
        CC      AskForTime
        RNC
        MOV     A,E
        STA     RightLoad
        LXI     H,LateLoad
        SHLD    Side
        RET

; Lengthens or shortens the bar by a pixel, towards the boss's health.
MatchHealth:
        LXI     H,HealthShown
        LDA     BossHealth
        CMP     M
        RZ
        MOV     A,M
        INR     M
        JNC     .plot
        DCR     A
        MOV     M,A
.plot:  LXI     H,HealthX
        ADD     M
        MOV     H,A
        MVI     L,HEALTH_Y
        LXI     D,HealthNotch
        JMP     PlotAlone

; Shows or hides the boss. If it is dying, something explodes too, and at the last it leaves a ship.
Flash:
        MVI     A,FLASH_FRAMES
        STA     BossWait
        CALL    FindBoss
        CALL    Plot
        LDA     BossHealth
        ORA     A
        LXI     H,BossFlashes
        JZ      .dying
        DCR     M
        RET
.dying: DCR     M
        LHLD    BossSpot
        JZ      .gone
        MVI     B,BOSS_WIDTH-16
        CALL    RandomBelow
        ADD     H
        SUI     (BOSS_WIDTH-16)/2
        MOV     H,A
        CALL    Random
        ANI     8
        ADD     L
        MOV     L,A
        LXI     B,DEATH_SOUND
        CALL    PlaySound
        LXI     B,NO_POINTS*256+BLAST
        JMP     Explode
.gone:  LXI     B,POINTS_1000*256+EXTRA_SHIP
        MVI     A,MOST_SAUCERS
; Explodes at spot HL, with worth B, and leaves power-up C, if one of the first A saucers' slots is free.
LeaveBossGift:
        PUSH    PSW
        CHARGE  Elapsed,EXPLODE_LOAD
        PUSH    B
        MVI     C,BLAST
        LXI     D,NO_PICTURE
        CALL    NewActor
        POP     B
        MOV     A,C
        STA     ActorGift
        LXI     H,Saucers
        POP     B
        CALL    FindFreeActor
        JZ      StoreActor
        RET

; Gives the boss's picture in DE and its spot in HL.
FindBoss:
        LHLD    BossPicture
        XCHG
        LHLD    BossSpot
        RET

; Hurts the boss, and sets carry, if it has pixels in the byte at position BC.
StrikeBoss:
        LDA     BossHealth
        ORA     A
        RZ
        LDA     BossFlashes
        ORA     A
        RNZ
        CALL    FindBoss
        CALL    PixelsAt
        RZ
        MOV     H,B
        MOV     L,C
        CALL    HurtBoss
        STC
        RET

; The hit is at spot HL.
HurtBoss:
        LDA     BossHealth
        DCR     A
        STA     BossHealth
        JZ      .dead
        PUSH    PSW
        LXI     B,POINTS_10*256+BURST
        CALL    Award
        POP     PSW
        ANI     BOSS_GIFT_EVERY-1
        CPI     BOSS_GIFT_EVERY/2
        JZ      .gift
        LDA     Effects                 ; one spark at a time is plenty
        ORA     A
        RNZ
        MOV     A,L
        SUI     8
        MOV     L,A
        LXI     B,NO_POINTS*256+SPARK
        JMP     Explode
.gift:  PUSH    H
        CALL    RandomGift
        POP     H
        MOV     C,A
        MVI     B,NO_POINTS
        MVI     A,MOST_SAUCERS-1        ; one is kept for its last
        JMP     LeaveBossGift
.dead:  LXI     B,POINTS_1000*256+BLAST
        CALL    Award
        JMP     StartFlashing
