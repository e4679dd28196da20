; Time, and keeping out of the beam's way.
;
; The beam sweeps from left to right, so a frame is drawn in two passes. The right pass begins as the beam leaves
; the screen, and draws what lies from SPLIT_X on before the beam gets back there. The left pass draws the rest
; once the beam has gone by.

RIGHT_PASS      EQU     0
LEFT_PASS       EQU     0FFH
SPLIT_X         EQU     80              ; a sprite that starts left of here ends left of the beam
CLAIMS_A_PASS   EQU     9

        VARIABLES
Pass:           DS      1               ; the one being drawn
SafePass:       DS      1               ; the one that the beam allows
FrameCount:     DS      1
ClaimsLeft:     DS      1

        CODE
; Waits for the next pass to begin. Keeps BC, DE and HL.
NextPass:
        PUSH    B
        PUSH    D
        PUSH    H
        LDA     Pass
        CMA
        STA     Pass
        MOV     B,A
AwaitBeam:
        LDA     SafePass
        CMP     B
        JNZ     AwaitBeam
BeginPass:
        XRA     A
        STA     ClaimsLeft
        CALL    DoChores
        POP     H
        POP     D
        POP     B
        RET

; What must happen once a frame, whatever is on the screen. B = the pass.
DoChores:
        INR     B
        JZ      .left
        LXI     H,FrameCount
        INR     M
        CALL    ReadControls
        JMP     WatchForStart
.left:  OUT     WATCHDOG
        CALL    Random                  ; so that the moment of pressing start decides the game
        JMP     UpdateSound

; Waits for the next frame, which begins with its right pass. Keeps BC, DE and HL.
NextFrame:
        CALL    NextPass
        LDA     Pass
        ORA     A
        JNZ     NextFrame
        RET

; Waits for B frames. Keeps C, DE and HL.
Pause:
        CALL    NextFrame
        DCR     B
        JNZ     Pause
        RET

; Sets Z if a sprite that starts at x = H belongs to this pass. Keeps BC, DE and HL.
InThisPass:
        MOV     A,H
        CPI     SPLIT_X                 ; carry if on the left
        LDA     Pass
        ACI     0
        RET

; Waits until about 1,000 cycles of drawing are safe at x = H. This paces the screens that are drawn only once.
; Keeps BC, DE and HL.
ClaimBeam:
        CALL    InThisPass
        JNZ     .wait
        LDA     ClaimsLeft
        SUI     1
        STA     ClaimsLeft
        RNC
.wait:  CALL    NextPass
        MVI     A,CLAIMS_A_PASS
        STA     ClaimsLeft
        JMP     ClaimBeam
