; A march that ripples: one alien moves each frame, so the fewer they are, the faster they go.

        INCLUDE "../engine/ripple.asm"

        VARIABLES
MoverColumn:    DS      1
MoverBit:       DS      1               ; 0 if no one is to move

        CODE
PlanMarch:
        LDA     Fighting
        STA     MoverBit
        ORA     A
        RZ
        CALL    NextToMove
        CALL    IsAlive
        MOV     H,A
        MOV     L,C
        SHLD    MoverColumn
        RET

March:
        LHLD    MoverColumn
        MOV     B,H
        MOV     C,L
        CALL    InBand
        RNC
        JMP     MoveAliens
