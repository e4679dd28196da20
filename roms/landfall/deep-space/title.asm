; The title screen.

LEGEND_X        EQU     35
PROMPT_Y        EQU     16

ShowTitle:
        CALL    ForgetCheat
        CALL    WipeScreen
        CALL    PrintHighScores
        CALL    PrintLegend
        LXI     D,.text
        CALL    PrintLines
        CALL    NextFrame
        LXI     H,EditionFace
        CALL    SpinLogo
        LXI     H,NameFace
        CALL    SpinLogo
        LXI     H,EditionFace
        JMP     SpinLogo
.text:  CENTRED PROMPT_Y,'PRESS FIRE TO START'
        DB      END_OF_LINES

; Waits for the next frame of the title screen. Keeps BC, DE and HL.
TitleFrame:
        CALL    NextFrame
        PUSH    B
        PUSH    D
        PUSH    H
        CALL    WatchForCheat
        LXI     D,.text
        CZ      .announce
        POP     H
        POP     D
        POP     B
        RET
.announce:
        CALL    PrintLines
        JMP     NextFrame
.text:  CENTRED PROMPT_Y,' CHEAT MODE IS ON! '
        DB      END_OF_LINES

PrintLegend:
        LXI     D,.names
        CALL    PrintLines
        LXI     D,Capsules.art
        LXI     H,.places
        MVI     C,TIMED_POWER_UPS
.capsule:
        PUSH    H
        MOV     A,M
        INX     H
        MOV     H,M
        MOV     L,A
        CALL    ClaimBeam
        MVI     B,CAPSULE_WIDTH
        CALL    PutSprite
        POP     H
        INX     H
        INX     H
        DCR     C
        JNZ     .capsule
        RET
.places:
        DB      56,LEGEND_X, 56,LEGEND_X+92, 40,LEGEND_X, 40,LEGEND_X+92
.names: TEXT_AT LEGEND_X+16,56,'SHIELD'
        TEXT_AT LEGEND_X+108,56,'RAPID'
        TEXT_AT LEGEND_X+16,40,'DOUBLE'
        TEXT_AT LEGEND_X+108,40,'FREEZE'
        DB      END_OF_LINES
