; A life, frame by frame.

READY_FRAMES    EQU     20
AFTERMATH_FRAMES EQU    90
GAME_OVER_FRAMES EQU    200

        VARIABLES
Fighting:       DS      1               ; 0 once the cannon or the last alien is hit, or the aliens land

        CODE
PlayLife:
        CALL    NewCannon
        MVI     B,READY_FRAMES
        CALL    PlayFrames
        MVI     A,1
        STA     Fighting
.fight: CALL    PlayFrame
        LDA     Fighting
        ORA     A
        JNZ     .fight
        MVI     B,AFTERMATH_FRAMES
        CALL    PlayFrames
        LDA     CannonAlive
        ORA     A
        CZ      LoseLife
        LDA     AliensLeft
        ORA     A
        RNZ
        CALL    WaveCleared
        LDA     Lives
        ORA     A
        RZ
        LDA     CannonAlive
        PUSH    PSW
        CALL    ShowField
        POP     PSW
        ORA     A
        JNZ     PlayLife
        RET

LoseLife:
        LXI     H,Lives
        DCR     M
        LDA     Landed
        ORA     A
        RZ
        MVI     M,0
        RET

; Plays B frames.
PlayFrames:
        PUSH    B
        CALL    PlayFrame
        POP     B
        DCR     B
        JNZ     PlayFrames
        RET

; The right pass has the beam at its heels, so whatever can wait for the left pass does.
PlayFrame:
        CALL    NextFrame
        CALL    WorkCannon
        CALL    MoveSaucer
        CALL    DrawPass
        CALL    NextPass
        CALL    DrawPass
        CALL    PlanMarch
        CALL    DropBomb
        JMP     UpdateStatus

; Each of these acts only on what lies in this pass's part of the screen.
DrawPass:
        CALL    UpdateShot
        CALL    UpdateBombs
        CALL    DrawSaucer
        CALL    UpdateExplosions
        CALL    DrawCannon
        JMP     March

GameOver:
        LDA     AliensLeft              ; a victory has had its own screen
        ORA     A
        RZ
        CALL    ShowHeader
        LXI     D,GameOverText
        CALL    PrintLines
        MVI     B,GAME_OVER_FRAMES
        JMP     PlayFrames

GameOverText:
        CENTRED MESSAGE_Y,'GAME OVER'
        DB      END_OF_LINES
