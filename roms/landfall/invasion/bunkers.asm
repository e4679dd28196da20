; The four bunkers. Each player has a copy of their pixels, which decides every hit: other things cross them on the
; screen. The edition supplies BunkerArt, and DamageBunker for a hit on the pixel at HL (A is not 0 for a bolt).

BUNKER_COUNT    EQU     4
BUNKER_X        EQU     28
BUNKER_WIDTH    EQU     24
BUNKER_HEIGHT   EQU     16
BUNKER_PITCH    EQU     2*BUNKER_WIDTH  ; on the screen in pixels, and in Bunkers in bytes

        PLAYER_VARIABLES
Bunkers:        DS      2*BUNKER_COUNT*BUNKER_WIDTH     ; a word for each column

        VARIABLES
OverlapY:       DS      1               ; the position of the first column that Overlap found
OverlapX:       DS      1

        CODE
NewBunkers:
        CALL    NextFrame
        LXI     H,Bunkers
        MVI     C,BUNKER_COUNT
.bunker:
        LXI     D,BunkerArt
        MVI     B,2*BUNKER_WIDTH
.byte:  LDAX    D
        MOV     M,A
        INX     D
        INX     H
        DCR     B
        JNZ     .byte
        DCR     C
        JNZ     .bunker
        JMP     NextFrame

ShowBunkers:
        LXI     H,BUNKER_X*256+BUNKER_Y
        MVI     B,4
.slice: CALL    ClaimBeam
        CALL    MendBunker
        MOV     A,H
        ADD     B
        MOV     H,A
        CPI     SCREEN_WIDTH-BUNKER_X
        JC      .slice
        RET

; Sets carry if the box of sprite DE, B columns wide, at position HL, overlaps a bunker's.
; Then B columns do: the first is at DE in the sprite and at HL in Bunkers.
Overlap:
        MOV     A,L
        SUI     BUNKER_Y-7
        CPI     BUNKER_HEIGHT+7
        RNC
        MOV     A,H                     ; find the bunker at or before the last column
        ADD     B
        SUI     BUNKER_X+1
        CPI     BUNKER_COUNT*BUNKER_PITCH
        RNC
        CALL    WhichBunker
        INR     A
        SUB     B                       ; the first column, counted from that bunker's left side
        JP      .right
.left:  INX     D
        INR     H
        DCR     B
        INR     A
        JNZ     .left
.right: CPI     BUNKER_WIDTH
        RNC
        SHLD    OverlapY
        MOV     L,A
        MVI     A,BUNKER_WIDTH
        SUB     L
        CMP     B
        JNC     .found
        MOV     B,A
.found: MOV     A,L
        ADD     A
        ADD     C
        LXI     H,Bunkers
        CALL    AddToHL
        LDA     OverlapY
        OUT     SHIFT_AMOUNT
        STC
        RET

; A = x - BUNKER_X. Gives in C where its bunker starts in Bunkers, and in A the x from that bunker's left side.
; Keeps B, DE and HL.
WhichBunker:
        MOV     C,A
.find:  SUI     BUNKER_PITCH
        JNC     .find
        ADI     BUNKER_PITCH
        PUSH    PSW
        CMA
        INR     A
        ADD     C
        MOV     C,A
        POP     PSW
        RET

; After Overlap: gives in DE the sprite's column at DE, lined up with a bunker's word. Keeps BC and HL.
LineUp:
        LDAX    D
        OUT     SHIFT_DATA
        IN      SHIFT_RESULT
        MOV     E,A
        XRA     A
        OUT     SHIFT_DATA
        IN      SHIFT_RESULT
        MOV     D,A
        LDA     OverlapY
        CPI     BUNKER_Y
        JC      .below
        CPI     BUNKER_Y+8
        RC
        MOV     D,E
        MVI     E,0
        RET
.below: MOV     E,D
        MVI     D,0
        RET

; Sets carry if a pixel of sprite DE, B columns wide, at position HL, lies on one of a bunker.
; Then H is the x of such a column and DE its pixels that meet. Otherwise it keeps B, DE and HL. Keeps C.
Strike:
        PUSH    H
        PUSH    D
        PUSH    B
        CALL    Overlap
        JNC     .miss
        LDA     OverlapX
        MOV     C,A
.column:
        PUSH    D
        CALL    LineUp
        MOV     A,E
        ANA     M
        MOV     E,A
        INX     H
        MOV     A,D
        ANA     M
        MOV     D,A
        INX     H
        ORA     E
        JNZ     .hit
        POP     D
        INX     D
        INR     C
        DCR     B
        JNZ     .column
.miss:  POP     B
        POP     D
        POP     H
        RET
.hit:   MOV     H,C
        POP     B                       ; the column's address
        POP     B
        POP     PSW
        POP     PSW
        STC
        RET

; As Strike, but gives the position of the lowest pixel that meets in HL.
StrikeFromBelow:
        CALL    Strike
        RNC
        MVI     L,BUNKER_Y-1
.up:    INR     L
        MOV     A,D
        RAR
        MOV     D,A
        MOV     A,E
        RAR
        MOV     E,A
        JNC     .up
        RET

; The same for the highest.
StrikeFromAbove:
        CALL    Strike
        RNC
        MVI     L,BUNKER_Y+BUNKER_HEIGHT
        XCHG
.down:  DCR     E
        DAD     H
        JNC     .down
        XCHG
        RET

; Takes the pixels of sprite DE, B columns wide, at position HL, out of the bunkers.
CarveBunker:
        CALL    EraseSprite
        CALL    Overlap
        RNC
.column:
        PUSH    D
        CALL    LineUp
        MOV     A,E
        CMA
        ANA     M
        MOV     M,A
        INX     H
        MOV     A,D
        CMA
        ANA     M
        MOV     M,A
        INX     H
        POP     D
        INX     D
        DCR     B
        JNZ     .column
        RET

; Forgets what lay under B columns of an alien that has been put at position HL.
TrampleBunker:
        CALL    Overlap
        RNC
        CPI     BUNKER_Y                ; Overlap left y in A
        JZ      .column
        INX     H
.column:
        MVI     M,0
        INX     H
        INX     H
        DCR     B
        JNZ     .column
        RET

; Puts back on the screen what of a bunker a sprite B columns wide, at position HL, may have hidden. Keeps BC and HL.
MendBunker:
        PUSH    B
        PUSH    H
        CALL    Overlap
        JNC     .done
        XCHG
        LHLD    OverlapY
        MVI     L,BUNKER_Y
        CALL    ScreenAddress
.column:
        LDAX    D
        LIGHTEN
        INX     D
        INX     H
        LDAX    D
        LIGHTEN
        INX     D
        MVI     A,COLUMN_BYTES-1
        CALL    AddToHL
        DCR     B
        JNZ     .column
.done:  POP     H
        POP     B
        RET
