; Power-on and the two interrupts, which only note where the beam is.

        ORG     0
Reset:
        LXI     SP,STACK_TOP
        JMP     Boot

        ORG     8                       ; RST 1: the beam is at column 96
MidScreen:
        PUSH    PSW
        MVI     A,LEFT_PASS
        JMP     NoteBeam

        ORG     10H                     ; RST 2: the beam has left the screen
EndOfScreen:
        PUSH    PSW
        MVI     A,RIGHT_PASS
NoteBeam:
        STA     SafePass
        POP     PSW
        EI
        RET

Boot:
        LXI     H,WORK_RAM
        LXI     B,STACK_LIMIT-WORK_RAM
        CALL    ClearBytes
        OUT     SHIFT_DATA              ; whoever uses the shifter finds 0 in it, and leaves 0
        EI
        JMP     Attract
