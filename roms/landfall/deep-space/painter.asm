; Keeps the game's rules apart from the beam.
;
; The rules run once a frame and never touch the screen: they Plot, which adds a job to the list for the left or the
; right of it. The left list is painted once the beam has gone by, and the right before the beam gets there, so the
; next sweep shows the whole frame.

BEAM_X          EQU     96              ; where the beam is when the left pass begins
LEFT_SIDE       EQU     1
RIGHT_SIDE      EQU     2
JOB_BYTES       EQU     4               ; a position and a picture
MOST_JOBS       EQU     20              ; more than the budget pays for

        VARIABLES
LeftLoad:       DS      1
LeftJobs:       DS      1+MOST_JOBS*JOB_BYTES   ; how many, then the jobs
RightLoad:      DS      1
RightJobs:      DS      1+MOST_JOBS*JOB_BYTES
LateLoad:       DS      1
LateJobs:       DS      1+JOB_BYTES     ; for the end of the right pass: the boss, who would make the rest late
Side:           DS      2               ; one of those loads

        CODE
; Calls ROUTINE with HL at each of COUNT slots whose first byte, in A, passes TEST with CONDITION. It is unrolled, as
; most slots are empty most of the time.
EACH_SLOT MACRO FIRST,COUNT,BYTES,TEST,CONDITION,ROUTINE
SLOT_NUMBER     SET     0
        REPT    COUNT
        LXI     H,FIRST+SLOT_NUMBER*(BYTES)
        MOV     A,M
        TEST
        C&CONDITION ROUTINE
SLOT_NUMBER     SET     SLOT_NUMBER+1
        ENDM
        ENDM

; Sends what is plotted next to the side for a thing that reaches as far right as x = A. One thing is taken off and put
; on in the same pass, so that it does not blink where the picture is taken in one go, as emulators do.
; Sets carry for the left. Keeps BC and DE.
ChooseSide:
        CPI     BEAM_X
        LXI     H,LeftLoad
        JC      .chosen
        LXI     H,RightLoad
.chosen:
        SHLD    Side
        RET

; Chooses a side for picture DE at spot HL, and plots it. Keeps BC, DE and HL.
PlotAlone:
        PUSH    H
        LDAX    D
        ORA     A
        RAR
        ADD     H
        CALL    ChooseSide
        POP     H
; Has picture DE XORed onto spot HL in this frame. Keeps BC, DE and HL.
Plot:
        PUSH    B
        INX     D
        LDAX    D
        MOV     C,A
        DCX     D
        MOV     A,L
        ANI     7
        LDAX    D
        RAR
        MOV     B,A
        JZ      .add
        ADI     3                       ; going through the shifter costs more
        MOV     C,A
.add:   MOV     A,H
        SUB     B
        PUSH    H
        MOV     H,A
        CALL    AddJob
        POP     H
        POP     B
        RET

; Adds job DE at position HL, with load C. Keeps DE.
AddJob:
        PUSH    H
        LHLD    Side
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
        RET

; Paints the frame. Afterwards the screen shows just what the variables say.
ShowFrame:
        CALL    PaintLeft
PaintRight:
        CALL    NextPass
        LXI     H,RightJobs
        MVI     B,RIGHT_SIDE
        CALL    PaintSide
        LXI     H,LateJobs
        CALL    PaintJobs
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
