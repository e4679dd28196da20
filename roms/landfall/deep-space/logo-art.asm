; The logo's two faces, and the tables that turn them, which the assembler works out.

LOGO_CELLS      EQU     64
LOGO_REACH      EQU     88              ; pixels from its middle to an end, face on
ANGLES_A_FACE   EQU     64
STRETCHES       EQU     7
LEAST_STRETCH   EQU     8               ; pixels for half a cell

; For each stretch and each four pixels, the sixteen that they become.
HALVES  MACRO   LOWER
ENTRY_NUMBER    SET     0
        REPT    STRETCHES*16
HALF_HEIGHT     SET     LEAST_STRETCH+ENTRY_NUMBER/16
HALF_PIXELS     SET     0
        IRP     NTH,<0,1,2,3>           ; from the middle outwards
NEAR_EDGE       SET     (NTH*HALF_HEIGHT+2)/4
FAR_EDGE        SET     ((NTH+1)*HALF_HEIGHT+2)/4
        IF      LOWER
HALF_PIXELS     SET     HALF_PIXELS+(ENTRY_NUMBER>>(3-NTH) & 1)*((1<<(16-NEAR_EDGE))-(1<<(16-FAR_EDGE)))
        ELSE
HALF_PIXELS     SET     HALF_PIXELS+(ENTRY_NUMBER>>NTH & 1)*((1<<FAR_EDGE)-(1<<NEAR_EDGE))
        ENDIF
        ENDM
        DW      HALF_PIXELS
ENTRY_NUMBER    SET     ENTRY_NUMBER+1
        ENDM
        ENDM

        ALIGN   256
LowerHalves:
        HALVES  1
        ALIGN   256
UpperHalves:
        HALVES  0

        ALIGN   LOGO_CELLS
EditionFace: SPRITE
        #####..######.######.#####.....#####.#####...####...#####.######
        ######.######.######.######...######.######.######.######.######
        ....##...................##...##.........##.##..##.##...........
        ##..##.#####..#####..######...#####..######.##..##.##.....#####.
        ##..##.#####..#####..#####.....#####.#####..######.##.....#####.
        ##..##.##.....##.....##...........##.##.....######.##.....##....
        ######.######.######.##.......######.##.....##..##.######.######
        #####..######.######.##.......#####..##.....##..##..#####.######
        ENDS

NameFace: SPRITE
        ....##......####..##...##.#####..######..####..##.....##........
        ....##.....######.###..##.######.######.######.##.....##........
        ....##.....##..##.####.##.....##........##..##.##.....##........
        ....##.....##..##.#######.##..##.#####..##..##.##.....##........
        ....##.....######.##.####.##..##.#####..######.##.....##........
        ....##.....######.##..###.##..##.##.....######.##.....##........
        ....######.##..##.##...##.######.##.....##..##.######.######....
        ....######.##..##.##...##.#####..##.....##..##.######.######....
        ENDS

; Sets NAME to 1,024 times the sine of STEPS 64ths of a half turn, by Bhaskara's formula.
SINE    MACRO   NAME,STEPS
NAME    SET     16384*(STEPS)*(64-(STEPS))/(20480-4*(STEPS)*(64-(STEPS)))
        ENDM

; For each angle: the x of the left end, the width of the first cell in 256ths of a pixel, how much wider each next
; cell is, and the tilt for PlanHeights. An end that has swung right forward looks a quarter larger.
Angles:
ANGLE           SET     0
        REPT    ANGLES_A_FACE
        SINE    ACROSS,ANGLE
        IF      ANGLE < ANGLES_A_FACE/2
        SINE    FORWARD,ANGLES_A_FACE/2-ANGLE
FORWARD         SET     -FORWARD
        ELSE
        SINE    FORWARD,ANGLE-ANGLES_A_FACE/2
        ENDIF
REACH           SET     LOGO_REACH*ACROSS/4     ; in 256ths of a pixel
WIDENING        SET     REACH*FORWARD/(2048*1024)
        DB      (SCREEN_WIDTH*128+128-REACH+REACH*FORWARD/4096)/256
        DW      2*REACH/LOGO_CELLS-WIDENING*(LOGO_CELLS-1)/2
        DB      WIDENING,(STRETCHES/2)*32*FORWARD/1024
ANGLE           SET     ANGLE+1
        ENDM
