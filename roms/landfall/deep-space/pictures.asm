; Pictures.
;
; Dozens of things overlap here, so each is XORed on, and XORed again to take it off. A picture is a header that
; points to a sprite. One that is a single byte tall may stand at any y; the others need a multiple of 8.
; A "spot" is like a position, but its x is that of the picture's middle column.

PICTURE_BYTES   EQU     5               ; width, load (see budget.asm), height in bytes, address of the sprite

PICTURE MACRO   WIDE,TALL,PIXELS
        DB      WIDE,((WIDE)*(TALL)*(34+7*((TALL)/3))+680)/256,TALL
        DW      PIXELS
        ENDM

; The headers of the COUNT pictures in the `.art` that follows.
HEADERS MACRO   COUNT,WIDE,TALL
PICTURE_NUMBER  SET     0
        REPT    COUNT
        PICTURE WIDE,TALL,.art+PICTURE_NUMBER*(WIDE)*(TALL)
PICTURE_NUMBER  SET     PICTURE_NUMBER+1
        ENDM
        ENDM

; The same where that is one SPRITE, with the pictures side by side.
PICTURES MACRO  COUNT
        HEADERS COUNT,.art.width,(.art.height+7)/8
        ENDM

; The sprite of a stride: that at FROM, XORed with that at TO moved STEP columns to the right. XORing it onto the screen
; turns either into the other, for half the cost of taking one off and putting the other on.
STRIDE_ART MACRO FROM,TO,WIDE,TALL,STEP
FROM_BYTE       SET     0
        REPT    ((WIDE)+(STEP))*(TALL)
TO_BYTE         SET     FROM_BYTE-(STEP)*(TALL)
        IF      TO_BYTE < 0
        DB      PEEK(FROM+FROM_BYTE)
        ELSEIF  FROM_BYTE < (WIDE)*(TALL)
        DB      PEEK(FROM+FROM_BYTE) ^ PEEK(TO+TO_BYTE)
        ELSE
        DB      PEEK(TO+TO_BYTE)
        ENDIF
FROM_BYTE       SET     FROM_BYTE+1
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
