; Drawing on whole bytes of the screen, which is quick. sprites.asm draws at any height.
;
; A position is a register pair: x from the left in the high byte, y from the BOTTOM in the low byte.
; It is that of a sprite's lower left corner. A sprite is a byte for each column, with the bottom pixel in bit 0.

WIDEST_PUT      EQU     24

; Turns position HL into the address of its byte. Keeps BC and DE.
ScreenAddress:
        MOV     A,H                     ; VIDEO_RAM + HL / 8, by turning both bytes and trading their top bits
        RRC
        RRC
        RRC
        MOV     H,A
        MOV     A,L
        RRC
        RRC
        RRC
        XRA     H
        ANI     1FH
        XRA     H
        MOV     L,A
        MOV     A,H
        ANI     1FH
        ADI     HIGH VIDEO_RAM
        MOV     H,A
        RET

; Clears B columns at position HL. Keeps BC and HL.
BlankSprite:
        LXI     D,Nothing

; Replaces B columns at position HL with sprite DE, and leaves DE after it. y is a multiple of 8. Keeps BC and HL.
PutSprite:
        PUSH    B
        PUSH    H
        MOV     A,B
        ADD     A                       ; each column is four bytes of CopyColumns
        ADD     A
        MOV     B,A
        MVI     A,LOW CopyEnd
        SUB     B
        MOV     C,A
        MVI     A,HIGH CopyEnd
        SBI     0
        MOV     B,A
        CALL    ScreenAddress
        CALL    .enter
        POP     H
        POP     B
        RET
.enter: PUSH    B
        LXI     B,COLUMN_BYTES
        RET

; Copies from DE to address HL, with BC = COLUMN_BYTES. It is entered at CopyEnd - 4 * the number of columns.
CopyColumns:
        REPT    WIDEST_PUT
        LDAX    D
        MOV     M,A
        INX     D
        DAD     B
        ENDM
CopyEnd:
        RET

Nothing:
        DS      WIDEST_PUT,0

; Clears the screen from left to right, like a curtain.
WipeScreen:
        LXI     H,0
.column:
        CALL    ClaimBeam
        PUSH    H
        CALL    ScreenAddress
        XRA     A
        MVI     B,COLUMN_BYTES/2
.bytes: MOV     M,A
        INX     H
        MOV     M,A
        INX     H
        DCR     B
        JNZ     .bytes
        POP     H
        INR     H
        MOV     A,H
        CPI     SCREEN_WIDTH
        JC      .column
        RET
