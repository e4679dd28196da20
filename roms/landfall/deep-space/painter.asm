; Keeps the game's rules apart from the beam.
;
; The rules run once a frame and never touch the screen: they Plot, which adds a job to the list for the left or the
; right of it. The left list is painted once the beam has gone by, and the right before the beam gets there, so the
; next sweep shows the whole frame.

BEAM_X          EQU     96              ; where the beam is when the left pass begins
LEFT_SIDE       EQU     1
RIGHT_SIDE      EQU     2
JOB_BYTES       EQU     4               ; a position and a picture
MOST_JOBS       EQU     16              ; more than the budget pays for

        VARIABLES
LeftLoad:       DS      1
LeftJobs:       DS      1+MOST_JOBS*JOB_BYTES   ; how many, then the jobs
RightLoad:      DS      1
RightJobs:      DS      1+MOST_JOBS*JOB_BYTES

        CODE
; Has picture DE XORed onto spot HL in this frame. Keeps BC, DE and HL.
Plot:
        PUSH    B
        INX     D
        LDAX    D
        MOV     C,A
        DCX     D
        LDAX    D
        MOV     B,A
        MOV     A,L
        ANI     7
        JZ      .add
        MOV     A,B                     ; going through the shifter costs more
        RAR
        ADI     3
        MOV     C,A
.add:   CALL    AddJob
        POP     B
        RET

; Adds job DE at spot HL, B columns wide and with load C, to its side's list. Keeps DE and HL.
AddJob:
        PUSH    H
        MOV     A,B
        ORA     A
        RAR
        CMA
        INR     A
        ADD     H
        MOV     H,A
        PUSH    H
        ADD     B
        CPI     BEAM_X+1
        LXI     H,LeftLoad
        JC      .charge
        LXI     H,RightLoad
.charge:
        MOV     A,M
        ADD     C
        MOV     M,A
        INX     H
        INR     M
        MOV     A,M
        ADD     A
        ADD     A
        MOV     C,A
        MVI     B,0
        DAD     B
        POP     B
        MOV     M,D
        DCX     H
        MOV     M,E
        DCX     H
        MOV     M,B
        DCX     H
        MOV     M,C
        POP     H
        RET

; Paints the frame. Afterwards the screen shows just what the variables say.
ShowFrame:
        CALL    PaintLeft
PaintRight:
        CALL    NextPass
        LXI     H,RightJobs
        MVI     B,RIGHT_SIDE
        CALL    PaintSide
        CALL    PaintPowerUps
        JMP     OpenBudget

PaintLeft:
        CALL    NextPass
        CALL    PaintScore
        LXI     H,LeftJobs
        MVI     B,LEFT_SIDE
; The jobs come first, since a wide picture on the right may begin well left of BEAM_X.
PaintSide:
        PUSH    B
        CALL    PaintJobs
        POP     B
        CALL    PaintBombs
        JMP     PaintShots

; Paints and empties the list at HL.
PaintJobs:
        MOV     A,M
        MVI     M,0
.job:   DCR     A
        RM
        PUSH    PSW
        INX     H
        MOV     C,M
        INX     H
        MOV     B,M
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        PUSH    H
        MOV     H,B
        MOV     L,C
        CALL    .paint
        POP     H
        POP     PSW
        JMP     .job
.paint: MOV     A,D                     ; pictures are in ROM; anything else is a distant saucer
        ANI     HIGH WORK_RAM
        JZ      XorPicture
        JMP     PaintDistant
