; The loops that XOR a picture onto the screen. Those that run most are unrolled, and entered part of the way down.

WIDEST_SHORT    EQU     15              ; of the pictures that are one byte tall
WIDEST_TALL     EQU     27              ; and two

INVERT  MACRO
        XRA     M
        MOV     M,A
        ENDM

; XORs a column of TALL bytes from DE onto address HL, which ends on the top one.
XOR_COLUMN MACRO TALL
        REPT    TALL-1
        LDAX    D
        INVERT
        INX     D
        INR     L
        ENDM
        LDAX    D
        INVERT
        INX     D
        ENDM

; XORs B such columns.
XOR_COLUMNS MACRO TALL
        LOCAL   NEXT_COLUMN
NEXT_COLUMN:
        XOR_COLUMN TALL
        MOV     A,B
        LXI     B,COLUMN_BYTES+1-TALL
        DAD     B
        MOV     B,A
        DCR     B
        JNZ     NEXT_COLUMN
        RET
        ENDM

; XORs picture DE onto position HL, at once.
XorPicture:
        CALL    OpenPicture
        MOV     A,L
        ANI     7
        JNZ     XorShifted
        CALL    ScreenAddress
; XORs sprite DE, B columns wide and C bytes tall, onto address HL.
XorSprite:
        MOV     A,C
        CPI     3
        JZ      XorThreeTall
        JNC     XorFourTall
        PUSH    H
        MOV     A,B                     ; a short column is five bytes of code, and a tall one ten
        ADD     A
        ADD     A
        ADD     B
        CMA
        MOV     L,A
        MVI     H,0FFH
        INX     H
        DCR     C
        JNZ     .tall
        LXI     B,XorShortEnd
        DAD     B
        LXI     B,COLUMN_BYTES
        XTHL
        RET
.tall:  DAD     H
        LXI     B,XorTallEnd
        DAD     B
        LXI     B,COLUMN_BYTES-1
        XTHL
        RET

XorShort:
        REPT    WIDEST_SHORT
        XOR_COLUMN 1
        DAD     B
        ENDM
XorShortEnd:
        RET

XorTall:
        REPT    WIDEST_TALL
        XOR_COLUMN 2
        DAD     B
        ENDM
XorTallEnd:
        RET

XorThreeTall:
        XOR_COLUMNS 3

XorFourTall:
        XOR_COLUMNS 4

XorShifted:
        MERGE_SPRITE INVERT
