; A program for the Space Invaders board: a visitor that the arrow keys move.

CONTROLS        EQU     1               ; input port
LEFT            EQU     20H
RIGHT           EQU     40H
WATCHDOG        EQU     6               ; output port: the board resets unless this is written

VIDEO           EQU     2400H           ; 224 columns of 32 bytes, each from the bottom up
VIDEO_END       EQU     4000H
COLUMN          EQU     32
HEIGHT          EQU     16              ; in bytes from the bottom

        DSEG
        ORG     2000H
x:      DS      1

        CSEG
        ORG     0
        JMP     start

        ORG     08H                     ; interrupt: the beam is in mid-screen
        EI
        RET

        ORG     10H                     ; interrupt: the beam has finished a frame
        OUT     WATCHDOG
        CALL    move
        CALL    draw
        EI
        RET

start:  LXI     SP,VIDEO
        LXI     H,VIDEO
.clear: MVI     M,0
        INX     H
        MOV     A,H
        CPI     HIGH VIDEO_END
        JNZ     .clear
        MVI     A,106
        STA     x
        EI
.idle:  JMP     .idle

move:   LDA     x
        MOV     B,A
        IN      CONTROLS
        ANI     LEFT
        JZ      .right
        DCR     B
.right: IN      CONTROLS
        ANI     RIGHT
        JZ      .edge
        INR     B
.edge:  MOV     A,B
        CPI     224 - visitor.width + 1
        RNC
        STA     x
        RET

draw:   LDA     x
        MOV     L,A
        MVI     H,0
        REPT    5                       ; times 32
        DAD     H
        ENDM
        LXI     D,VIDEO + HEIGHT
        DAD     D
        LXI     D,visitor
        LXI     B,COLUMN
        REPT    visitor.width
        LDAX    D
        MOV     M,A
        INX     D
        DAD     B
        ENDM
        RET

; The blank column at each side rubs out what the last frame drew.
visitor: SPRITE
        ....####....
        ..########..
        .##.####.##.
        .##########.
        ...#....#...
        ..#.#..#.#..
        ENDS
