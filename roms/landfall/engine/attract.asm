; Between games: the edition's ShowTitle, then a game that plays itself, until someone presses fire or start.

DEMO_FRAMES     EQU     25*60

        VARIABLES
Playing:        DS      1               ; 0FFH in a real game, 0 in the attract mode
DemoTimer:      DS      2
        PUBLIC  Playing

        CODE
Attract:
        LXI     SP,STACK_TOP
        LXI     H,0
        SHLD    DemoTimer
        XRA     A
        STA     Playing
        CALL    ShowTitle
        LXI     H,DEMO_FRAMES
        SHLD    DemoTimer
        XRA     A
        CALL    PlayGame
        JMP     Attract

; Runs every frame. It leaves the attract mode wherever that has got to, by starting the stack afresh.
WatchForStart:
        LDA     Playing
        ORA     A
        RNZ
        LDA     Pressed
        ANI     FIRE_BUTTON+START_1_BUTTON+START_2_BUTTON
        JNZ     StartGame
        LHLD    DemoTimer
        MOV     A,H
        ORA     L
        RZ
        DCX     H
        SHLD    DemoTimer
        MOV     A,H
        ORA     L
        JZ      Attract
        RET

; A = the button that was pressed.
StartGame:
        LXI     SP,STACK_TOP
        LXI     H,Playing
        MVI     M,0FFH
        ANI     START_2_BUTTON
        CALL    PlayGame
        JMP     Attract
