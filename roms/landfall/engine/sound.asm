; The board has ten sound circuits, five on each port. Each gets a timer that holds its bit on.

; A sound is its circuit * 256 + how many frames it lasts, up to 127.
SAUCER_SOUND    EQU     0*256+2
SHOT_SOUND      EQU     1*256+18
DEATH_SOUND     EQU     2*256+60
HIT_SOUND       EQU     3*256+12
BONUS_SOUND     EQU     4*256+54
BEAT_SOUND      EQU     5*256+4         ; the first of four notes
SAUCER_HIT_SOUND EQU    9*256+60

RESTART_BIT     EQU     80H             ; in a timer: stay off for a frame, as circuits start on a rising edge

        VARIABLES
SoundTimers:    DS      10

        CODE
; Starts sound BC, afresh if it is playing. Keeps DE and HL.
PlaySound:
        MVI     A,RESTART_BIT
        JMP     SetSoundTimer

; Keeps sound BC going without a break. Keeps DE and HL.
HoldSound:
        XRA     A
SetSoundTimer:
        PUSH    H
        PUSH    PSW
        LXI     H,SoundTimers
        MOV     A,B
        CALL    AddToHL
        POP     PSW
        INR     M
        DCR     M
        JNZ     .set
        XRA     A
.set:   ORA     C
        MOV     M,A
        POP     H
        RET

UpdateSound:
        LXI     H,SoundTimers+9
        CALL    TickTimers
        LDA     PlayerNumber
        ANI     FLIP_BIT
        ORA     B
        OUT     SOUND_PORT_2
        CALL    TickTimers
        LDA     Playing                 ; the attract mode is silent
        ANI     AMPLIFIER_BIT
        ORA     B
        OUT     SOUND_PORT_1
        RET

; Counts down five timers from HL backwards, and gives their port's bits in B.
TickTimers:
        LXI     B,5
.timer: MOV     A,M
        ORA     A
        JZ      .shift
        ANI     RESTART_BIT-1
        CMP     M
        MOV     M,A
        CMC                             ; carry unless it was restarting
        JNC     .shift
        DCR     M
.shift: MOV     A,B
        RAL
        MOV     B,A
        DCX     H
        DCR     C
        JNZ     .timer
        RET
