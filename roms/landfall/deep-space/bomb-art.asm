; The bombs.

BOLT            EQU     0               ; where the sprites of each begin in BombArt
ORB             EQU     64

; The bolt and the orb, each in two poses.
BombPictures:
        PICTURES 2*POSES
.art    SPRITE
        #.. ..# ... ...
        .#. .#. ... ...
        ..# #.. ... ...
        .#. .#. .#. ...
        #.. ..# ### ###
        ### ### ### ###
        .#. .#. .#. ###
        ENDS

; Each at the eight heights in a byte, which spares them the shifter. A sprite is padded to eight bytes.
        ALIGN   256
BombArt:
BOMB_NUMBER     SET     0
        REPT    2*8
        IRP     NTH,<0,1,2>
        DW      PEEK(BombPictures.art+BOMB_NUMBER/4*BOMB_WIDTH+NTH) << (BOMB_NUMBER % 8)
        ENDM
        DW      0
BOMB_NUMBER     SET     BOMB_NUMBER+1
        ENDM
