; Landfall Classic: wave after wave, each a row lower, for as long as you last.

SAUCER_SPEED    EQU     45              ; pixels a second

SMALL_POINTS    EQU     30H             ; points are in BCD
MEDIUM_POINTS   EQU     20H
LARGE_POINTS    EQU     10H
BONUS_POINTS    EQU     1500H           ; for each extra cannon

CANNONS         EQU     3
CANNON_START_X  EQU     LEFT_EDGE+8
LANDING_Y       EQU     CANNON_Y

MOST_BOMBS      EQU     3
BOMB_WAIT       EQU     80              ; the most frames added to the least wait, in the first wave
BOLT_SPEED      EQU     3               ; pixels in two frames
BLOB_SPEED      EQU     3
SHOTS_MEET_BOMBS EQU    1

        INCLUDE "invasion/invasion.asm"
        INCLUDE "invasion/blasts.asm"
        INCLUDE "invasion/steady-saucer.asm"
        INCLUDE "classic/march.asm"
        INCLUDE "classic/clash.asm"
        INCLUDE "classic/bonus.asm"
        INCLUDE "classic/scenery.asm"

WaveCleared:
        JMP     NextWave

EditionText:
        CENTRED EDITION_Y,'C L A S S I C'
        CENTRED TAGLINE_Y,'DO NOT LET THEM LAND'
        DB      END_OF_LINES

        INCLUDE "engine/finish.asm"
