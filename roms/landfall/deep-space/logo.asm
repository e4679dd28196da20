; The logo: a sign that turns about its upright middle, in perspective.
;
; A face is 64 cells, each a column of eight pixels. At each angle a cell covers none to four columns of the screen,
; and is stretched to one of seven heights. One frame works that out, and the next paints it.

LOGO_Y          EQU     192
LOGO_MARGIN     EQU     6               ; blank columns on each side, which rub out its last place
FACING_FRAMES   EQU     90              ; for which it rests, face on
RUN_BYTES       EQU     5               ; how many columns, and the four bytes of each

; Nothing is on the field while the title shows.
Runs            EQU     FieldVariables  ; a margin, the cells, a margin
RunsX           EQU     Runs+(LOGO_CELLS+2)*RUN_BYTES
LAST_CELL       EQU     RunsX-2*RUN_BYTES
Stretch         EQU     RunsX+1         ; the height of the cell in hand, in the top three of its 16 bits
StretchStep     EQU     Stretch+2
LogoFace        EQU     Stretch+4
        ASSERT  LogoFace+2 <= FieldVariablesEnd, "The logo no longer fits in the field's variables."

; Turns the face at HL from edge on to edge on.
SpinLogo:
        SHLD    LogoFace
        LXI     H,Runs
        LXI     B,RunsX-Runs
        CALL    ClearBytes
        LXI     H,Angles
        MVI     B,ANGLES_A_FACE
.angle: PUSH    B
        CALL    TitleFrame
        CALL    PlanLogo
        PUSH    H
        CALL    TitleFrame
        CALL    PaintLogo
        POP     H
        POP     B
        MOV     A,B
        CPI     ANGLES_A_FACE/2
        CZ      .rest
        DCR     B
        JNZ     .angle
        RET
.rest:  MVI     C,FACING_FRAMES
.frame: CALL    TitleFrame
        DCR     C
        JNZ     .frame
        RET

; Fills in Runs for the line of Angles at HL, and moves HL on to the next.
PlanLogo:
        MOV     A,M
        SUI     LOGO_MARGIN
        STA     RunsX
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        INX     H
        MOV     A,M
        INX     H
        PUSH    H
        CALL    PlanWidths
        POP     H
        MOV     A,M
        INX     H
        PUSH    H
        CALL    PlanHeights
        POP     H
        RET

; The first cell is DE 256ths of a column wide, and each is A wider than the last.
PlanWidths:
        MOV     C,A
        ADD     A
        SBB     A
        MOV     B,A
        XCHG
        LXI     D,Runs
        MVI     A,LOGO_MARGIN
        STAX    D
        STA     RunsX-RUN_BYTES
        MVI     A,80H
        STA     Stretch                 ; for now, the part of a column that is left over
.cell:  REPT    RUN_BYTES
        INX     D
        ENDM
        LDA     Stretch
        ADD     L
        STA     Stretch
        MVI     A,0
        ADC     H
        STAX    D
        DAD     B
        MOV     A,E
        CPI     LOW LAST_CELL
        JNZ     .cell
        MOV     A,D
        CPI     HIGH LAST_CELL
        JNZ     .cell
        RET

; The right end is taller than the middle by A 32nds of a step of height, and the left end as much shorter.
PlanHeights:
        MOV     L,A
        ADD     A
        SBB     A
        MOV     H,A
        MOV     A,L
        DAD     H
        DAD     H
        DAD     H
        SHLD    StretchStep
        CMA
        ADI     (STRETCHES*32)/2+1
        MOV     H,A
        MVI     L,0
        SHLD    Stretch
        LHLD    LogoFace
        MOV     B,H
        MOV     C,L
        LXI     D,Runs+RUN_BYTES+1
.cell:  PUSH    D
        LHLD    StretchStep
        XCHG
        LHLD    Stretch
        DAD     D
        SHLD    Stretch
        POP     D
        MOV     A,H
        ANI     0E0H
        MOV     H,A
        PUSH    H
        LDAX    B
        ADD     A
        ANI     1EH
        ORA     H
        MOV     L,A
        MVI     H,HIGH LowerHalves
        CALL    .copy
        POP     H
        LDAX    B
        RRC
        RRC
        RRC
        ANI     1EH
        ORA     H
        MOV     L,A
        MVI     H,HIGH UpperHalves
        CALL    .copy
        INX     D
        INX     B
        MOV     A,C
        ANI     LOGO_CELLS-1
        JNZ     .cell
        RET
.copy:  MOV     A,M
        STAX    D
        INX     H
        INX     D
        MOV     A,M
        STAX    D
        INX     D
        RET

; It starts as the beam leaves the screen, and stays ahead of it all the way across.
PaintLogo:
        LDA     RunsX
        MOV     H,A
        MVI     L,LOGO_Y
        CALL    ScreenAddress
        PUSH    H
        LXI     H,Runs-RUN_BYTES
.skip:  LXI     D,RUN_BYTES
        DAD     D
.run:   MOV     A,L
        CPI     LOW RunsX
        JNZ     .count
        MOV     A,H
        CPI     HIGH RunsX
        JZ      .done
.count: MOV     A,M
        ORA     A
        JZ      .skip
        INX     H
        MOV     B,M
        INX     H
        MOV     C,M
        INX     H
        MOV     D,M
        INX     H
        MOV     E,M
        INX     H
        XTHL
.column:
        MOV     M,B
        INR     L
        MOV     M,C
        INR     L
        MOV     M,D
        INR     L
        MOV     M,E
        PUSH    D
        LXI     D,COLUMN_BYTES-3
        DAD     D
        POP     D
        DCR     A
        JNZ     .column
        XTHL
        JMP     .run
.done:  POP     H
        RET
