; The aliens' bombs.

; A bomb is three bytes: y (0 when the slot is free), x and its kind.
BOMB_BYTES      EQU     3
BOMB_WIDTH      EQU     3
BOLT            EQU     0
BLOB            EQU     1
UNDRAWN         EQU     80H             ; in its kind: it is not on the screen, and will not move until it has been
LEAST_BOMB_WAIT EQU     14

        VARIABLES
Bombs:          DS      MOST_BOMBS*BOMB_BYTES
ThisBomb:       DS      2               ; the address of the slot being worked on
BombTimer:      DS      1               ; frames until the next may fall

        CODE
; Has the lowest alien of a random column drop a bomb, when it is time.
DropBomb:
        LDA     Fighting
        ORA     A
        RZ
        LXI     H,BombTimer
        DCR     M
        RP
        INR     M
        LDA     StepY                   ; not while turning, or the formation could come down on its own bomb
        ORA     A
        RNZ
        CALL    AtEdge
        RC
        MVI     B,COLUMNS
        CALL    RandomBelow
        MOV     C,A
        CALL    LowestAlien
        RNC                             ; an empty column: try again next frame
        CALL    AlienPosition
        PUSH    H
        LXI     H,Bombs
        LXI     D,BOMB_BYTES
        MVI     B,MOST_BOMBS
        CALL    FindFreeSlot
        POP     D
        RNZ
        MOV     A,E
        SUI     8
        MOV     M,A
        INX     H
        MOV     A,D
        ADI     (ALIEN_WIDTH-BOMB_WIDTH+1)/2
        MOV     M,A
        INX     H
        CALL    Random
        RLC
        ANI     BLOB
        ORI     UNDRAWN
        MOV     M,A
        LDA     WaveY                   ; each wave starts lower, and waits less
        SUI     FIRST_WAVE_Y-BOMB_WAIT
        JNC     .wait
        XRA     A
.wait:  MOV     B,A
        CALL    RandomBelow
        ADI     LEAST_BOMB_WAIT
        STA     BombTimer
        RET

; They take turns, each moving on every other frame.
UpdateBombs:
        LXI     H,Bombs
        MVI     C,MOST_BOMBS
.slot:  MOV     A,M
        ORA     A
        JZ      .next
        LDA     FrameCount
        XRA     C
        RRC
        JC      .next
        SHLD    ThisBomb
        INX     H
        MOV     H,M
        CALL    InThisPass
        LHLD    ThisBomb
        JNZ     .next
        PUSH    B
        CALL    UpdateBomb
        POP     B
        LDA     Busy                    ; then there is no time for another
        ORA     A
        RNZ
        LHLD    ThisBomb
.next:  INX     H
        INX     H
        INX     H
        DCR     C
        JNZ     .slot
        RET

UpdateBomb:
        CALL    EraseBomb
        LDA     Fighting
        ORA     A
        JZ      FreeBomb
        LHLD    ThisBomb
        MOV     A,C
        ORA     A
        JM      .moved
        MVI     A,-BOLT_SPEED
        JZ      .fall
        MVI     A,-BLOB_SPEED
.fall:  ADD     M
        MOV     M,A
.moved: INX     H
        INX     H
        MOV     A,C
        ANI     LOW NOT UNDRAWN
        MOV     M,A
        CALL    LoadBomb
        CALL    BombEnds
        JNC     DrawSprite
        RET

FreeBomb:
        LHLD    ThisBomb
        MVI     M,0
        RET

; Gives its kind in C.
EraseBomb:
        CALL    LoadBomb
        MOV     A,C
        ORA     A
        JP      EraseSprite
        RET

; Gives the position of ThisBomb in HL, its sprite in DE, its width in B and its kind in C.
LoadBomb:
        LHLD    ThisBomb
        MOV     E,M
        INX     H
        MOV     D,M
        INX     H
        MOV     C,M
        LXI     H,BoltArt
        MOV     A,C
        RAR
        JNC     .pose
        LXI     H,BlobArt
.pose:  MVI     B,BOMB_WIDTH
        MOV     A,E                     ; it changes pose every eight pixels
        ANI     8
        XCHG
        RZ
        REPT    BOMB_WIDTH
        INX     D
        ENDM
        RET

; Deals with what the bomb of LoadBomb has hit, and sets carry; or keeps B, DE and HL.
BombEnds:
        MOV     A,L
        CPI     CANNON_Y+CANNON_HEIGHT
        JC      .low
        CALL    StrikeFromAbove
        RNC
        CALL    TakeBigJob
        JNZ     .lodge
        MOV     A,C
        XRI     BLOB                    ; not 0 for a bolt
        CALL    DamageBunker
        JMP     .spent
.lodge: LHLD    ThisBomb                ; out of sight in the bunker, until there is time for it
        INX     H
        INX     H
        MOV     A,M
        ORI     UNDRAWN
        MOV     M,A
        STC
        RET
.low:   LDA     CannonX
        SUB     H
        ADI     CANNON_WIDTH-1
        CPI     CANNON_WIDTH+BOMB_WIDTH-1
        JC      .cannon
        MOV     A,L
        CPI     CANNON_Y
        RNC
        MVI     L,CANNON_Y
        DCR     H
        LXI     D,GroundBurst
        CALL    Explode
        JMP     .spent
.cannon:
        CALL    DestroyCannon
.spent: CALL    FreeBomb
        STC
        RET
