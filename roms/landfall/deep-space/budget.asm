; Keeps a frame's work within the frame.
;
; The board has no clock to read, so each piece of work is charged its load, in units of 256 cycles, as profiled.
; A frame has 131: the right pass of the frame before, then the rules, then the left pass.
; The ship and the bombs move without asking. Anything else asks first, and waits a frame if there is no room.

FRAME_LIMIT     EQU     107             ; the rest is for work that turns out longer than was asked for
SIDE_LIMIT      EQU     59              ; of the 67 before the beam reaches BEAM_X, or the 64 after
NEXT_FRAME_LIMIT EQU    100             ; the next frame also has its shots, and may be busier than this one
MID_SCREEN_LOAD EQU     69              ; 67, and work that is charged before it is done

IDLE_RULES_LOAD EQU     10              ; with the ship's
IDLE_RIGHT_LOAD EQU     7
IDLE_LEFT_LOAD  EQU     10
SCORE_LOAD      EQU     6

        VARIABLES
Elapsed:        DS      1               ; in the last right pass and in the rules so far
LastRightLoad:  DS      1
RightLimit:     DS      1               ; what the beam allows, and the next frame can afford, for this one's right pass
WorkingLimit:   DS      1               ; that, when the bombs last moved

        CODE
; Adds LOAD to one of the loads. Keeps BC, DE and HL.
CHARGE  MACRO   ACCOUNT,LOAD
        LDA     ACCOUNT
        ADI     LOAD
        STA     ACCOUNT
        ENDM

OpenBudget:
        LXI     H,RightLoad
        MOV     A,M
        MVI     M,IDLE_RIGHT_LOAD
        STA     LastRightLoad
        ADI     IDLE_RULES_LOAD
        STA     Elapsed
        MVI     A,SIDE_LIMIT
        STA     RightLimit
        LXI     H,LeftLoad
        MVI     M,IDLE_LEFT_LOAD
        LDA     ScoreChanged
        ORA     A
        RZ
        MVI     M,IDLE_LEFT_LOAD+SCORE_LOAD
        RET

; Runs once what cannot wait has been charged. This frame's right pass must leave the next frame room for as much.
LimitRightPass:
        LDA     BombRest                ; as a rest ends, the last frame with bombs is a better guide than this one
        CPI     WORK_FRAMES
        LDA     WorkingLimit
        JZ      .limit
        LDA     LastRightLoad
        ADI     NEXT_FRAME_LIMIT
        LXI     H,Elapsed
        SUB     M
        LXI     H,LeftLoad
        SUB     M
        JNC     .room
        XRA     A
.room:  CPI     SIDE_LIMIT
        JC      .limit
        MVI     A,SIDE_LIMIT
.limit: STA     RightLimit
        MOV     B,A
        LDA     BombRest
        CPI     WORK_FRAMES
        RNC
        MOV     A,B
        STA     WorkingLimit
        RET

; Asks for load B of painting for a thing that reaches as far right as x = A, and load C of rules.
; If there is room, it sets carry, charges C and chooses the side. Keeps DE.
AskForRoom:
        CALL    ChooseSide
        MOV     A,M
        JC      .left
        ADD     B
        LXI     H,RightLimit
        CMP     M
        RNC
        LDA     LeftLoad
        JMP     AskForTime.total
.left:  ADD     B
        CPI     SIDE_LIMIT
        RNC
        JMP     AskForTime.total

; The same for painting that may fall on either side, which the caller must then choose.
AskAnywhere:
        LDA     RightLoad
        ADD     B
        LXI     H,RightLimit
        CMP     M
        RNC
        XRA     A
        JMP     AskForRoom

; Asks for load C of rules, which may lead to B more, and charges C if there is room. Keeps DE.
AskForTime:
        LDA     LeftLoad
        ADD     B
.total: MOV     B,A
        LDA     Elapsed                 ; the interrupt at mid-screen shows if the estimate is ahead or behind
        CPI     MID_SCREEN_LOAD
        SBB     A
        LXI     H,SafePass
        XRA     M
        LXI     H,Elapsed
        JNZ     .sum
        MVI     M,MID_SCREEN_LOAD
.sum:   MOV     A,B
        ADD     C
        ADD     M
        CPI     FRAME_LIMIT
        RNC
        MOV     A,M
        ADD     C
        MOV     M,A
        STC
        RET
