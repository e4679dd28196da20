; Printing. BC, DE and HL are saved round each call, since a real BDOS changes them.

NAME_WIDTH      EQU     12

; Prints the string at DE.
print:  MVI     A,PRINT_STRING
callBdos:
        PUSH    B
        PUSH    D
        PUSH    H
        MOV     C,A
        CALL    BDOS
        POP     H
        POP     D
        POP     B
        RET

; Prints A.
printCharacter:
        PUSH    D
        MOV     E,A
        MVI     A,PRINT_CHARACTER
        CALL    callBdos
        POP     D
        RET

; Prints the last B hex digits of DE: 1, 2 or 4.
printNumber:
        MOV     A,B
        CPI     1
        MOV     A,E
        JZ      printDigit
        MOV     A,B
        CPI     4
        MOV     A,D
        CZ      printByte
        MOV     A,E

printByte:
        PUSH    PSW
        RRC
        RRC
        RRC
        RRC
        CALL    printDigit
        POP     PSW

; A table, since the usual trick leans on DAA, which is often what is broken.
printDigit:
        PUSH    D
        PUSH    H
        ANI     0FH
        MOV     E,A
        MVI     D,0
        LXI     H,.digits
        DAD     D
        MOV     A,M
        POP     H
        POP     D
        JMP     printCharacter
.digits:
        DB      '0123456789ABCDEF'

; Prints the string at HL with dots after it, and leaves HL after the string.
printGroupName:
        MVI     B,NAME_WIDTH
.letter:
        MOV     A,M
        INX     H
        CPI     '$'
        JZ      .dot
        CALL    printCharacter
        DCR     B
        JMP     .letter
.dot:   MVI     A,'.'
        CALL    printCharacter
        DCR     B
        JNZ     .dot
        MVI     A,' '
        JMP     printCharacter
