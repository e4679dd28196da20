; When the shot meets a bomb, one of the two is lost and the other flies on.

; Sets carry if the shot is lost.
ShotHitsBomb:
        LHLD    ShotY
        XCHG
        LXI     H,Bombs
        MVI     B,MOST_BOMBS
.slot:  SHLD    ThisBomb
        MOV     A,E
        SUB     M
        MOV     C,A
        INX     H
        MOV     A,D
        SUB     M
        INX     H
        INX     H
        CPI     BOMB_WIDTH
        JNC     .next
        MOV     A,C                     ; a free slot is at y = 0, far below any shot
        ADI     ShotArt.height-1
        CPI     ShotArt.height+BoltArt.height-1
        JC      .meet
.next:  DCR     B
        JNZ     .slot
        RET
.meet:  XCHG
        CALL    SparkOver
        CALL    Random
        RAL
        RC
        CALL    EraseBomb
        CALL    FreeBomb
        ORA     A
        RET
