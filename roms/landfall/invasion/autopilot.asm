; Who plays in the attract mode: steps aside from bombs, and otherwise picks a column, gets under it and fires.

DODGE_REACH     EQU     11
DODGE_Y         EQU     64

        VARIABLES
TargetColumn:   DS      1
DemoButtons:    DS      1

        CODE
Autopilot:
        CALL    ChooseButtons
        MOV     A,B
        STA     DemoButtons
        RET

; Gives them in B.
ChooseButtons:
        LXI     H,Bombs
        MVI     C,MOST_BOMBS
.bomb:  MOV     E,M
        INX     H
        LDA     CannonX
        ADI     (CANNON_WIDTH-BOMB_WIDTH)/2
        SUB     M
        INX     H
        INX     H
        ADI     DODGE_REACH
        CPI     2*DODGE_REACH
        JNC     .next
        CPI     DODGE_REACH
        MVI     B,LEFT_BUTTON
        JC      .close
        MVI     B,RIGHT_BUTTON
.close: DCR     E                       ; a free slot is now far away
        MOV     A,E
        CPI     DODGE_Y
        RC
.next:  DCR     C
        JNZ     .bomb

        LDA     TargetColumn
        MOV     C,A
        CALL    LowestAlien
        JNC     .retarget
        LDA     FrameCount
        ANI     127
        JZ      .retarget
        CALL    AlienPosition
        LDA     CannonX
        SUB     H
        MVI     B,RIGHT_BUTTON
        JC      .near
        MVI     B,LEFT_BUTTON
.near:  ADI     2
        CPI     5
        RNC
        MVI     B,FIRE_BUTTON
        RET
.retarget:
        MVI     B,COLUMNS
        CALL    RandomBelow
        STA     TargetColumn
        MVI     B,0
        RET
