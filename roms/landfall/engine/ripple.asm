; The order of a march that ripples: the bottom row first, each row from the left.

; Gives in BC the next alien to move, beginning a new step if all have moved. At least one must be alive.
NextToMove:
        LXI     H,Unmoved
        MVI     B,COLUMNS
        XRA     A
.rows:  ORA     M
        INX     H
        DCR     B
        JNZ     .rows
        CALL    LowestRow
        JC      .find
        CALL    BeginStep
        JMP     NextToMove
.find:  LXI     H,RowBits
        MOV     A,B
        CALL    AddToHL
        MOV     D,M
        LXI     H,Unmoved-1
        MVI     C,-1
.column:
        INX     H
        INR     C
        MOV     A,M
        ANA     D
        JZ      .column
        RET
