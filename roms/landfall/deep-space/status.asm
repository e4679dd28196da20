; The status line: score, level, ships left, and a capsule with a gauge for each power-up that is running.

SCORE_X         EQU     4
LEVEL_X         EQU     56
SHIPS_X         EQU     123
POWER_UPS_X     EQU     163
POWER_UP_PITCH  EQU     15
CAPSULE_WIDTH   EQU     11

        VARIABLES
ScoreShown:     DS      3
ShipsChanged:   DS      1
GaugeToDraw:    DS      1               ; 1 + its power-up, or 0

        CODE
ShowStatus:
        LXI     H,SCORE_X*256+STATUS_Y
        LXI     D,Score
        CALL    PrintScore
        LHLD    Score
        SHLD    ScoreShown
        LDA     Score+2
        STA     ScoreShown+2
        CALL    PrintLevel
        CALL    NextFrame
        LXI     H,SHIPS_X*256+STATUS_Y
        LXI     D,ShipIcon
        MVI     B,ShipIcon.width
        CALL    PutSprite
PaintShips:
        XRA     A
        STA     ShipsChanged
        LXI     H,(SHIPS_X+ShipIcon.width+3)*256+STATUS_Y
        LDA     Cheating
        ORA     A
        LXI     D,Infinity
        MVI     B,Infinity.width
        JNZ     PutSprite
        LDA     Lives
        CALL    ToDecimal
        JMP     PutDigits

PrintLevel:
        LXI     H,LEVEL_X*256+STATUS_Y
; Prints the word and the number at position HL.
PrintLevelAt:
        LXI     D,LevelText
        CALL    PrintText
        LDA     Level
; Prints A as two decimal digits at position HL, and moves HL on.
PrintNumber:
        CALL    ToDecimal
        PUSH    PSW
        RRC
        RRC
        RRC
        RRC
        CALL    .digit
        POP     PSW
.digit: ANI     0FH
        ADI     '0'
        JMP     PrintGlyph

LevelText:
        DB      'LEVEL ',0

; Turns A into BCD, up to 99. Keeps DE and HL.
ToDecimal:
        CPI     100
        JC      .split
        MVI     A,99
.split: MVI     B,10
        CALL    Divide
        MOV     B,A
        MOV     A,C
        ADD     A
        ADD     A
        ADD     A
        ADD     A
        ORA     B
        RET

; Redraws the lowest pair of digits that is out of date. It runs in the left pass.
PaintScore:
        LDA     ScoreChanged
        ORA     A
        RZ
        LXI     D,Score
        LXI     H,ScoreShown
        MVI     B,SCORE_X+4*GLYPH_WIDTH
.pair:  LDAX    D
        CMP     M
        JNZ     .draw
        INX     D
        INX     H
        MOV     A,B
        SUI     2*GLYPH_WIDTH
        MOV     B,A
        JNC     .pair
        XRA     A
        STA     ScoreChanged
        RET
.draw:  MOV     M,A
        MOV     H,B
        MVI     L,STATUS_Y
        JMP     PutDigits

; Has the gauge of power-up C redrawn in this frame.
RedrawGauge:
        MOV     A,C
        INR     A
        STA     GaugeToDraw
        CHARGE  RightLoad,GAUGE_LOAD
        RET

; Redraws a gauge or the number of ships, if need be. It runs last in the right pass, being far from the beam.
PaintPowerUps:
        LXI     H,GaugeToDraw
        MOV     C,M
        MVI     M,0
        DCR     C
        JP      PaintGauge
        LDA     ShipsChanged
        ORA     A
        JNZ     PaintShips
        RET

; Draws the capsule and the gauge of power-up C, or blanks them.
PaintGauge:
        MOV     A,C
        LXI     H,PowerUpTimes
        CALL    AddToHL
        MOV     A,M
        PUSH    PSW
        MOV     A,C
        LXI     D,Capsules
        CALL    NthPicture
        MVI     A,POWER_UPS_X-POWER_UP_PITCH
.across:
        ADI     POWER_UP_PITCH
        DCR     C
        JP      .across
        MOV     H,A
        MVI     L,STATUS_Y
        CALL    OpenPicture
        POP     PSW
        ORA     A
        JZ      .blank
        PUSH    PSW
        CALL    PutSprite
        POP     PSW
        MVI     L,GAUGE_Y
        RRC                             ; its length, less one
        RRC
        RRC
        RRC
        ANI     0FH
        CMA
        PUSH    H
        LXI     H,Gauge+CAPSULE_WIDTH-256
        CALL    AddToHL
        XCHG
        POP     H
        JMP     PutSprite
.blank: CALL    BlankSprite
        MVI     L,GAUGE_Y
        JMP     BlankSprite
