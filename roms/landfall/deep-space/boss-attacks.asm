; What the bosses throw. Each goes round a list of its own.

ATTACKS_A_BOSS  EQU     4
BOSS_GUN_X      EQU     12              ; from its middle

        VARIABLES
AttacksMade:    DS      1

        CODE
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

Attack:
        LDA     FreezeTime
        ORA     A
        RNZ
        LDA     ShipAlive
        ORA     A
        RZ
        LXI     H,AttackTimer
        CALL    AwaitEvent
        RNC
        LXI     H,AttacksMade
        MOV     A,M
        INR     M
        ANI     ATTACKS_A_BOSS-1
        MOV     B,A
        LDA     BossKind
        ADD     A
        ADD     A
        ADD     B
        LXI     H,Attacks
        CALL    LookUpWord
        PUSH    D
        LHLD    BossSpot
        MVI     L,BOSS_Y-4
        RET
