; Where the aliens are, and where they go next. The edition draws them, and sets STRIDE: the pixels in a step
; sideways, which may be 2 or 4.
;
; An alien is named by its row in B (0 is the top) and its column in C. A step moves the formation's position at
; once, and marks every alien as waiting: until it has been redrawn, it is still a step behind.

COLUMNS         EQU     11
ROWS            EQU     5
ALIEN_PITCH     EQU     16              ; both ways
ALIEN_WIDTH     EQU     12              ; of the widest; the others stand in the middle of the same box
DROP            EQU     8
BEAT_GAP        EQU     5               ; frames; any closer and the notes would run together

        PLAYER_VARIABLES
Alive:          DS      COLUMNS         ; bit 0 is the top row
Unmoved:        DS      COLUMNS         ; those still waiting to take this step
AliensLeft:     DS      1
FormationY:     DS      1               ; the position of the top left alien, alive or not
FormationX:     DS      1
StepY:          DS      1               ; what this step added to it
StepX:          DS      1
Heading:        DS      1               ; STRIDE or -STRIDE
Pose:           DS      1               ; 0 or 0FFH
Drops:          DS      1               ; so far in this wave

        VARIABLES
BeatNote:       DS      1
BeatFrame:      DS      1               ; FrameCount at the last note

        CODE
; Fills the formation, with its top left alien at position HL.
NewFormation:
        SHLD    FormationY
        LXI     H,Alive
        MVI     B,COLUMNS
.fill:  MVI     M,(1 SHL ROWS)-1
        INX     H
        DCR     B
        JNZ     .fill
        LXI     B,COLUMNS
        CALL    ClearBytes              ; Unmoved
        STA     Drops
        STA     StepY
        MVI     A,ROWS*COLUMNS
        STA     AliensLeft
        MVI     A,STRIDE
        STA     Heading
        RET

; Decides the next step: sideways or, at the edge, down and about. At least one alien must be alive.
BeginStep:
        LXI     D,Alive
        LXI     H,Unmoved
        MVI     B,COLUMNS
.mark:  LDAX    D
        MOV     M,A
        INX     D
        INX     H
        DCR     B
        JNZ     .mark
        LDA     Pose
        CMA
        STA     Pose
        CALL    AtEdge
        LDA     Heading
        MOV     H,A
        MVI     L,0
        JNC     .step
        CMA
        INR     A
        STA     Heading
        LXI     H,Drops
        INR     M
        LXI     H,LOW -DROP
.step:  SHLD    StepY
        XCHG
        LXI     H,FormationY
        MOV     A,M
        ADD     E
        MOV     M,A
        INX     H
        MOV     A,M
        ADD     D
        MOV     M,A

; Plays the next of the four notes.
Beat:
        LXI     H,BeatFrame
        LDA     FrameCount
        MOV     B,A
        SUB     M
        CPI     BEAT_GAP
        RC
        MOV     M,B
        LXI     H,BeatNote
        MOV     A,M
        INR     M
        ANI     3
        ADI     HIGH BEAT_SOUND
        MOV     B,A
        MVI     C,LOW BEAT_SOUND
        JMP     PlaySound

; Sets carry if the leading column of those that survive has reached the edge.
AtEdge:
        LDA     Heading
        ORA     A
        JM      .left
        LXI     H,Alive+COLUMNS
        MVI     C,COLUMNS
        XRA     A
.last:  DCX     H
        DCR     C
        ORA     M
        JZ      .last
        CALL    ColumnPosition
        MVI     A,RIGHT_EDGE-ALIEN_WIDTH-STRIDE
        CMP     H
        RET
.left:  LXI     H,Alive-1
        MVI     C,-1
        XRA     A
.first: INX     H
        INR     C
        ORA     M
        JZ      .first
        CALL    ColumnPosition
        MOV     A,H
        CPI     LEFT_EDGE+STRIDE
        RET

; Gives in HL the position that the top of column C has after this step. Keeps BC and DE.
ColumnPosition:
        LHLD    FormationY
        MOV     A,C
        ADD     A
        ADD     A
        ADD     A
        ADD     A
        ADD     H
        MOV     H,A
        RET

; Gives in HL the position that alien BC has on the screen now. Keeps BC and DE.
AlienPosition:
        LXI     H,Unmoved
        CALL    TestAlien
        PUSH    PSW
        CALL    ColumnPosition
        MOV     A,B
        ADD     A
        ADD     A
        ADD     A
        ADD     A
        CMA
        INR     A
        ADD     L
        MOV     L,A
        POP     PSW
        RZ
        PUSH    D
        XCHG
        LHLD    StepY
        MOV     A,E
        SUB     L
        MOV     L,A
        MOV     A,D
        SUB     H
        MOV     H,A
        POP     D
        RET

; Clears Z if alien BC is alive. Keeps BC and DE.
IsAlive:
        LXI     H,Alive
; Tests the bit of alien BC in the table at HL, and leaves that bit in A and its byte's address in HL.
TestAlien:
        MOV     A,C
        CALL    AddToHL
        PUSH    H
        LXI     H,RowBits
        MOV     A,B
        CALL    AddToHL
        MOV     A,M
        POP     H
        ANA     M
        RET

RowBits:
        DB      1,2,4,8,16

; Takes alien BC out of the formation. Keeps BC and DE.
RemoveAlien:
        LXI     H,AliensLeft
        DCR     M
        CALL    IsAlive
        XRA     M
        MOV     M,A
; Notes that alien BC has taken the step. Keeps BC and DE.
MarkMoved:
        LXI     H,Unmoved
        CALL    TestAlien
        XRA     M
        MOV     M,A
        RET

; Sets carry if column C has an alien, and gives the row of its lowest in B. Keeps C and DE.
LowestAlien:
        LXI     H,Alive
        MOV     A,C
        CALL    AddToHL
        MOV     A,M
; The same for the rows whose bits are in A. Keeps C, DE and HL.
LowestRow:
        MVI     B,-1
        ORA     A
        RZ
.row:   INR     B
        RAR
        ORA     A
        JNZ     .row
        STC
        RET

; Sets carry if the eight pixels from position HL upwards reach into an alien's box.
; Then BC is the alien, HL its position and A how far into the box they lie from the left.
AlienAt:
        XCHG
        LHLD    FormationY
        LDA     StepX                   ; slide the cells, to hold both the aliens that have moved and those that wait
        ADI     ALIEN_PITCH-ALIEN_WIDTH
        RRC
        ADD     D
        SUB     H
        CALL    .cell
        CPI     COLUMNS
        RNC
        MOV     C,A
        MOV     A,L
        ADI     8
        SUB     E
        CALL    .cell
        CPI     ROWS
        RNC
        MOV     B,A
        CALL    IsAlive
        RZ
        CALL    AlienPosition
        MOV     A,E
        ADI     7
        SUB     L
        CPI     15
        RNC
        MOV     A,D
        SUB     H
        CPI     ALIEN_WIDTH
        RET
.cell:  RRC                             ; divides by ALIEN_PITCH
        RRC
        RRC
        RRC
        ANI     0FH
        RET
