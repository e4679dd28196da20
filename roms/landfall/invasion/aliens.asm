; Drawing the formation, and what becomes of its aliens.

; AlienArt holds the three kinds, each in two poses, each in a cell with a stride of blank columns on either side.
ALIEN_CELL      EQU     16
KIND_BYTES      EQU     2*ALIEN_CELL

        VARIABLES
Landed:         DS      1

        CODE
; Gives the kind of row B in A: 0 is small, 1 medium and 2 large.
AlienKind:
        MOV     A,B
        INR     A
        ORA     A
        RAR
        RET

; Gives in A how many columns of its box an alien of row B leaves empty on each side.
AlienMargin:
        CALL    AlienKind
        CMA
        ADI     3
        RET

; Gives in DE the picture of row B, in the formation's pose. Keeps BC and HL.
AlienPicture:
        PUSH    H
        LXI     H,AlienArt+STRIDE
        CALL    AlienKind
        RRC                             ; times KIND_BYTES
        RRC
        RRC
        CALL    AddToHL
        LDA     Pose
        ANI     ALIEN_CELL
        CALL    AddToHL
        XCHG
        POP     H
        RET

ShowAliens:
        MVI     C,0
.column:
        MVI     B,0
.row:   CALL    IsAlive
        CNZ     ShowAlien
        INR     B
        MOV     A,B
        CPI     ROWS
        JC      .row
        INR     C
        MOV     A,C
        CPI     COLUMNS
        JC      .column
        RET

; Keeps BC.
ShowAlien:
        PUSH    B
        CALL    AlienPosition
        CALL    ClaimBeam               ; twice, as it is more than one claim's work
        CALL    ClaimBeam
        CALL    AlienPicture
        MVI     B,ALIEN_WIDTH
        CALL    PutSprite
        CALL    TrampleBunker
        POP     B
        RET

; Moves those aliens of column C whose bits are in B, if they are waiting.
MoveAliens:
        CALL    ColumnPosition
        XCHG
        LXI     H,Unmoved
        MOV     A,C
        CALL    AddToHL
        MOV     A,M
        ANA     B
        RZ
        MOV     C,A
        XRA     M
        MOV     M,A
        XCHG
        PUSH    B
        PUSH    H
        CALL    DrawColumn
        POP     H
        POP     B
        LDA     FormationY
        CPI     BUNKER_Y+BUNKER_HEIGHT+(ROWS-1)*ALIEN_PITCH
        RNC
.row:   MOV     A,C                     ; some are low enough to touch things
        ORA     A
        RZ
        RAR
        MOV     C,A
        JNC     .next
        MOV     A,L
        CPI     BUNKER_Y+BUNKER_HEIGHT
        CC      TouchDown
.next:  MOV     A,L
        SUI     ALIEN_PITCH
        MOV     L,A
        JMP     .row

; Redraws the rows whose bits are in C, of the column whose top is at position HL.
; A formation in step does this 55 times in three frames, so it works on addresses and counts its cycles.
DrawColumn:
        LXI     D,AlienArt+STRIDE
        LDA     Pose
        ORA     A
        JZ      .posed
        LXI     D,AlienArt+STRIDE+ALIEN_CELL
.posed: LDA     StepX
        CPI     STRIDE
        JNZ     .start
        REPT    STRIDE                  ; going right, the blank columns that rub out its trail come first
        DCX     D
        DCR     H
        ENDM
.start: CALL    ScreenAddress
        MVI     B,KIND_BYTES/2          ; rounds down to the kind's offset: 0, 1, 1, 2, 2 kinds
.row:   MOV     A,C
        ORA     A
        RZ
        RAR
        MOV     C,A
        CC      DrawAlien
        DCX     H
        DCX     H
        MOV     A,B
        ADI     KIND_BYTES/2
        MOV     B,A
        JMP     .row

; Keeps BC, DE and HL.
DrawAlien:
        PUSH    B
        PUSH    D
        PUSH    H
        MOV     A,B
        ANI     -KIND_BYTES
        ADD     E
        MOV     E,A
        ADC     D
        SUB     E
        MOV     D,A
        LDA     StepY
        ORA     A
        JNZ     .drop
        LXI     B,COLUMN_BYTES
        CALL    CopyEnd-4*(ALIEN_WIDTH+STRIDE)
.done:  POP     H
        POP     D
        POP     B
        RET
.drop:  LXI     B,COLUMN_BYTES-1        ; it was in the byte above
        REPT    ALIEN_WIDTH
        LDAX    D
        MOV     M,A
        INX     D
        INR     L
        MOV     M,B                     ; 0
        DAD     B
        ENDM
        JMP     .done

; An alien has arrived at position HL. Keeps BC and HL.
TouchDown:
        PUSH    B
        PUSH    H
        MOV     A,L
        CPI     LANDING_Y+1
        CC      Land
        POP     H
        CALL    TrampleBunker
        POP     B
        RET

Land:
        MVI     A,1
        STA     Landed
        LDA     CannonAlive
        ORA     A
        JNZ     DestroyCannon
        RET

; Alien BC, at position HL, has been shot. Its explosion takes its place on the screen.
KillAlien:
        PUSH    B
        LXI     D,AlienBurst
        CALL    Explode
        POP     B
        CALL    RemoveAlien
        LXI     H,RowPoints
        MOV     A,B
        CALL    LookUpWord
        CALL    AddScore
        LXI     B,HIT_SOUND
        CALL    PlaySound
        LDA     AliensLeft
        ORA     A
        RNZ
        STA     Fighting
        RET

RowPoints:
        DW      SMALL_POINTS,MEDIUM_POINTS,MEDIUM_POINTS,LARGE_POINTS,LARGE_POINTS
