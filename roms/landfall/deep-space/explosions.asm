; Explosions, and the points that float up out of them.

; Lines of Scores
POINTS_10       EQU     0
POINTS_20       EQU     1
POINTS_30       EQU     2
POINTS_50       EQU     3               ; a saucer is worth this or one of the next five
POINTS_1000     EQU     9
NO_POINTS       EQU     0FFH

BURST_FRAMES    EQU     4               ; for each picture
BLAST_FRAMES    EQU     6
FLOAT_FRAMES    EQU     11
FLOAT_TURNS     EQU     3
FLOAT_RISE      EQU     2
EXPLODE_LOAD    EQU     7
AWARD_LOAD      EQU     4

; Each line is the points, in BCD, and their picture.
Scores:
        DW      10H,TwoDigits
        DW      20H,TwoDigits+PICTURE_BYTES
        DW      30H,TwoDigits+2*PICTURE_BYTES
        DW      50H,TwoDigits+3*PICTURE_BYTES
        DW      100H,ThreeDigits
        DW      150H,ThreeDigits+PICTURE_BYTES
        DW      200H,ThreeDigits+2*PICTURE_BYTES
        DW      250H,ThreeDigits+3*PICTURE_BYTES
        DW      300H,ThreeDigits+4*PICTURE_BYTES
        DW      1000H,FourDigits

; Gives the player line B of Scores, to the sound of an explosion of kind C. Keeps BC, DE and HL.
Award:
        CHARGE  Elapsed,AWARD_LOAD
        LDA     ScoreChanged
        ORA     A
        JNZ     .award
        CHARGE  LeftLoad,SCORE_LOAD
.award: PUSH    B
        PUSH    D
        PUSH    H
        LXI     H,Scores
        MOV     A,B
        ADD     A
        CALL    LookUpWord
        MOV     A,C
        CPI     BURST
        LXI     B,HIT_SOUND
        JZ      .sound
        LXI     B,SAUCER_HIT_SOUND
.sound: CALL    PlaySound
        CALL    AddFairScore
        POP     H
        POP     D
        POP     B
        RET

; Takes picture DE off spot HL, and explodes there.
BlowUp:
        CALL    PlotAlone
; Starts an explosion of kind C and worth B at spot HL, if a slot is free.
Explode:
        CHARGE  Elapsed,EXPLODE_LOAD
        LXI     D,NO_PICTURE
        CALL    NewActor
        LXI     H,Effects
        MVI     B,MOST_EFFECTS
        CALL    FindFreeActor
        JZ      StoreActor
        RET

ShowBurst:
        LXI     D,Bursts
        LXI     B,BURST_FRAMES*256+BURST_PICTURES
        JMP     Animate

ShowSpark:
        LXI     D,Sparks
        LXI     B,BURST_FRAMES*256+SPARK_PICTURES
        JMP     Animate

ShowBlast:
        LXI     D,Blasts
        LXI     B,BLAST_FRAMES*256+BLAST_PICTURES
; Shows picture number A of the C at DE, for B frames. After the last come the points.
Animate:
        CMP     C
        JNC     .points
        CALL    ShowNth
        LXI     H,ActorY
        MOV     A,M
        ANI     -8
        MOV     M,A
        MOV     A,B
        RET
.points:
        LDA     ActorWorth
        CPI     NO_POINTS
        JZ      LeaveGift
        ADD     A
        INR     A
        LXI     H,Scores
        CALL    LookUpWord
        XCHG
        SHLD    ActorPicture
        MVI     C,POINTS
        CALL    Become
        MVI     A,FLOAT_FRAMES
        RET

FloatPoints:
        CPI     FLOAT_TURNS-1
        JNC     LeaveGift
        LXI     H,ActorY
        MOV     A,M
        ADI     FLOAT_RISE
        MOV     M,A
        MVI     A,FLOAT_FRAMES
        RET
