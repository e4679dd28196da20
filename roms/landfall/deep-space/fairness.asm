; Sees that nothing waits long for room. The actor that has waited longest asks first in the next frame. If that is
; not enough, because the bombs alone leave too little, they all miss one step.

LONG_WAIT       EQU     3               ; frames of waiting, before the bombs rest
REST_FRAMES     EQU     2               ; one for each half of the bombs
WORK_FRAMES     EQU     2               ; at least, before they rest again

        VARIABLES
LongestWait:    DS      1               ; of the actors that the last frame put off, or 0
LongestWaiter:  DS      2               ; its slot
BossLate:       DS      1               ; frames for which its step has been put off
BombRest:       DS      1               ; counts down through REST_FRAMES and then WORK_FRAMES

        CODE
; Counts a frame of waiting for the actor at HL. Keeps BC and HL.
NoteWait:
        XCHG
        LXI     H,ActorLate-Actor
        DAD     D
        INR     M
        LDA     LongestWait
        CMP     M
        MOV     A,M
        XCHG
        RNC
        STA     LongestWait
        SHLD    LongestWaiter
        RET

RunLongestWaiter:
        LXI     H,LongestWait
        MOV     A,M
        ORA     A
        RZ
        MVI     M,0
        LHLD    LongestWaiter
        CALL    AskForTurn
        JC      TakeTurn
        CHARGE  Elapsed,REFUSAL_LOAD
        RET

; Runs once a frame, and sets carry if the bombs may move in it.
PaceBombs:
        LXI     H,BombRest
        MOV     A,M
        ORA     A
        JNZ     .count
        LDA     LongestWait
        CPI     LONG_WAIT
        JNC     .rest
        LDA     BossLate
        CPI     LONG_WAIT
        RC
.rest:  MVI     M,REST_FRAMES+WORK_FRAMES
.count: DCR     M
        MOV     A,M
        CPI     WORK_FRAMES
        RET
