; Runs one case. Its instruction goes at the address where it was recorded,
; so the memory that it needs is borrowed, and given back afterwards.

JMP_OPCODE      EQU     0C3H
IN_OPCODE       EQU     0DBH

; A state is F A C B E D L H, then SP and PC.
STATE_A         EQU     1
STATE_HL        EQU     6
STATE_SP        EQU     8
STATE_PC        EQU     10
STATE_SIZE      EQU     12

; A cell is an address, its value before and its value after. The first is the opcode.
CELL_SIZE       EQU     4
MOST_CELLS      EQU     5

CASE    MACRO   count,words
        DB      count
        DW      words
        ENDM

; The case in hand, laid out as in the table.
cellCount:      DB      0
before:         DS      STATE_SIZE,0
expected:       DS      STATE_SIZE,0
wrongTurn:      DW      0               ; where a wrong decision to jump would lead
cells:          DS      MOST_CELLS*CELL_SIZE,0

got:            DS      STATE_SIZE,0
gotCells:       DS      MOST_CELLS,0
savedSp:        DW      0

; Copies the case at HL, and leaves HL after it.
loadCase:
        LXI     D,cellCount
        MVI     B,cells-cellCount
        CALL    copy
        LDA     cellCount
        RLC
        RLC
        MOV     B,A

; Copies B bytes from HL to DE.
copy:   MOV     A,M
        STAX    D
        INX     H
        INX     D
        DCR     B
        JNZ     copy
        RET

; Stores A at HL, and pushes the address and its old value for giveBack.
BORROW  MACRO
        MOV     C,M
        MOV     M,A
        PUSH    H
        PUSH    B
        ENDM

; Puts a jump to a routine at the address held in a variable.
PLANT   MACRO   variable,routine
        LHLD    variable
        MVI     A,JMP_OPCODE
        BORROW
        INX     H
        MVI     A,LOW routine
        BORROW
        INX     H
        MVI     A,HIGH routine
        BORROW
        ENDM

PLANTED_BYTES   EQU     6

runCase:
        PLANT   wrongTurn,strayed
        PLANT   expected+STATE_PC,arrived
        LDA     cellCount
        MOV     B,A
        LXI     H,cells
.cell:  MOV     E,M
        INX     H
        MOV     D,M
        INX     H
        MOV     A,M
        INX     H
        INX     H
        XCHG
        BORROW
        XCHG
        DCR     B
        JNZ     .cell

        LXI     H,0
        DAD     SP
        SHLD    savedSp
        LHLD    before+STATE_SP
        SHLD    .sp+1
        LHLD    before+STATE_PC
        SHLD    .pc+1
        LXI     SP,before
        POP     PSW
        POP     B
        POP     D
        POP     H
.sp:    LXI     SP,0
.pc:    JMP     0

; The instruction comes back to one of these two.
strayed:
        SHLD    got+STATE_HL
        LHLD    wrongTurn
        JMP     record
arrived:
        SHLD    got+STATE_HL
        LHLD    expected+STATE_PC
record: SHLD    got+STATE_PC

        ; Only DAD can read SP, and it clears the carry.
        LXI     H,0
        JC      .carry
        DAD     SP
        JMP     .push
.carry: DAD     SP
        STC
.push:  SHLD    got+STATE_SP
        LXI     SP,got+STATE_HL
        PUSH    D
        PUSH    B
        PUSH    PSW

        LHLD    savedSp
        SPHL
        CALL    readCells

        ; What a port gives is no business of the CPU's, so after IN any A will do.
        LDA     cells+2
        CPI     IN_OPCODE
        JNZ     giveBack
        LDA     got+STATE_A
        STA     expected+STATE_A

giveBack:
        LDA     cellCount
        ADI     PLANTED_BYTES
.byte:  POP     B
        POP     H
        MOV     M,C
        DCR     A
        JNZ     .byte
        RET

readCells:
        LXI     H,cells
        LXI     B,gotCells
        LDA     cellCount
.cell:  PUSH    PSW
        MOV     E,M
        INX     H
        MOV     D,M
        INX     H
        INX     H
        INX     H
        LDAX    D
        STAX    B
        INX     B
        POP     PSW
        DCR     A
        JNZ     .cell
        RET
