; A saucer that flies at SAUCER_SPEED pixels a second.

SaucerPace:
        LXI     D,SAUCER_SPEED
        MVI     C,60
        RET
