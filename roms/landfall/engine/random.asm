; Random numbers.

        VARIABLES
Seed:           DS      2

        CODE
; Gives a random byte in A: the top of a seed that becomes seed * 261 + 13849, and so visits every value.
; Keeps BC, DE and HL.
Random:
        PUSH    D
        PUSH    H
        LHLD    Seed
        MOV     D,H
        MOV     E,L
        DAD     H
        DAD     H
        DAD     D
        MOV     A,H
        ADD     E
        MOV     H,A
        LXI     D,13849
        DAD     D
        SHLD    Seed
        MOV     A,H
        POP     H
        POP     D
        RET

; Gives a random number below B in A. Keeps BC, DE and HL.
RandomBelow:
        PUSH    D
        PUSH    H
        CALL    Random
        MOV     H,A                     ; the top byte of H * B, by shifting and adding
        MVI     L,0
        MOV     D,L
        MOV     E,B
        MVI     A,8
.bit:   DAD     H
        JNC     .next
        DAD     D
.next:  DCR     A
        JNZ     .bit
        MOV     A,H
        POP     H
        POP     D
        RET
