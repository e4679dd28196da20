; A CP/M program that rewrites its own code all the time: the recompiler's worst case.
; Each lap changes one more instruction of a long run, then calls the run.

SLOTS   EQU     64
LAPS    EQU     20              ; times 65,536

        ORG     100H
        LXI     SP,8000H
        LXI     D,0
Lap:    MOV     A,E
        ANI     SLOTS-1
        MOV     L,A
        MVI     H,HIGH Run
        MOV     A,M
        XRI     01H             ; INR B and DCR B differ in this bit
        MOV     M,A
        CALL    Run
        INX     D
        MOV     A,D
        ORA     E
        JNZ     Lap
        LXI     H,Left
        DCR     M
        JNZ     Lap
        JMP     0

Left:   DB      LAPS

        ORG     200H
Run:    REPT    SLOTS
        INR     B
        ENDM
        RET
