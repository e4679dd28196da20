; Landfall: Deep Space. A ship among the stars, against formations, divers, saucers and bosses.

SHIPS           EQU     3
LAST_LEVEL      EQU     99              ; it repeats
BOSS_EVERY      EQU     5               ; levels
BOSS_HEALTH     EQU     26              ; hits, before adding two for each level
BOSS_GIFT_EVERY EQU     32              ; hits; a power of two

; How often things happen, in 65,536ths a frame: so much, and so much more for each level.
MARCH_RATE      EQU     12288           ; it counts once for each of up to four aliens
MARCH_GAIN      EQU     160
FIRE_RATE       EQU     900
FIRE_GAIN       EQU     64
SAUCER_RATE     EQU     70
SAUCER_GAIN     EQU     6
DIVE_RATE       EQU     90
DIVE_GAIN       EQU     10
ATTACK_RATE     EQU     1400            ; the boss's
ATTACK_GAIN     EQU     36

FIRST_ORB_LEVEL EQU     2               ; for the formation, which aims them at the ship
FIRST_DIVE_LEVEL EQU    3
CROWD_EVERY     EQU     12              ; levels: one more saucer at once, up to three; and a second diver
HASTE_EVERY     EQU     20              ; levels: bombs fall a pixel further at each step, up to two more

BOLT_FALL       EQU     4               ; pixels in two frames
ORB_FALL        EQU     3
RELOAD_FRAMES   EQU     16
RAPID_FRAMES    EQU     8

; How long power-ups last, in eighths of a second or so. Each is a multiple of 16, and at most 176.
SHIELD_TIME     EQU     96
RAPID_TIME      EQU     176
DOUBLE_TIME     EQU     176
FREEZE_TIME     EQU     48
CAPSULE_FRAMES  EQU     420             ; until one that nobody shoots vanishes

MOST_SHOTS      EQU     8
MOST_BOMBS      EQU     18

; Heights on the screen, from the bottom. The colours are those of the film on the cabinet's tube.
STATUS_Y        EQU     248
GAUGE_Y         EQU     240
HEALTH_Y        EQU     232
CEILING_Y       EQU     224             ; the highest that a shot or a diver goes
BOSS_Y          EQU     192             ; red from 194 to 223
FORMATION_Y     EQU     176             ; of the top row
SHIP_Y          EQU     16              ; green from 16 to 71
FLOOR_Y         EQU     8

; For the engine
CANNON_WIDTH    EQU     14              ; even, so that the ship stops at an edge after a whole step
CANNON_SPEED    EQU     2
STRIDE          EQU     4
PLAYER_BYTES    EQU     37
STACK_BYTES     EQU     64

UPPER_ROM       EQU     4000H
UPPER_ROM_END   EQU     5800H           ; as far as MAME's `galactic` has sockets

        INCLUDE "engine/engine.asm"
        INCLUDE "engine/sprites.asm"
        INCLUDE "engine/steering.asm"
        INCLUDE "engine/formation.asm"
        INCLUDE "engine/ripple.asm"
        INCLUDE "deep-space/cheat.asm"

        VARIABLES
FieldVariables:                         ; from here on they are cleared for each new ship
        CODE

        INCLUDE "deep-space/pictures.asm"
        INCLUDE "deep-space/xor.asm"
        INCLUDE "deep-space/painter.asm"
        INCLUDE "deep-space/budget.asm"
        INCLUDE "deep-space/play.asm"
        INCLUDE "deep-space/levels.asm"
        INCLUDE "deep-space/warp.asm"
        INCLUDE "deep-space/ship.asm"
        INCLUDE "deep-space/hits.asm"
        INCLUDE "deep-space/shots.asm"
        INCLUDE "deep-space/bombs.asm"
        INCLUDE "deep-space/bombing.asm"
        INCLUDE "deep-space/aliens.asm"
        INCLUDE "deep-space/actors.asm"
        INCLUDE "deep-space/turns.asm"
        INCLUDE "deep-space/fairness.asm"
        INCLUDE "deep-space/divers.asm"
        INCLUDE "deep-space/saucers.asm"
        INCLUDE "deep-space/distance.asm"
        INCLUDE "deep-space/explosions.asm"
        INCLUDE "deep-space/power-ups.asm"
        INCLUDE "deep-space/boss.asm"
        INCLUDE "deep-space/boss-attacks.asm"

        ORG     UPPER_ROM
        INCLUDE "deep-space/logo-art.asm"
        INCLUDE "deep-space/bomb-art.asm"
        INCLUDE "deep-space/status.asm"
        INCLUDE "deep-space/autopilot.asm"

        VARIABLES
FieldVariablesEnd:
        CODE

        INCLUDE "deep-space/title.asm"
        INCLUDE "deep-space/logo.asm"
        INCLUDE "deep-space/high-scores.asm"
        INCLUDE "deep-space/initials.asm"
        INCLUDE "deep-space/art.asm"
        INCLUDE "deep-space/boss-art.asm"
        ASSERT  $ <= UPPER_ROM_END, "The game has outgrown its sockets."

        INCLUDE "engine/finish.asm"
