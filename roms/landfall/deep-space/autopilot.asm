; The demonstration: a busy level or the first boss, flown by a pilot who sweeps about and never stops firing.

SWEEP_FRAMES    EQU     32

        VARIABLES
PilotButtons:   DS      1

        CODE
ChooseDemonstration:
        CALL    Random
        ADD     A
        MVI     A,BOSS_EVERY-1          ; the level before the one that it plays
        JC      .start
        MVI     A,CROWD_EVERY
.start: STA     Level
        RET

; Gives in A the buttons that it holds.
Autopilot:
        LDA     FrameCount
        ANI     SWEEP_FRAMES-1
        JNZ     .hold
        CALL    Random                  ; the further to one side it is, the likelier it turns back
        LXI     H,CannonX
        RRC
        ANI     7FH
        ADI     SCREEN_WIDTH/2-64-SHIP_MIDDLE
        CMP     M
        MVI     A,LEFT_BUTTON
        JC      .turn
        MVI     A,RIGHT_BUTTON
.turn:  STA     PilotButtons
.hold:  LDA     PilotButtons
        ORI     FIRE_BUTTON
        RET
