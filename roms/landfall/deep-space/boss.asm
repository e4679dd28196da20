; The boss sweeps across the top and attacks by a list of its own. A bar above it shows the hits that it can still take.

BOSS_WIDTH      EQU     45
BOSS_TALL       EQU     4               ; bytes
BOSS_KINDS      EQU     3
BOSS_GUN_X      EQU     12              ; from its middle
FAST_BOSS_LEVEL EQU     15              ; from here on it steps two pixels rather than one
BOSS_STRIDE_BYTES EQU   (BOSS_WIDTH+2)*BOSS_TALL
BOSS_FRAMES     EQU     2               ; between steps
BOSS_LOAD       EQU     32
FLASHES         EQU     9               ; odd, as each shows or hides it
FLASH_FRAMES    EQU     7
ATTACKS_A_BOSS  EQU     4

        PLAYER_VARIABLES
BossHealth:     DS      1

        VARIABLES
BossSpot:       DS      2
BossPicture:    DS      2
BossAttacks:    DS      2
BossStep:       DS      1               ; 1, 2, -1 or -2
BossWait:       DS      1
BossFlashes:    DS      1               ; left, as it arrives or dies
AttacksMade:    DS      1
HealthShown:    DS      1
HealthX:        DS      1               ; of the left end of the bar
BossStrideArt:  DS      BOSS_STRIDE_BYTES

        CODE
BossStrides:
        PICTURE BOSS_WIDTH+1,BOSS_TALL,BossStrideArt
        PICTURE BOSS_WIDTH+2,BOSS_TALL,BossStrideArt

; Each boss's attacks, in the order of their pictures. Each is given the spot below the boss.
Attacks:
        DW      DropFan,FireGuns,AimOrb,FireGuns
        DW      AimOrb,DropFan,SummonDiver,FireGuns
        DW      DropFan,SummonDiver,DropFan,AimOrb

FireGuns:
        MOV     A,H
        ADI     BOSS_GUN_X
        MOV     H,A
        PUSH    H
        CALL    DropBolt
        POP     H
        MOV     A,H
        SUI     2*BOSS_GUN_X
        MOV     H,A
        JMP     DropBolt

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
        PUSH    PSW
        ADD     A
        ADD     A
        ADD     A
        LXI     H,Attacks
        CALL    AddToHL
        SHLD    BossAttacks
        POP     PSW
        LXI     D,Bosses
        CALL    NthPicture
        XCHG
        SHLD    BossPicture
        XCHG
        LDA     Level
        CPI     FAST_BOSS_LEVEL
        MVI     A,2
        SBI     0
        STA     BossStep
        ADD     A
        ADD     A
        LXI     H,BossStrideArt
        CALL    MakeStride
        LXI     H,(SCREEN_WIDTH/2)*256+BOSS_Y
        SHLD    BossSpot
        LDA     BossHealth
        ORA     A
        RAR
        CMA
        ADI     SCREEN_WIDTH/2+1
        STA     HealthX
        CALL    QuietFrame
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
        CALL    MatchHealth
        LDA     BossFlashes
        ORA     A
        CZ      Attack
        LXI     H,BossWait
        DCR     M
        RNZ
        INR     M
        LDA     BossSpot+1
        ADI     BOSS_WIDTH/2+3
        LXI     B,BOSS_LOAD*256+3
        CALL    AskForRoom
        RNC
        LDA     BossFlashes
        ORA     A
        JNZ     Flash
        MVI     M,BOSS_FRAMES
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
        ADD     B                       ; a stride lies half-way between the two spots, rounded up
        RAR
        ACI     0
        MOV     B,A
        MOV     A,M
        CMA
        ANI     1
        LXI     D,BossStrides
        CALL    NthPicture
        MOV     H,B
        MVI     L,BOSS_Y
        JMP     Plot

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
        JMP     Plot

Attack:
        LDA     FreezeTime
        ORA     A
        RNZ
        LDA     ShipAlive
        ORA     A
        RZ
        LXI     H,AttackTimer
        CALL    Tick
        RNC
        LXI     H,AttacksMade
        MOV     A,M
        INR     M
        ANI     ATTACKS_A_BOSS-1
        LHLD    BossAttacks
        CALL    LookUpWord
        PUSH    D
        LHLD    BossSpot
        MVI     L,BOSS_Y-4
        RET

; Shows or hides the boss. If it is dying, something explodes too, and at the last it leaves its gifts.
Flash:
        MVI     M,FLASH_FRAMES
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
        LXI     D,NO_PICTURE
        JMP     Explode
.gone:  LXI     B,POINTS_1000*256+EXTRA_SHIP
; Explodes at spot HL, with worth B, and leaves power-up C.
LeaveBossGift:
        PUSH    B
        MVI     C,BLAST
        LXI     D,NO_PICTURE
        CALL    NewActor
        POP     B
        MOV     A,C
        STA     ActorGift
        LXI     H,Saucers
        MVI     B,MOST_SAUCERS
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
        MOV     A,L
        SUI     8
        MOV     L,A
        LXI     B,NO_POINTS*256+SPARK
        LXI     D,NO_PICTURE
        JMP     Explode
.gift:  PUSH    H
        CALL    RandomGift
        POP     H
        MOV     C,A
        MVI     B,NO_POINTS
        JMP     LeaveBossGift
.dead:  LXI     B,POINTS_1000*256+BLAST
        CALL    Award
        JMP     StartFlashing
