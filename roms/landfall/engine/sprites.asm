; Sprites at any height. The shifter splits each column between two bytes of the screen.

; A routine that combines each byte of a sprite with the screen's by the macro MERGE.
MERGE_SPRITE MACRO MERGE
        LOCAL   NEXT_COLUMN
        PUSH    B
        PUSH    D
        PUSH    H
        MOV     A,L
        OUT     SHIFT_AMOUNT
        CALL    ScreenAddress
        MOV     A,B
        LXI     B,COLUMN_BYTES-1
NEXT_COLUMN:
        PUSH    PSW
        LDAX    D
        OUT     SHIFT_DATA
        IN      SHIFT_RESULT
        MERGE
        INX     H
        XRA     A
        OUT     SHIFT_DATA
        IN      SHIFT_RESULT
        MERGE
        INX     D
        DAD     B
        POP     PSW
        DCR     A
        JNZ     NEXT_COLUMN
        POP     H
        POP     D
        POP     B
        RET
        ENDM

LIGHTEN MACRO
        ORA     M
        MOV     M,A
        ENDM

DARKEN  MACRO
        CMA
        ANA     M
        MOV     M,A
        ENDM

; Lights the pixels of sprite DE, B columns wide, at position HL. Keeps BC, DE and HL.
DrawSprite:
        MERGE_SPRITE LIGHTEN

; Darkens them. Keeps BC, DE and HL.
EraseSprite:
        MERGE_SPRITE DARKEN
