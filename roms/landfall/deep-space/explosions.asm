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
FLOAT_FRAMES    EQU     9
FLOAT_TURNS     EQU     4
FLOAT_RISE      EQU     2
EXPLODE_LOAD    EQU     8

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
        PUSH    B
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

; Turns picture DE at spot HL into an explosion of kind C and worth B. With no slot free, the picture just goes.
Explode:
        CHARGE  RulesLoad,EXPLODE_LOAD
        CALL    NewActor
        LXI     H,Effects
        MVI     B,MOST_EFFECTS
        CALL    FindFreeActor
        JZ      StoreActor
        JMP     PlotActor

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
        JZ      .points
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
        JZ      LeaveGift
        LXI     H,ActorY
        MOV     A,M
        ADI     FLOAT_RISE
        MOV     M,A
        MVI     A,FLOAT_FRAMES
        RET
