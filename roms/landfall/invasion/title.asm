; The title screen: the logo, what each alien is worth, and how to start.

LOGO_Y          EQU     200
EDITION_Y       EQU     184
TAGLINE_Y       EQU     168
TABLE_X         EQU     64
TABLE_Y         EQU     136             ; of the saucer; the three kinds of alien follow
PROMPT_Y        EQU     56
TITLE_BLINKS    EQU     12
BLINK_FRAMES    EQU     30

ShowTitle:
        CALL    ClearField
        CALL    ShowHeader
        CALL    ShowLogo
        LXI     D,EditionText
        CALL    PrintLines
        CALL    ShowGround
        CALL    ShowStars
        LXI     H,(SCREEN_WIDTH-CannonArt.width)/2*256+CANNON_Y
        LXI     D,CannonArt
        MVI     B,CannonArt.width
        CALL    PrintSprite
        CALL    ShowPoints
        MVI     C,TITLE_BLINKS
.blink: PUSH    B
        MOV     A,C
        ANI     1
        PUSH    PSW
        CALL    ShowCast
        POP     PSW
        LXI     D,PromptText
        JZ      .prompt
        LXI     D,BlinkText
.prompt:
        CALL    PrintLines
        MVI     B,BLINK_FRAMES
        CALL    Pause
        POP     B
        DCR     C
        JNZ     .blink
        RET

PromptText:
        CENTRED PROMPT_Y,'> PRESS FIRE <'
        DB      END_OF_LINES
BlinkText:
        CENTRED PROMPT_Y,'  PRESS FIRE  '
        DB      END_OF_LINES

; Draws the three aliens in pose A, which is 0 or 1.
ShowCast:
        RRC
        RRC
        RRC
        RRC
        MOV     C,A                     ; times ALIEN_CELL
        MVI     B,ALIEN_CELL
        LXI     H,TABLE_X*256+TABLE_Y-ALIEN_PITCH
        LXI     D,AlienArt
        CALL    .member
        LXI     D,AlienArt+KIND_BYTES
        CALL    .member
        LXI     D,AlienArt+2*KIND_BYTES
.member:
        XCHG
        MOV     A,C
        CALL    AddToHL
        XCHG
        CALL    ClaimBeam
        CALL    PutSprite
        MOV     A,L
        SUI     ALIEN_PITCH
        MOV     L,A
        RET

; The points of a row of RowPoints, as a line of the table.
POINTS_LINE MACRO PLACE,POINTS
        DB      TABLE_Y-PLACE*ALIEN_PITCH,TABLE_X+28
        DB      '0'+POINTS/10H,'0'+POINTS MOD 10H,' POINTS',0
        ENDM

ShowPoints:
        LXI     H,(TABLE_X-1)*256+TABLE_Y
        LXI     D,SaucerArt
        MVI     B,SAUCER_WIDTH
        CALL    PrintSprite
        LXI     D,.text
        JMP     PrintLines
.text:  TEXT_AT TABLE_X+28,TABLE_Y,'50 TO 300'
        POINTS_LINE 1,SMALL_POINTS
        POINTS_LINE 2,MEDIUM_POINTS
        POINTS_LINE 3,LARGE_POINTS
        DB      END_OF_LINES

ShowStars:
        LXI     H,.places
.star:  MOV     D,M
        INX     H
        MOV     E,M
        INX     H
        MOV     A,D
        ORA     A
        RZ
        PUSH    H
        XCHG
        MOV     A,H                     ; one in four is bright
        ANI     3
        LXI     D,StarArt
        JZ      .draw
        LXI     D,StarArt+StarArt.width
.draw:  MVI     B,StarArt.width
        CALL    ClaimBeam
        CALL    DrawSprite
        POP     H
        JMP     .star
.places:                                ; x and y
        DB      9,187, 13,101, 20,146, 31,78, 38,125, 45,154, 48,97, 67,74, 121,153
        DB      163,79, 174,151, 179,107, 188,131, 197,88, 206,157, 208,181, 213,113
        DB      0
