; The screen for a player who has saved the base.

FIREWORKS       EQU     24
FIREWORK_FRAMES EQU     12

Victory:
        XRA     A                       ; the game is over for this player
        STA     Lives
        CALL    ClearField
        CALL    ShowHeader
        CALL    ShowGround
        CALL    NewBunkers
        CALL    ShowBunkers
        CALL    ShowStars
        LXI     H,(SCREEN_WIDTH-CannonArt.width)/2*256+CANNON_Y
        LXI     D,CannonArt
        MVI     B,CannonArt.width
        CALL    PrintSprite
        LXI     D,VictoryText
        CALL    PrintLines
        LXI     B,BONUS_SOUND
        CALL    PlaySound
        MVI     C,FIREWORKS
.firework:
        PUSH    B
        CALL    LaunchFirework
        MVI     B,2*FIREWORK_FRAMES
.pass:  PUSH    B
        CALL    NextPass
        XRA     A
        STA     Busy
        CALL    UpdateExplosions
        POP     B
        DCR     B
        JNZ     .pass
        POP     B
        DCR     C
        JNZ     .firework
        RET

; Somewhere in the red band, or just below it.
LaunchFirework:
        MVI     B,SCREEN_WIDTH-3*SAUCER_WIDTH
        CALL    RandomBelow
        ADI     SAUCER_WIDTH
        MOV     H,A
        CALL    Random
        ANI     18H
        ADI     SAUCER_Y-24
        MOV     L,A
        LXI     D,SaucerBurst
        CALL    Explode
        LXI     B,HIT_SOUND
        JMP     PlaySound

VictoryText:
        CENTRED 136,'V I C T O R Y'
        CENTRED 112,'THE BASE IS SAFE'
        DB      END_OF_LINES
