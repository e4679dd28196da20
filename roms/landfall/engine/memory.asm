; Shares out the 1 KB of work RAM, so that each file can declare its variables beside its code:
;
;               VARIABLES               one copy
;               PLAYER_VARIABLES        a copy for each player, swapped between turns
;               CODE                    back to ROM

; The emulator keeps these 64 bytes between visits, so they must never move.
HighScore       EQU     WORK_RAM        ; six BCD digits, low byte first; the rest is the edition's
ScoreLength     EQU     3
HighScoreLength EQU     64
        PUBLIC  HighScore,ScoreLength,HighScoreLength

Player          EQU     HighScore+HighScoreLength
WaitingPlayer   EQU     Player+PLAYER_BYTES

        IFNDEF  STACK_BYTES             ; an edition may ask for more
STACK_BYTES     EQU     48
        ENDIF
STACK_TOP       EQU     VIDEO_RAM
STACK_LIMIT     EQU     STACK_TOP-STACK_BYTES

; The next free address in each section
FREE_0          SET     0
FREE_1          SET     WaitingPlayer+PLAYER_BYTES
FREE_2          SET     Player
THIS_SECTION    SET     0

CHANGE_SECTION  MACRO   OLD,NEW
FREE_&OLD       SET     $
THIS_SECTION    SET     NEW
                ORG     FREE_&NEW
                ENDM

CODE            MACRO
                CHANGE_SECTION %THIS_SECTION,0
                ENDM

VARIABLES       MACRO
                CHANGE_SECTION %THIS_SECTION,1
                ENDM

PLAYER_VARIABLES MACRO
                CHANGE_SECTION %THIS_SECTION,2
                ENDM
