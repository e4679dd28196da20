; The cheat. On the title screen, press left, left, right, right, left, right, left, right.

CHEAT_CODE      EQU     00110101B       ; 1 for right, the first press on top

        VARIABLES
Cheating:       DS      1               ; 0 or 0FFH
LastPresses:    DS      1
Surrendered:    DS      1

        CODE
ForgetCheat:
        XRA     A
        STA     Cheating
        STA     Surrendered
        CMA
        STA     LastPresses
        RET

; Sets Z in the frame in which the code is completed.
WatchForCheat:
        LDA     Pressed
        ANI     LEFT_BUTTON+RIGHT_BUTTON
        JZ      .no
        ADI     -RIGHT_BUTTON           ; carry for right
        LXI     H,LastPresses
        MOV     A,M
        RAL
        MOV     M,A
        CPI     CHEAT_CODE
        RNZ
        MVI     A,0FFH
        STA     Cheating
        RET
.no:    INR     A
        RET

; Gives the player DE points, which set no record if they were got by cheating.
AddFairScore:
        LDA     Cheating
        ORA     A
        JZ      AddScore
        STA     ScoreChanged
        LXI     H,Score
        JMP     AddPoints

; With endless ships, the way to end the game is the one-player start button.
WatchForSurrender:
        LDA     Pressed
        LXI     H,Cheating
        ANA     M
        ANI     START_1_BUTTON
        RZ
        STA     Surrendered
        JMP     DestroyShip

; A cheat who has lost a ship loses nothing, unless by surrender, which ends both players' games.
SpareTheCheat:
        LDA     Surrendered
        ORA     A
        RZ
        XRA     A
        STA     Lives
        STA     Lives+WAITING
        RET
