; The table of high scores. It lies in the bytes that are kept between visits, so its layout must never change.

ENTRIES         EQU     5
ENTRY_INITIALS  EQU     3               ; after the score; in ASCII, or 0 in an empty entry
INITIALS        EQU     3
ENTRY_BYTES     EQU     7               ; the last is the level reached

HighScores      EQU     HighScore+3
HighScoresEnd   EQU     HighScores+ENTRIES*ENTRY_BYTES
        ASSERT  HighScoresEnd <= HighScore+HighScoreLength, "The table has outgrown the bytes that are kept."

TABLE_X         EQU     35
TABLE_Y         EQU     152             ; of the first entry
ENTRY_PITCH     EQU     16
INITIALS_X      EQU     TABLE_X+3*GLYPH_WIDTH
TABLE_SCORE_X   EQU     TABLE_X+9*GLYPH_WIDTH
TABLE_LEVEL_X   EQU     TABLE_X+20*GLYPH_WIDTH

ScoreRows       EQU     ENTRIES
ScoreRowLength  EQU     ENTRY_BYTES
        PUBLIC  ScoreRows,ScoreRowLength

NewEntry        EQU     Bombs           ; borrowed: the field is empty by then

PrintHighScores:
        LXI     D,TableHeading
        CALL    PrintLines
        LXI     D,HighScores
        MVI     L,TABLE_Y
        MVI     A,'1'
.entry: PUSH    PSW
        CALL    PrintEntry
        MOV     A,L
        SUI     ENTRY_PITCH
        MOV     L,A
        POP     PSW
        INR     A
        CPI     '1'+ENTRIES
        JC      .entry
        RET

TableHeading:
        TEXT_AT INITIALS_X,TABLE_Y+ENTRY_PITCH,'NAME   SCORE  LEVEL'
        DB      END_OF_LINES

; Prints the entry at DE, whose rank is character A, at y = L. Moves DE on to the next. Keeps L.
PrintEntry:
        MVI     H,TABLE_X
        CALL    PrintGlyph
        PUSH    D
        INX     D
        INX     D
        INX     D
        MVI     H,INITIALS_X
        MVI     B,INITIALS
.letter:
        LDAX    D
        INX     D
        ORA     A
        JNZ     .print
        MVI     A,'-'
.print: CALL    PrintGlyph
        DCR     B
        JNZ     .letter
        XCHG
        XTHL
        XCHG
        MVI     H,TABLE_SCORE_X
        CALL    PrintScore
        POP     D
        LDAX    D
        INX     D
        MVI     H,TABLE_LEVEL_X
        JMP     PrintNumber

; Gives the player an entry, if the score beats one.
RecordScore:
        LXI     H,HighScores
        MVI     C,'1'
.entry: PUSH    H
        CALL    Beats
        POP     H
        JC      InsertEntry
        LXI     D,ENTRY_BYTES
        DAD     D
        INR     C
        MOV     A,L
        CPI     LOW HighScoresEnd
        JNZ     .entry
        RET

; Sets carry if the player's score is above the one at HL, so that of two equal scores the older stays ahead. Keeps BC.
Beats:
        LXI     D,Score
        XCHG
        LDAX    D
        SUB     M
        REPT    2
        INX     D
        INX     H
        LDAX    D
        SBB     M
        ENDM
        RET

; Has the player sign a new entry, whose rank is character C, and puts it at HL. The table changes within one frame,
; so that it is never kept half-written.
InsertEntry:
        PUSH    H
        LHLD    Score
        SHLD    NewEntry
        LDA     Score+2
        STA     NewEntry+2
        LDA     Level
        STA     NewEntry+ENTRY_BYTES-1
        MOV     A,C
        CALL    EnterInitials
        POP     H
.entry: LXI     D,NewEntry              ; each entry in turn trades places with the one in hand
        MVI     C,ENTRY_BYTES
.byte:  MOV     B,M
        LDAX    D
        MOV     M,A
        MOV     A,B
        STAX    D
        INX     H
        INX     D
        DCR     C
        JNZ     .byte
        MOV     A,L
        CPI     LOW HighScoresEnd
        JNZ     .entry
        RET
