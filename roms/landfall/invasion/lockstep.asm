; A march in step. The edition's StepFrames gives in A the frames from one step to the next, and keeps BC and HL.
;
; Redrawing everyone takes three frames: every third column in each. That spreads the work along the screen, and
; so between the passes.

DRAWING_FRAMES  EQU     3
FEW_ALIENS      EQU     3               ; so few are drawn in one frame
CROWD           EQU     8               ; so many leave no time for big jobs; their steps must have frames between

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
        CPI     CROWD
        RC
        INR     M
        RET

; Begins a step when one is due.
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
        LDA     AliensLeft
        CPI     FEW_ALIENS+1
        JC      MarchFew
        LDA     StepAge
        CPI     DRAWING_FRAMES
        RNC
        MOV     C,A
        CALL    ColumnPosition
.column:
        MOV     A,H
        SUB     D
        CMP     E
        CC      MoveColumn
        MOV     A,H
        ADI     DRAWING_FRAMES*ALIEN_PITCH
        MOV     H,A
        MOV     A,C
        ADI     DRAWING_FRAMES
        MOV     C,A
        CPI     COLUMNS
        JC      .column
        RET

MarchFew:
        LXI     H,Unmoved+COLUMNS-1
        MVI     C,COLUMNS-1
.column:
        MOV     A,M
        ORA     A
        JZ      .next
        CALL    InBand
        CC      MoveColumn
.next:  DCX     H
        DCR     C
        JP      .column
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
