; Landfall Siege: the march quickens at every drop, and must never reach the walls.

SAUCER_SPEED    EQU     60              ; pixels a second

SMALL_POINTS    EQU     40H             ; points are in BCD
MEDIUM_POINTS   EQU     20H
LARGE_POINTS    EQU     10H
BONUS_POINTS    EQU     0               ; extra cannons come with waves instead

CANNONS         EQU     3
CANNON_START_X  EQU     LEFT_EDGE
LANDING_Y       EQU     BUNKER_Y+8

MOST_BOMBS      EQU     4
BOMB_WAIT       EQU     72              ; the most frames added to the least wait, in the first wave
BOLT_SPEED      EQU     4               ; pixels in two frames
BLOB_SPEED      EQU     2
SHOTS_MEET_BOMBS EQU    0

        INCLUDE "invasion/invasion.asm"
        INCLUDE "invasion/lockstep.asm"
        INCLUDE "invasion/blasts.asm"
        INCLUDE "invasion/steady-saucer.asm"
        INCLUDE "siege/scenery.asm"

StepFrames:
        PUSH    H
        LXI     H,.byDrops
        LDA     Drops
        CALL    AddToHL
        MOV     A,M
        POP     H
        RET
.byDrops:                               ; the top row lands at the sixteenth
        DB      54,45,37,31,26,21,17,14,12,10,9,8,7,6,5,4,4

WaveCleared:
        CALL    ExtraLife
        JMP     NextWave

EditionText:
        CENTRED EDITION_Y,'S I E G E'
        CENTRED TAGLINE_Y,'KEEP THEM OFF THE WALLS'
        DB      END_OF_LINES

        INCLUDE "engine/finish.asm"
