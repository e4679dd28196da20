; A program for CP/M: it prints a line and ends.

BDOS    EQU     5                       ; call this with a function's number in C
PRINT   EQU     9                       ; prints from the address in DE up to a $

        ORG     100H

start:  LXI     D,greeting
        MVI     C,PRINT
        CALL    BDOS
        JMP     0

greeting:
        DB      'Hello from the 8080.', 13, 10, '$'
