; A life, frame by frame.

READY_FRAMES    EQU     20
AFTERMATH_FRAMES EQU    90
GAME_OVER_FRAMES EQU    200

; The aliens are drawn in three bands, which meet here.
NEAR_X          EQU     LEFT_EDGE+3*ALIEN_PITCH
FAR_X           EQU     NEAR_X+3*ALIEN_PITCH

        VARIABLES
Fighting:       DS      1               ; 0 once the cannon or the last alien is hit, or the aliens land
Crowded:        DS      1               ; not 0 if the march needs most of this frame
Busy:           DS      1               ; not 0 if this pass has had its big job

        CODE
; Plays until the cannon is lost, through as many waves as that takes.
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
        LDA     CannonAlive             ; it may have been lost as the last alien was hit
        PUSH    PSW
        CALL    ShowField
        POP     PSW
        ORA     A
        JNZ     PlayLife
        RET

; A landing costs all of them.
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

; The right pass has the beam at its heels. The saucer and the cannon, wherever they are, are drawn before the beam
; comes back to the screen. Then come the aliens that it will reach first, and at the end those that it will reach last.
; The edition's March moves the aliens that are due, in a band that starts at x = D and is E wide.
PlayFrame:
        CALL    NextFrame
        CALL    MoveSaucer
        CALL    DrawSaucer
        CALL    WorkCannon
        LXI     D,NEAR_X*256+FAR_X-NEAR_X
        CALL    March
        CALL    DrawPass
        LXI     D,FAR_X*256+SCREEN_WIDTH-FAR_X
        CALL    March
        LDA     Busy
        ORA     A
        CZ      Think

        CALL    NextPass
        CALL    DrawPass
        LXI     D,0*256+NEAR_X
        CALL    March
        LDA     Busy
        ORA     A
        CZ      UpdateStatus
        JMP     PlanMarch

; What can wait for a quiet moment.
Think:
        CALL    UpdateBest
        CALL    DropBomb
        LDA     Playing
        ORA     A
        RNZ
        JMP     Autopilot

; Each of these acts only on what lies in this pass's part of the screen.
DrawPass:
        LDA     Crowded
        STA     Busy
        CALL    UpdateShot
        CALL    UpdateBombs
        JMP     UpdateExplosions

; A pass has time for one big job: damage to a bunker, or a change in an explosion. Any other waits for a frame.
; Sets Z if the caller may go ahead. Keeps BC, DE and HL.
TakeBigJob:
        LDA     Busy
        ORA     A
        MVI     A,1
        STA     Busy
        RET

GameOver:
        LDA     AliensLeft              ; a victory has had its own screen
        ORA     A
        RZ
        LXI     D,GameOverText
        CALL    PrintLines
        MVI     B,GAME_OVER_FRAMES
        JMP     PlayFrames

GameOverText:
        CENTRED MESSAGE_Y,'GAME OVER'
        DB      END_OF_LINES
