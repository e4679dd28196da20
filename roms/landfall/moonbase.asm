; Landfall Moonbase: one wave, marching in step, and a base to be saved.

SAUCER_STRIDES  EQU     3               ; for each of the formation's

SMALL_POINTS    EQU     40H             ; points are in BCD
MEDIUM_POINTS   EQU     20H
LARGE_POINTS    EQU     10H
BONUS_POINTS    EQU     0               ; no extra cannons

CANNONS         EQU     1+3
CANNON_START_X  EQU     BUNKER_X+(BUNKER_WIDTH-CANNON_WIDTH)/2
LANDING_Y       EQU     CANNON_Y

MOST_BOMBS      EQU     4
BOMB_WAIT       EQU     56              ; the most frames added to the least wait
BOLT_SPEED      EQU     5               ; pixels in two frames
BLOB_SPEED      EQU     2
SHOTS_MEET_BOMBS EQU    0

        INCLUDE "invasion/invasion.asm"
        INCLUDE "invasion/lockstep.asm"
        INCLUDE "moonbase/sections.asm"
        INCLUDE "moonbase/victory.asm"
        INCLUDE "moonbase/scenery.asm"

; The fewer they are, the faster they march.
StepFrames:
        LDA     AliensLeft
        ORA     A
        RAR
        INR     A
        RET

SaucerPace:
        LXI     D,SAUCER_STRIDES*STRIDE
        CALL    StepFrames
        MOV     C,A
        RET

WaveCleared:
        JMP     Victory

EditionText:
        CENTRED EDITION_Y,'M O O N B A S E'
        CENTRED TAGLINE_Y,'ONE WAVE. NO RELIEF.'
        DB      END_OF_LINES

        INCLUDE "engine/finish.asm"
