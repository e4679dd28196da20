; The hardware.

WORK_RAM        EQU     2000H
VIDEO_RAM       EQU     2400H

; The monitor lies on its side: each line of the beam is a column of the picture, drawn from the bottom up.
SCREEN_WIDTH    EQU     224
COLUMN_BYTES    EQU     32

; Ports to read
PLAYER_1_PORT   EQU     1
PLAYER_2_PORT   EQU     2
SWITCH_PORT     EQU     2
SHIFT_RESULT    EQU     3

; Ports to write
SHIFT_AMOUNT    EQU     2               ; takes only the low three bits
SOUND_PORT_1    EQU     3
SHIFT_DATA      EQU     4
SOUND_PORT_2    EQU     5
WATCHDOG        EQU     6

; Bits of the players' ports. The start buttons are on the first only.
START_2_BUTTON  EQU     02H
START_1_BUTTON  EQU     04H
FIRE_BUTTON     EQU     10H
LEFT_BUTTON     EQU     20H
RIGHT_BUTTON    EQU     40H

; Bits of SWITCH_PORT
LIVES_SWITCHES  EQU     03H
BONUS_SWITCH    EQU     08H

AMPLIFIER_BIT   EQU     20H             ; of SOUND_PORT_1
FLIP_BIT        EQU     20H             ; of SOUND_PORT_2; only a cocktail cabinet obeys it
