; A march in step. The edition's StepFrames gives in A the frames from one step to the next, and keeps BC and HL.
;
; Redrawing everyone takes three frames: every third column in each. That spreads the work along the screen, so
; the beam is still far off when the last column's turn comes.

DRAWING_FRAMES  EQU     3
FEW_ALIENS      EQU     3               ; so few are drawn in one frame

        VARIABLES
StepAge:        DS      1               ; frames since the step began

        CODE
PlanMarch:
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
        JC      .column
        LDA     StepAge
        CPI     DRAWING_FRAMES
        RNC
        MVI     B,DRAWING_FRAMES
        MOV     C,A
.column:
        PUSH    B
        MVI     B,0FFH
        CALL    MoveAliens
        POP     B
        MOV     A,C
        ADD     B
        MOV     C,A
        CPI     COLUMNS
        JC      .column
        RET
