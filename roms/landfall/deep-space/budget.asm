; Keeps a frame's work within the frame.
;
; The board has no clock to read, so everything reports its load, in units of 256 cycles: a frame has 131.
; The ship, shots and bombs always move. Anything else asks first, and waits a frame if there is no room.

FRAME_LIMIT     EQU     112             ; the rest is for the chores, and for a next frame that is busier than this
SIDE_LIMIT      EQU     58              ; of the 67 before the beam reaches BEAM_X, or the 64 after
IDLE_SIDE_LOAD  EQU     5               ; looking through empty slots
SCORE_LOAD      EQU     4
IDLE_RULES_LOAD EQU     12

        VARIABLES
RulesLoad:      DS      1
LastRightLoad:  DS      1               ; the right pass that this frame began with

        CODE
; Adds LOAD to one of the loads. Keeps BC, DE and HL.
CHARGE  MACRO   ACCOUNT,LOAD
        LDA     ACCOUNT
        ADI     LOAD
        STA     ACCOUNT
        ENDM

OpenBudget:
        LDA     RightLoad
        STA     LastRightLoad
        MVI     A,IDLE_SIDE_LOAD
        STA     RightLoad
        MVI     A,IDLE_SIDE_LOAD+SCORE_LOAD
        STA     LeftLoad
        MVI     A,IDLE_RULES_LOAD
        STA     RulesLoad
        RET

; Charges load B to the side that x = A is on, and gives that side in A. Keeps BC, DE and HL.
ChargeSide:
        CPI     BEAM_X
        JC      .left
        LDA     RightLoad
        ADD     B
        STA     RightLoad
        MVI     A,RIGHT_SIDE
        RET
.left:  LDA     LeftLoad
        ADD     B
        STA     LeftLoad
        MVI     A,LEFT_SIDE
        RET

; Asks for load B of painting that ends near x = A, and load C of rules. Sets carry, and charges C, if there is room.
; Keeps DE and HL.
AskForRoom:
        PUSH    D
        MOV     E,A
        LDA     LeftLoad
        MOV     D,A
        MOV     A,E
        CPI     BEAM_X
        LDA     RightLoad
        MOV     E,A
        JC      .left
        ADD     B
        MOV     E,A
        JMP     .side
.left:  MOV     A,D
        ADD     B
        MOV     D,A
.side:  CPI     SIDE_LIMIT
        JNC     .answer
        LDA     LastRightLoad           ; this frame paid for that right pass, and the next will pay for this one
        CMP     E
        JNC     .total
        MOV     A,E
.total: ADD     D
        MOV     D,A
        LDA     RulesLoad
        ADD     C
        MOV     E,A
        ADD     D
        CPI     FRAME_LIMIT
        JNC     .answer
        MOV     A,E
        STA     RulesLoad
.answer:
        POP     D
        RET

; The same for painting that may fall on either side.
AskAnywhere:
        PUSH    H
        LDA     LeftLoad
        LXI     H,RightLoad
        CMP     M
        SBB     A                       ; 0 if the left is the busier, and otherwise far right
        POP     H
        JMP     AskForRoom
