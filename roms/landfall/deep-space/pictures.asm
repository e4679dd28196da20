; Pictures, and how they reach the screen.
;
; Dozens of things overlap here, so each is XORed on, and XORed again to take it off. A picture is a header that
; points to a sprite. One that is a single byte tall may stand at any y; the others need a multiple of 8.
; A "spot" is like a position, but its x is that of the picture's middle column.

PICTURE_BYTES   EQU     5               ; width, load (see budget.asm), height in bytes, address of the sprite
WIDEST_SHORT    EQU     15              ; of the pictures that are one byte tall
WIDEST_TALL     EQU     27              ; and two

PICTURE MACRO   WIDE,TALL,PIXELS
        DB      WIDE,((WIDE)*(TALL)*(33+2*(TALL))+700)/256,TALL
        DW      PIXELS
        ENDM

; The headers of the COUNT pictures that stand side by side in the `.art` that follows.
PICTURES MACRO  COUNT
PICTURE_NUMBER  SET     0
        REPT    COUNT
        PICTURE .art.width,(.art.height+7)/8,.art+PICTURE_NUMBER*.art.width*((.art.height+7)/8)
PICTURE_NUMBER  SET     PICTURE_NUMBER+1
        ENDM
        ENDM

; Gives in DE picture number A of those at DE. Keeps BC and HL.
NthPicture:
        PUSH    H
        MOV     L,A
        ADD     A
        ADD     A
        ADD     L
        XCHG
        CALL    AddToHL
        XCHG
        POP     H
        RET

; Turns picture DE at spot HL into sprite DE at position HL, B columns wide and C bytes tall.
PlacePicture:
        LDAX    D
        ORA     A
        RAR
        MOV     B,A
        MOV     A,H
        SUB     B
        MOV     H,A
; The same, but leaves HL alone.
OpenPicture:
        XCHG
        MOV     B,M
        INX     H
        INX     H
        MOV     C,M
        INX     H
        MOV     A,M
        INX     H
        MOV     H,M
        MOV     L,A
        XCHG
        RET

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

; Writes at HL the stride of picture DE: itself, XORed with itself A bytes further on. XORing that onto the
; screen moves the picture that far, either way, for half the cost of taking it off and putting it on.
MakeStride:
        PUSH    PSW
        CALL    OpenPicture
        XRA     A
.size:  ADD     B
        DCR     C
        JNZ     .size
        MOV     C,A                     ; the bytes in the sprite
        POP     PSW
        PUSH    H
        PUSH    D
        PUSH    B
        MOV     B,A
.copy:  LDAX    D
        MOV     M,A
        INX     D
        INX     H
        DCR     C
        JNZ     .copy
        MOV     A,B
.pad:   MOV     M,C
        INX     H
        DCR     B
        JNZ     .pad
        POP     B
        POP     D
        POP     H
        CALL    AddToHL
.xor:   LDAX    D
        INVERT
        INX     D
        INX     H
        DCR     C
        JNZ     .xor
        RET

; Gives in A the eight pixels from position BC upwards that picture DE lights when it stands at spot HL.
; Sets Z if there are none. Every hit in the game is decided here. Keeps BC, DE and HL.
PixelsAt:
        LDAX    D
        ORA     A
        RAR
        ADD     B
        SUB     H                       ; the column
        XCHG
        CMP     M
        XCHG
        JC      .within
        XRA     A
        RET
.within:
        PUSH    B
        PUSH    D
        PUSH    H
        MOV     H,A
        MOV     A,C
        ADI     7
        SUB     L
        MOV     L,A                     ; the height of the top pixel in the picture
        CMA
        OUT     SHIFT_AMOUNT
        CALL    OpenPicture
        MOV     A,L
        RRC
        RRC
        RRC
        ANI     1FH
        MOV     B,A                     ; the byte that holds it
        DCR     B
        CALL    .feed
        INR     B
        CALL    .feed
        IN      SHIFT_RESULT
        MOV     B,A
        XRA     A
        OUT     SHIFT_DATA
        ORA     B
        POP     H
        POP     D
        POP     B
        RET
.feed:  MOV     A,B                     ; gives the shifter byte B of column H, or 0 if there is no such byte
        CMP     C
        MVI     A,0
        JNC     .fed
        PUSH    B
        PUSH    H
        MOV     A,B
.skip:  ADD     H
        DCR     C
        JNZ     .skip
        MOV     L,A
        MOV     H,C
        DAD     D
        MOV     A,M
        POP     H
        POP     B
.fed:   OUT     SHIFT_DATA
        RET
