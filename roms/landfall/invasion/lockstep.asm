; A march in step. The edition's StepFrames gives in A the frames from one step to the next, and keeps BC and HL.
;
; Redrawing everyone takes three frames: every third column in each. That spreads the work along the screen, and
; so between the passes.

DRAWING_FRAMES  EQU     3
FEW_ALIENS      EQU     3               ; so few are drawn in one frame

        VARIABLES
StepAge:        DS      1               ; frames since the step began

        CODE
PlanMarch:
        CALL    TimeStep
        LXI     H,Crowded
        MVI     M,0
        LDA     StepAge
        CPI     DRAWING_FRAMES
        RNC
        LDA     AliensLeft
        CPI     COLUMNS+1               ; the fastest march leaves no frame between steps, but has only one row
        RC
        INR     M
        RET

TimeStep:
        LXI     H,StepAge
        CALL    StepFrames
        INR     M
        DCR     A
        CMP     M
        RNC
        DCR     M
        LDA     Fighting
        ORA     A
        RZ
        MVI     M,0
        JMP     BeginStep

March:
        LXI     B,1*256+0               ; every column, from the first
        LDA     AliensLeft
        CPI     FEW_ALIENS+1
        JC      .start
        LDA     StepAge
        CPI     DRAWING_FRAMES
        RNC
        MVI     B,DRAWING_FRAMES
        MOV     C,A
.start: CALL    ColumnPosition
        MOV     A,B
        ADD     A                       ; times ALIEN_PITCH
        ADD     A
        ADD     A
        ADD     A
        MOV     L,A
.column:
        MOV     A,H
        SUB     D
        CMP     E
        CC      MoveColumn
        MOV     A,H
        ADD     L
        MOV     H,A
        MOV     A,C
        ADD     B
        MOV     C,A
        CPI     COLUMNS
        JC      .column
        RET

; Keeps BC, DE and HL.
MoveColumn:
        PUSH    B
        PUSH    D
        PUSH    H
        MVI     B,0FFH
        CALL    MoveAliens
        POP     H
        POP     D
        POP     B
        RET
