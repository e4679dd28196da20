; The ways to drop bombs.

FAN_BOMBS       EQU     5
FAN_SPREAD      EQU     150             ; between drifts
SINGLE_BOMBS    EQU     MOST_BOMBS-2*FAN_BOMBS  ; the first slots, so that the rest always hold two fans

        VARIABLES
BombSpot:       DS      2               ; where the next one starts

        CODE
; Drops five orbs from spot HL, fanning out.
DropFan:
        LXI     D,-(FAN_BOMBS/2)*FAN_SPREAD
        MVI     B,FAN_BOMBS
.orb:   PUSH    B
        PUSH    D
        PUSH    H
        SHLD    BombSpot
        LXI     H,Bombs+SINGLE_BOMBS*BOMB_BYTES
        LXI     B,(MOST_BOMBS-SINGLE_BOMBS)*256+ORB
        CALL    LaunchBomb
        POP     D
        POP     H
        LXI     B,FAN_SPREAD
        DAD     B
        XCHG
        POP     B
        DCR     B
        JNZ     .orb
        RET

; Drops an orb from spot HL towards the ship, but never flatter than it is steep.
AimOrb:
        MOV     A,L
        SUI     SHIP_Y
        MOV     B,A                     ; how far it has to fall
        LDA     ShipSpot+1
        SUB     H
        PUSH    H
        PUSH    PSW
        JNC     .limit
        CMA
        INR     A
.limit: CMP     B
        JC      .divide
        MOV     A,B
.divide:                                ; the drift is that far across, times the fall of a step, over B
        MOV     E,A
        MVI     D,0
        MOV     H,D
        MOV     L,D
        LDA     Haste
        ADI     ORB_FALL
        MOV     C,A
        XRA     A
.again: SUB     B
        JNC     .add
        DCR     C
        JM      .sign
.add:   DAD     D
        JMP     .again
.sign:  XCHG
        POP     PSW
        JNC     .drop
        XRA     A
        SUB     E
        MOV     E,A
        SBB     A
        SUB     D
        MOV     D,A
.drop:  POP     H
        MVI     C,ORB
        JMP     DropBomb

; Drops a bolt from spot HL.
DropBolt:
        LXI     D,0
        MVI     C,BOLT
DropBomb:
        SHLD    BombSpot
        LXI     H,Bombs
        MVI     B,SINGLE_BOMBS
; Starts a bomb of look C and drift DE at BombSpot, if one of the B slots at HL is free.
LaunchBomb:
        PUSH    D
        LXI     D,BOMB_BYTES
        CALL    FindFreeSlot
        POP     D
        RNZ
        LDA     BombSpot
        MOV     M,A
        INX     H
        MVI     M,80H
        INX     H
        LDA     BombSpot+1
        MOV     M,A
        INX     H
        MOV     M,E
        INX     H
        MOV     M,D
        INX     H
        MOV     M,C
        RET
