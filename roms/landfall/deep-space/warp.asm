; The jump to a level: its number, with stars streaking past.

STREAKS         EQU     28
STREAK_PITCH    EQU     SCREEN_WIDTH/STREAKS
STREAK_BYTES    EQU     4
STREAK_ROUNDS   EQU     2
WARP_FRAMES     EQU     32*(STREAK_ROUNDS+1)+STREAK_BYTES
BANNER_Y        EQU     136
WARNING_Y       EQU     208
BANNER_X        EQU     (SCREEN_WIDTH-8*GLYPH_WIDTH)/2

        VARIABLES
WarpFrame:      DS      1

        CODE
Warp:
        CALL    PrintLevel
        LXI     H,BANNER_X*256+BANNER_Y
        CALL    PrintLevelAt
        LDA     BossHealth
        ORA     A
        LXI     D,.warning
        CNZ     PrintLines
        CALL    NextFrame
        XRA     A
.frame: STA     WarpFrame
        LDA     BossHealth
        ORA     A
        LXI     B,SAUCER_SOUND
        CNZ     HoldSound
        CALL    FlyShip
        CALL    LightFlame
        CALL    PaintLeft
        LXI     B,(STREAK_PITCH/2)*256+BEAM_X
        CALL    PaintStreaks
        PUSH    B
        CALL    PaintRight
        POP     B
        MVI     C,SCREEN_WIDTH
        CALL    PaintStreaks
        LDA     WarpFrame
        INR     A
        CPI     WARP_FRAMES
        JC      .frame
        LXI     D,.blanks
        CALL    PrintLines
        JMP     NextFrame
.warning:
        CENTRED WARNING_Y,'WARNING!'
        DB      END_OF_LINES
.blanks:
        CENTRED WARNING_Y,'        '
        CENTRED BANNER_Y,'        '
        DB      END_OF_LINES

; Moves the streaks from x = B up to x = C, and leaves B at the next. They need no memory: each lights the byte at its
; head and darkens the one at its tail, which follow from the time.
PaintStreaks:
        MOV     A,B
        RRC
        RRC
        RRC
        ANI     1FH
        LXI     H,.delays
        CALL    AddToHL
        LDA     WarpFrame
        SUB     M
        MOV     E,A
        CALL    .invert
        MOV     A,E
        SUI     STREAK_BYTES
        CALL    .invert
        MOV     A,B
        ADI     STREAK_PITCH
        MOV     B,A
        CMP     C
        JC      PaintStreaks
        RET
.invert:                                ; the byte that the streak reaches A frames after it sets out
        CPI     32*STREAK_ROUNDS
        RNC
        CMA
        ADD     A
        ADD     A
        ADD     A
        CPI     CEILING_Y+1
        RNC
        MOV     L,A
        MOV     H,B
        CALL    ScreenAddress
        MOV     A,M
        CMA
        MOV     M,A
        RET
.delays:
        DB      19,4,27,11,31,16,2,23,9,29,14,6,21,0,26,12,3,18,30,8,24,15,1,28,10,20,5,25
