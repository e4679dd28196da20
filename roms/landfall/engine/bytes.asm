; Small jobs on memory.

; Adds A to HL. Keeps BC and DE.
AddToHL:
        ADD     L
        MOV     L,A
        RNC
        INR     H
        RET

; Loads DE with word number A of the table at HL. Keeps BC.
LookUpWord:
        ADD     A
        CALL    AddToHL
        MOV     E,M
        INX     H
        MOV     D,M
        RET

; Clears BC bytes at HL, and A. Keeps DE.
ClearBytes:
        MVI     M,0
        INX     H
        DCX     B
        MOV     A,B
        ORA     C
        JNZ     ClearBytes
        RET

; Finds the first of B slots at HL, each DE bytes long, that begins with 0. Sets Z if there is one. Keeps C and DE.
FindFreeSlot:
        MOV     A,M
        ORA     A
        RZ
        DAD     D
        DCR     B
        JNZ     FindFreeSlot
        ORA     A
        RET
