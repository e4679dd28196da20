; The game that Classic, Moonbase and Siege share: a cannon and four bunkers against a marching formation.

; Heights on the screen, from the bottom. The colours are those of the film on the cabinet's tube.
SCORE_Y         EQU     240
PLAYERS_Y       EQU     224
SAUCER_Y        EQU     208             ; red from 194 to 223
MESSAGE_Y       EQU     200
FIRST_WAVE_Y    EQU     184             ; of the top row
BUNKER_Y        EQU     48              ; green from 16 to 71
CANNON_Y        EQU     24
GROUND_Y        EQU     16
SPARES_Y        EQU     0

CANNON_WIDTH    EQU     13
CANNON_SPEED    EQU     1               ; pixels a frame
STRIDE          EQU     2               ; pixels in a step of the march
PLAYER_BYTES    EQU     288

        INCLUDE "../engine/engine.asm"
        INCLUDE "../engine/sprites.asm"
        INCLUDE "../engine/steering.asm"
        INCLUDE "../engine/formation.asm"

        VARIABLES
FieldVariables:                         ; from here on they are cleared whenever the field is drawn afresh
        CODE

        INCLUDE "play.asm"
        INCLUDE "waves.asm"
        INCLUDE "cannon.asm"
        INCLUDE "shot.asm"
        INCLUDE "aliens.asm"
        INCLUDE "bombs.asm"
        INCLUDE "bunkers.asm"
        INCLUDE "saucer.asm"
        INCLUDE "explosions.asm"
        INCLUDE "status.asm"
        INCLUDE "autopilot.asm"

        VARIABLES
FieldVariablesEnd:
        CODE

        INCLUDE "title.asm"
        INCLUDE "art.asm"
        INCLUDE "logo.asm"
