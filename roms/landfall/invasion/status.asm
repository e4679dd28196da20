; The scores along the top, and the spare cannons along the bottom.

MARGIN          EQU     8
SPARES_X        EQU     18              ; where the green film begins
MOST_SPARES_SHOWN EQU   6

        VARIABLES
StaleScoreBytes: DS     1
SparesShown:    DS      1

        CODE
; The score of whoever is playing always stands at the upper left.
ShowHeader:
        LXI     H,MARGIN*256+SCORE_Y
        LXI     D,.score
        CALL    PrintText
        LXI     D,Score
        CALL    PrintScore
        MVI     H,SCREEN_WIDTH-MARGIN-11*GLYPH_WIDTH
        LXI     D,.best
        CALL    PrintText
        LXI     D,HighScore
        JMP     PrintScore
.score: DB      'SCORE ',0
.best:  DB      'BEST ',0

; In a game for two: whose turn it is, and the score of the other. In the demonstration: how to join in.
ShowPlayers:
        LXI     D,InvitationText
        LDA     Playing
        ORA     A
        JZ      PrintLines
        LDA     TwoPlayers
        ORA     A
        RZ
        LXI     H,MARGIN*256+PLAYERS_Y
        CALL    PrintPlayer
        MVI     H,SCREEN_WIDTH-MARGIN-9*GLYPH_WIDTH
        MVI     A,'P'
        CALL    PrintGlyph
        LDA     PlayerNumber+WAITING
        CALL    PrintPlayerNumber
        MVI     A,' '
        CALL    PrintGlyph
        LXI     D,Score+WAITING
        JMP     PrintScore

InvitationText:
        CENTRED PLAYERS_Y,'> PRESS FIRE <'
        DB      END_OF_LINES

; Names the player whose turn it is, at position HL.
PrintPlayer:
        LXI     D,.word
        CALL    PrintText
        LDA     PlayerNumber
        JMP     PrintPlayerNumber
.word:  DB      'PLAYER ',0

PrintPlayerNumber:
        ANI     1
        ADI     '1'
        JMP     PrintGlyph

ShowFooter:
        LXI     H,(SCREEN_WIDTH-MARGIN-7*GLYPH_WIDTH)*256+SPARES_Y
        LXI     D,.word
        CALL    PrintText
        CALL    ClaimBeam
        LDA     Wave
        JMP     PutDigits
.word:  DB      'WAVE ',0

; Redraws a little of what is out of date: two digits of the score, or else a spare cannon. Needs the left pass.
UpdateStatus:
        LXI     H,ScoreChanged
        MOV     A,M
        ORA     A
        JZ      .redraw
        MVI     M,0
        MVI     A,ScoreLength
        STA     StaleScoreBytes
        IF      BONUS_POINTS
        CALL    CheckBonus
        ENDIF
.redraw:
        LXI     H,StaleScoreBytes
        MOV     A,M
        ORA     A
        JZ      UpdateSpares
        DCR     M
        MOV     A,M
        LXI     H,Score
        MVI     C,MARGIN+12*GLYPH_WIDTH

; Redraws byte A of the score at HL, which ends on the screen at x = C.
PutScoreByte:
        MOV     B,A
        CALL    AddToHL
        MOV     A,C
        MOV     C,M
.place: SUI     2*GLYPH_WIDTH
        DCR     B
        JP      .place
        MOV     H,A
        MVI     L,SCORE_Y
        MOV     A,C
        JMP     PutDigits

; Now and then redraws two digits of the best score, which may be rising with the player's. Needs the right pass.
UpdateBest:
        LDA     FrameCount
        ANI     7
        CPI     ScoreLength
        RNC
        LXI     H,HighScore
        MVI     C,SCREEN_WIDTH-MARGIN
        JMP     PutScoreByte

; Adds or removes one small cannon, if too few or too many are shown.
UpdateSpares:
        LDA     Lives
        CPI     1                       ; one fewer, unless there are none
        ACI     -1
        LXI     H,SparesShown
        CMP     M
        RZ
        JC      .remove
        MOV     A,M
        CPI     MOST_SPARES_SHOWN
        RZ
        INR     M
        LXI     D,SpareArt
        JMP     .put
.remove:
        DCR     M
        MOV     A,M
        LXI     D,Nothing
.put:   MOV     C,A
        MVI     B,SpareArt.width
        MVI     A,SPARES_X-SpareArt.width
.place: ADD     B
        DCR     C
        JP      .place
        MOV     H,A
        MVI     L,SPARES_Y
        JMP     PutSprite
