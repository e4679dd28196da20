; 8080 self-check: runs each documented instruction from recorded states, and
; compares the registers, flags and memory with those that the chip leaves.
;
; It needs 56 KB of RAM and BDOS functions 2 and 9. Nothing could wake the CPU
; from HLT, so that one instruction is left out.

BDOS            EQU     0005H
PRINT_CHARACTER EQU     2
PRINT_STRING    EQU     9
CR              EQU     13
LF              EQU     10

        ORG     100H

start:  LXI     SP,stack
        LXI     D,banner
        CALL    print
        CALL    checkJudge
        LXI     H,groups
.group: MOV     A,M
        ORA     A
        JZ      finish
        CALL    checkGroup
        JMP     .group

; A CPU that called everything equal would pass every case.
checkJudge:
        MVI     A,1
        MVI     B,2
        CMP     B
        JZ      .broken
        DCR     B
        CMP     B
        RZ
.broken:
        LXI     D,cannotJudge
        CALL    print
        JMP     0

finish: LDA     anyFailed
        ORA     A
        LXI     D,complete
        JZ      .print
        LXI     D,failed
.print: CALL    print
        RST     0                       ; leaves CP/M programs, so it is checked last
        LXI     D,noRestart
        CALL    print
        JMP     0

; Checks the group at HL, and leaves HL after it. Its name goes out first, so
; that a CPU that crashes has already said where.
checkGroup:
        CALL    printGroupName
        XRA     A
        STA     groupFailed
.instruction:
        MOV     A,M
        INX     H
        ORA     A
        JZ      .done
        STA     casesLeft
        SHLD    instructionName
        CALL    skipString
.case:  CALL    loadCase
        PUSH    H
        CALL    runCase
        LDA     groupFailed             ; one failure says enough about a group
        ORA     A
        CZ      judgeCase
        POP     H
        LDA     casesLeft
        DCR     A
        STA     casesLeft
        JNZ     .case
        JMP     .instruction
.done:  LDA     groupFailed
        ORA     A
        LXI     D,passed
        CZ      print
        LXI     D,newLine
        JMP     print

; Moves HL past the dollar sign that ends a string.
skipString:
        MOV     A,M
        INX     H
        CPI     '$'
        JNZ     skipString
        RET

        INCLUDE "run.asm"
        INCLUDE "judge.asm"
        INCLUDE "print.asm"

banner:         DB      '8080 self-check',CR,LF,'$'
passed:         DB      'OK$'
complete:       DB      'Tests complete',CR,LF,'$'
failed:         DB      'Tests complete',CR,LF,'This CPU differs from the 8080',CR,LF,'$'
cannotJudge:    DB      'ERROR CMP B, DCR B, JZ or RZ: flag Z is wrong, so nothing can be checked',CR,LF,'$'
noRestart:      DB      'RST 0....... ERROR RST 0: PC expected 0000'
newLine:        DB      CR,LF,'$'

anyFailed:      DB      0
groupFailed:    DB      0
casesLeft:      DB      0
instructionName: DW     0

        DS      96,0
stack:

; The cases may borrow any memory from here up, their own table included.
        ASSERT  $ <= FIRST_BORROWED

        INCLUDE "cases.asm"
