; Draws a distant saucer behind everything else: it keeps out of each byte of the screen that is already lit.
; What it did draw is kept in a record, to be XORed off again however much has moved meanwhile.

WIDEST_DISTANT  EQU     15

; A record: the width that is shown (0 for none) and its address, the picture to show next, and the bytes shown.
RECORD_BYTES    EQU     5+2*WIDEST_DISTANT

        VARIABLES
Records:        DS      MOST_SAUCERS*RECORD_BYTES

        CODE
; Has the saucer that is acting repainted as picture DE, or NO_PICTURE.
PlotDistant:
        LDA     ActingSlot
        LXI     H,Records-RECORD_BYTES
        LXI     B,RECORD_BYTES
.find:  DAD     B
        SUI     ACTOR_BYTES
        JNC     .find
        MOV     A,M
        ORA     D
        RZ
        MOV     A,M
        ADI     5                       ; about a unit for each column, and it may have grown
        MOV     C,A
        PUSH    H
        INX     H
        INX     H
        INX     H
        MOV     M,E
        INX     H
        MOV     M,D
        POP     D
        LHLD    ActorY
        JMP     AddJob

; Draws one byte, by way of the shifter, on the screen at BC and in the record at HL.
BEHIND  MACRO
        LOCAL   HIDDEN
        OUT     SHIFT_DATA
        MVI     M,0
        LDAX    B
        ORA     A
        JNZ     HIDDEN
        IN      SHIFT_RESULT
        STAX    B
        MOV     M,A
HIDDEN: INX     H
        ENDM

; Paints the job of record DE, whose spot is HL.
PaintDistant:
        PUSH    H
        PUSH    D
        XCHG
        MOV     B,M
        MVI     M,0
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        INX     H
        INX     H
        INX     H
        XCHG
        MVI     C,2
        MOV     A,B
        ORA     A
        CNZ     XorSprite
        POP     B
        LXI     H,3
        DAD     B
        MOV     E,M
        INX     H
        MOV     D,M
        POP     H
        MOV     A,D
        ORA     A
        RZ
        PUSH    B
        CALL    PlacePicture
        MOV     A,L
        OUT     SHIFT_AMOUNT
        CALL    ScreenAddress
        MOV     A,B
        MOV     B,H
        MOV     C,L
        POP     H
        MOV     M,A
        INX     H
        MOV     M,C
        INX     H
        MOV     M,B
        INX     H
        INX     H
        INX     H
.column:
        PUSH    PSW
        LDAX    D
        INX     D
        BEHIND
        INR     C
        XRA     A
        BEHIND
        MOV     A,C
        ADI     COLUMN_BYTES-1
        MOV     C,A
        JNC     .next
        INR     B
.next:  POP     PSW
        DCR     A
        JNZ     .column
        RET
