; Bunkers built of ten sections, each of which takes four hits. They stand in three rows of four, less the doorway.

SECTION_WIDTH   EQU     6
SECTION_HEIGHT  EQU     5
SECTION_ROWS    EQU     3

        PLAYER_VARIABLES
SectionHits:    DS      SECTION_ROWS*BUNKER_COUNT*BUNKER_WIDTH/SECTION_WIDTH    ; column by column, from the bottom

        CODE
DamageBunker:
        ORA     A
        CNZ     MaybePierce
        PUSH    H
        CALL    SparkAt
        POP     H
        CALL    FindSection
        XCHG
        LXI     H,SectionHits
        MOV     A,C
        CALL    AddToHL
        MOV     A,M
        INR     M
        MOV     L,A                     ; times SECTION_WIDTH
        ADD     A
        ADD     L
        ADD     A
        LXI     H,WearArt
        CALL    AddToHL
        XCHG
        MVI     B,SECTION_WIDTH
        JMP     CarveBunker

; One bolt in four goes through the section that it has hit at HL, if another stands behind. Then HL is in that one.
MaybePierce:
        CALL    Random
        CPI     256/4
        RNC
        PUSH    H
        CALL    FindSection.row
        MOV     A,L
        SUI     SECTION_HEIGHT
        MOV     L,A
        LXI     D,WholeSection
        MVI     B,1
        CALL    StrikeFromAbove
        POP     D
        RC
        XCHG
        RET

; Gives in HL the position of the section that holds the pixel at HL, and in C its place in SectionHits.
FindSection:
        MOV     A,H
        SUI     BUNKER_X
        CALL    WhichBunker
        MOV     B,A
        MOV     A,C                     ; a bunker has a quarter as many bytes here as in Bunkers
        RRC
        RRC
        MOV     C,A
        MOV     A,B
        LXI     D,SECTION_WIDTH*256+SECTION_ROWS
        CALL    .divide
        ADD     H
        MOV     H,A
.row:   MOV     A,L
        SUI     BUNKER_Y
        LXI     D,SECTION_HEIGHT*256+1
        CALL    .divide
        ADD     L
        MOV     L,A
        RET
.more:  MOV     B,A
        MOV     A,C
        ADD     E
        MOV     C,A
        MOV     A,B
.divide:                                ; adds E to C for each D in A, and gives minus the remainder
        SUB     D
        JNC     .more
        ADD     D
        CMA
        INR     A
        RET

; What each hit takes away. Until the last, every column keeps a pixel, so that nothing slips through.
WearArt: SPRITE
        .#...#  #..#..  ..#.#.
        ...#..  ..#..#  ##..#.
        #.....  ..#.#.  .#...#
        ....#.  .#....  #..#..
        ..#...  .....#  ......
        ENDS
WholeSection: SPRITE
        ######
        ######
        ######
        ######
        ######
        ENDS
