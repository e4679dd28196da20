; The buttons, read once a frame.

        VARIABLES
Held:           DS      1               ; the ..._BUTTON bits that are down
Pressed:        DS      1               ; those that were up a frame ago

        CODE
ReadControls:
        IN      PLAYER_1_PORT
        MOV     B,A
        LDA     PlayerNumber
        ORA     A
        JZ      .read
        IN      PLAYER_2_PORT
        ANI     FIRE_BUTTON+LEFT_BUTTON+RIGHT_BUTTON
        MOV     B,A
.read:  LXI     H,Held
        MOV     A,M
        MOV     M,B
        CMA
        ANA     B
        STA     Pressed
        RET
