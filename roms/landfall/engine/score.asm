; Scores: six BCD digits in three bytes, low byte first.

        PLAYER_VARIABLES
Score:          DS      3

        VARIABLES
ScoreChanged:   DS      1               ; for the edition to clear when it has redrawn the score

        CODE
; Gives the player DE points, in BCD.
AddScore:
        LXI     H,ScoreChanged
        MVI     M,1
        LXI     H,Score
        CALL    AddPoints
        LDA     Playing                 ; the demonstration sets no records
        ORA     A
        RZ
        LXI     H,HighScore
        CALL    CompareScore
        RC
        LHLD    Score
        SHLD    HighScore
        LDA     Score+2
        STA     HighScore+2
        RET

; Adds DE, in BCD, to the score at HL. Keeps BC and DE.
AddPoints:
        MOV     A,M
        ADD     E
        DAA
        MOV     M,A
        INX     H
        MOV     A,M
        ADC     D
        DAA
        MOV     M,A
        INX     H
        MOV     A,M
        ACI     0
        DAA
        MOV     M,A
        RET

; Sets carry if the player's score is below the one at HL. Keeps BC and DE.
CompareScore:
        LDA     Score
        SUB     M
        INX     H
        LDA     Score+1
        SBB     M
        INX     H
        LDA     Score+2
        SBB     M
        RET

; As PutScore, but takes a pass for itself.
PrintScore:
        CALL    NextPass
        CALL    InThisPass
        JNZ     PrintScore

; Puts the score at DE on the screen at position HL, and moves HL on.
PutScore:
        INX     D
        INX     D
        MVI     B,3
.byte:  LDAX    D
        CALL    PutDigits
        DCX     D
        DCR     B
        JNZ     .byte
        RET
