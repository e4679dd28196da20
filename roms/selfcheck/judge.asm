; Compares what a case did with what it should have done, and says how they differ.

; The parts of a state: an offset, a mask that picks the part out, and a name.
WHOLE_BYTE      EQU     0FFH
WHOLE_WORD      EQU     0

parts:
        DB      1,WHOLE_BYTE,'A$'
        DB      3,WHOLE_BYTE,'B$'
        DB      2,WHOLE_BYTE,'C$'
        DB      5,WHOLE_BYTE,'D$'
        DB      4,WHOLE_BYTE,'E$'
        DB      7,WHOLE_BYTE,'H$'
        DB      6,WHOLE_BYTE,'L$'
        DB      STATE_SP,WHOLE_WORD,'SP$'
        DB      STATE_PC,WHOLE_WORD,'PC$'
        DB      0,80H,'S$'
        DB      0,40H,'Z$'
        DB      0,10H,'AC$'
        DB      0,04H,'P$'
        DB      0,01H,'CY$'
PART_COUNT      EQU     14

judgeCase:
        LXI     H,judgePart
        CALL    forEachPart
        CALL    judgeCells
        LDA     groupFailed
        ORA     A
        RZ
        LXI     D,beforeText
        CALL    print
        LXI     H,showPart

; Calls the routine at HL for each part, with `part` pointing to it.
forEachPart:
        SHLD    .call+1
        LXI     H,parts
        MVI     B,PART_COUNT
.part:  SHLD    part
        PUSH    B
.call:  CALL    0
        POP     B
        LHLD    part
        INX     H
        INX     H
        CALL    skipString
        DCR     B
        JNZ     .part
        RET

judgePart:
        LXI     D,got
        CALL    readPart
        PUSH    D
        LXI     D,expected
        CALL    readPart
        POP     H
        MOV     A,E
        CMP     L
        JNZ     .differs
        MOV     A,D
        CMP     H
        RZ
.differs:
        PUSH    D
        CALL    startDifference
        MOV     A,B
        CPI     1
        LXI     D,flagText
        CZ      print
        CALL    printPartName
        POP     D
        JMP     printDifference

showPart:
        MVI     A,' '
        CALL    printCharacter
        CALL    printPartName
        MVI     A,'='
        CALL    printCharacter
        LXI     D,before
        CALL    readPart
        JMP     printNumber

; Reads the part from the state at DE. Gives its value in DE and its number of digits in B.
readPart:
        LHLD    part
        MOV     C,M
        MVI     B,0
        INX     H
        MOV     A,M
        XCHG
        DAD     B
        MOV     E,M
        INX     H
        MOV     D,M
        MVI     B,4
        CPI     WHOLE_WORD
        RZ
        MVI     D,0
        MVI     B,2
        CPI     WHOLE_BYTE
        RZ
        MVI     B,1
        ANA     E
        MOV     E,D
        RZ
        INX     D
        RET

printPartName:
        PUSH    H
        LHLD    part
        INX     H
        INX     H
        XCHG
        POP     H
        JMP     print

judgeCells:
        LXI     H,cells
        LXI     D,gotCells
        LDA     cellCount
        MOV     C,A
.cell:  PUSH    B
        MOV     C,M
        INX     H
        MOV     B,M
        INX     H
        INX     H
        LDAX    D
        CMP     M
        CNZ     reportCell
        INX     H
        INX     D
        POP     B
        DCR     C
        JNZ     .cell
        RET

; The cell at address BC holds A, and should hold the byte at HL.
reportCell:
        PUSH    D
        PUSH    H
        MOV     E,M
        MVI     D,0
        PUSH    D
        MOV     L,A
        MOV     H,D
        CALL    startDifference
        LXI     D,memoryText
        CALL    print
        MOV     D,B
        MOV     E,C
        MVI     B,4
        CALL    printNumber
        POP     D
        MVI     B,2
        CALL    printDifference
        POP     H
        POP     D
        RET

; Names the instruction before a case's first difference, and separates the others.
startDifference:
        LDA     groupFailed
        ORA     A
        LXI     D,separator
        JNZ     print
        MVI     A,1
        STA     groupFailed
        STA     anyFailed
        LXI     D,errorText
        CALL    print
        XCHG
        LHLD    instructionName
        XCHG
        CALL    print
        LXI     D,colon
        JMP     print

; Prints DE as expected and HL as got, in B digits each.
printDifference:
        PUSH    D
        LXI     D,expectedText
        CALL    print
        POP     D
        CALL    printNumber
        LXI     D,gotText
        CALL    print
        XCHG
        JMP     printNumber

part:           DW      0

errorText:      DB      'ERROR $'
colon:          DB      ': $'
separator:      DB      '; $'
flagText:       DB      'flag $'
memoryText:     DB      'memory at $'
expectedText:   DB      ' expected $'
gotText:        DB      ', got $'
beforeText:     DB      '. Before:$'
