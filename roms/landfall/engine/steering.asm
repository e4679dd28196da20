; Moves the player's craft along the bottom. The edition sets CANNON_WIDTH and CANNON_SPEED, in pixels a frame.

LEFT_EDGE       EQU     8
RIGHT_EDGE      EQU     SCREEN_WIDTH-8

        VARIABLES
CannonX:        DS      1
LatestTurn:     DS      1               ; the direction that was pressed last

        CODE
; Steers by the buttons in B. With both directions down, the newer wins, so that a turn takes effect at once.
Steer:
        LXI     H,LatestTurn
        LDA     Pressed
        ANI     LEFT_BUTTON+RIGHT_BUTTON
        JZ      .choose
        MOV     M,A
.choose:
        MOV     A,B
        ANI     LEFT_BUTTON+RIGHT_BUTTON
        CPI     LEFT_BUTTON+RIGHT_BUTTON
        JNZ     .move
        MOV     A,M
.move:  LXI     H,CannonX
        CPI     LEFT_BUTTON
        JZ      .left
        CPI     RIGHT_BUTTON
        RNZ
        MOV     A,M
        ADI     CANNON_SPEED
        MOV     M,A
        CPI     RIGHT_EDGE-CANNON_WIDTH
        RC
        MVI     M,RIGHT_EDGE-CANNON_WIDTH
        RET
.left:  MOV     A,M
        SUI     CANNON_SPEED
        MOV     M,A
        CPI     LEFT_EDGE
        RNC
        MVI     M,LEFT_EDGE
        RET
