; Letters and numbers, at any x and a y that is a multiple of 8.

GLYPH_WIDTH     EQU     7
END_OF_LINES    EQU     0FFH

; A line of text for PrintLines.
TEXT_AT MACRO   X,Y,WORDS
        DB      Y,X,WORDS,0
        ENDM

CENTRED MACRO   Y,WORDS
        LOCAL   FIRST,LAST
        DB      Y,(SCREEN_WIDTH+1-(LAST-FIRST)*GLYPH_WIDTH)/2
FIRST:  DB      WORDS
LAST:   DB      0
        ENDM

; Prints the lines at DE, up to END_OF_LINES, waiting for the beam. Leaves HL after the last letter. Keeps BC.
PrintLines:
        LDAX    D
        CPI     END_OF_LINES
        RZ
        MOV     L,A
        INX     D
        LDAX    D
        MOV     H,A
        INX     D
        CALL    PrintText
        JMP     PrintLines

; Prints the text at DE, up to a 0, at position HL. Moves both on. Keeps BC.
PrintText:
        LDAX    D
        INX     D
        ORA     A
        RZ
        CALL    PrintGlyph
        JMP     PrintText

; As PutGlyph, but waits for the beam.
PrintGlyph:
        PUSH    PSW
        CALL    ClaimBeam
        POP     PSW
        JMP     PutGlyph

; Puts the two BCD digits of A at position HL, and moves HL on. Keeps BC and DE.
PutDigits:
        PUSH    PSW
        RRC
        RRC
        RRC
        RRC
        CALL    PutDigit
        POP     PSW
; The same for the low digit alone.
PutDigit:
        ANI     0FH
        ADI     '0'
; The same for character A, from ' ' to 'Z'.
PutGlyph:
        PUSH    D
        PUSH    H
        SUI     ' '
        MOV     E,A
        MVI     D,0
        MOV     L,E
        MOV     H,D
        DAD     H                       ; times GLYPH_WIDTH
        DAD     D
        DAD     H
        DAD     D
        LXI     D,Font
        DAD     D
        XCHG
        POP     H
        PUSH    B
        MVI     B,GLYPH_WIDTH
        CALL    PutSprite
        MOV     A,H
        ADD     B
        MOV     H,A
        POP     B
        POP     D
        RET
