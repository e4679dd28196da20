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
        CALL    ColumnPosition
        CALL    ClaimBeam               ; looking through a column takes time, even if it is empty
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

; Sets carry if column C is in the band that starts at x = D and is E wide. Keeps BC, DE and HL.
InBand:
        PUSH    H
        CALL    ColumnPosition
        MOV     A,H
        POP     H
        SUB     D
        CMP     E
        RET

; Moves those aliens of column C whose bits are in B, if they are waiting.
MoveAliens:
        LXI     H,Unmoved
        MOV     A,C
        CALL    AddToHL
        MOV     A,M
        ANA     B
        RZ
        MOV     B,A
        XRA     M
        MOV     M,A
        CALL    ColumnPosition
        MOV     C,B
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
        MOV     A,C
        LXI     B,COLUMN_BYTES          ; which is KIND_BYTES too
        IRP     LAST_OF_ITS_KIND,<1,0,1,0,0>
        RAR
        CC      DrawAlien
        DCX     H
        DCX     H
        IF      LAST_OF_ITS_KIND
        XCHG
        DAD     B
        XCHG
        ENDIF
        ENDM
        RET

; Copies picture DE to address HL, with BC = COLUMN_BYTES. Keeps every register.
DrawAlien:
        PUSH    PSW
        PUSH    D
        PUSH    H
        LDA     StepY
        ORA     A
        JNZ     .drop
        CALL    CopyEnd-4*(ALIEN_WIDTH+STRIDE)
.done:  POP     H
        POP     D
        POP     PSW
        RET
.drop:  DCX     B
        REPT    ALIEN_WIDTH
        LDAX    D
        MOV     M,A
        INX     D
        INR     L
        MOV     M,B                     ; clears the byte above, where it was
        DAD     B
        ENDM
        INX     B
        JMP     .done

; An alien has arrived at position HL. Keeps BC and HL.
TouchDown:
        PUSH    B
        PUSH    H
        MOV     A,L
        CPI     LANDING_Y+1
        CC      Land
        POP     H
        PUSH    H
        MVI     B,ALIEN_WIDTH
        LDA     StepX
        ORA     A
        JZ      .touch
        MVI     B,STRIDE                ; after a step sideways, only its leading columns are on new ground
        JM      .touch
        MOV     A,H
        ADI     ALIEN_WIDTH-STRIDE
        MOV     H,A
.touch: CALL    TrampleBunker
        POP     H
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
