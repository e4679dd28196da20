; The saucer that now and then crosses the top. The edition's SaucerPace says how fast: DE pixels in C frames.

SAUCER_WIDTH    EQU     18
SAUCER_WAIT     EQU     90              ; the least, in eights of frames
POINTS_WIDTH    EQU     3*GLYPH_WIDTH
WRECK_FRAMES    EQU     100             ; from the hit until its points vanish
POINTS_FRAMES   EQU     65              ; for how many of those they show

        VARIABLES
SaucerHeading:  DS      1               ; 1 or -1, or 0 when there is none
SaucerEnd:      DS      1               ; the x just past its right side, so that 0 is out of sight
SaucerShown:    DS      1               ; SaucerEnd as last drawn
SaucerTravel:   DS      2               ; pixels owed to it, times the frames of its pace
SaucerTimer:    DS      1
WreckTimer:     DS      1
WreckX:         DS      1
WreckPoints:    DS      2

        CODE
; Adds this frame's share to the distance owed, and moves a pixel for each whole one.
MoveSaucer:
        LDA     SaucerHeading
        ORA     A
        JZ      LaunchSaucer
        LXI     B,SAUCER_SOUND
        CALL    HoldSound
        CALL    SaucerPace
        LHLD    SaucerTravel
        DAD     D
.pixel: SHLD    SaucerTravel
        MOV     A,L
        SUB     C
        MOV     L,A
        MOV     A,H
        SBI     0
        MOV     H,A
        RC
        LDA     SaucerHeading
        MOV     B,A
        LDA     SaucerEnd
        ADD     B
        STA     SaucerEnd
        DCR     A
        CPI     SCREEN_WIDTH+SAUCER_WIDTH-1
        JC      .pixel

; Takes the saucer away until next time.
WaitForSaucer:
        XRA     A
        STA     SaucerHeading
        STA     SaucerEnd
        CALL    Random
        ANI     63
        ADI     SAUCER_WAIT
        STA     SaucerTimer
        RET

LaunchSaucer:
        LDA     Fighting
        ORA     A
        RZ
        LDA     FrameCount
        ANI     7
        RNZ
        LXI     H,SaucerTimer
        DCR     M
        RNZ
        LXI     H,0
        SHLD    SaucerTravel
        CALL    Random
        ORA     A
        LXI     H,1*256+1               ; SaucerEnd and SaucerHeading
        JP      .launch
        LXI     H,(SCREEN_WIDTH+SAUCER_WIDTH-1)*256+LOW -1
.launch:
        SHLD    SaucerHeading
        RET

DrawSaucer:
        CALL    DrawWreck
        LDA     SaucerEnd
        LXI     H,SaucerShown
        SUB     M
        RZ
        INR     A                       ; a blank column on each side rubs out the trail of a move by one pixel
        CPI     3
        CNC     EraseSaucer
        LDA     SaucerEnd
        STA     SaucerShown
        CALL    ClipSaucer
        JMP     PutSprite

EraseSaucer:
        LDA     SaucerShown
        CALL    ClipSaucer
        XRA     A
        STA     SaucerShown
        JMP     BlankSprite

; Gives in HL, DE and B what is on the screen of a saucer that ends at x = A.
ClipSaucer:
        MOV     B,A
        LXI     H,SaucerArt
        ANI     4                       ; its lights turn as it goes
        MVI     A,SAUCER_WIDTH
        CNZ     AddToHL
        MVI     A,SAUCER_WIDTH
        SUB     B
        CNC     AddToHL                 ; skip the columns that are left of the screen
        XCHG
        MOV     A,B
        SUI     SAUCER_WIDTH
        JNC     .start
        XRA     A
.start: MOV     H,A
        MVI     L,SAUCER_Y
        MOV     A,B
        CPI     SCREEN_WIDTH
        JC      .end
        MVI     A,SCREEN_WIDTH
.end:   SUB     H
        MOV     B,A
        RET

ShotHitsSaucer:
        LHLD    ShotY
        MVI     A,SAUCER_Y-1
        CMP     L
        RNC
        LDA     SaucerShown
        SUB     H
        CMC
        RNC
        SUI     2
        CPI     SAUCER_WIDTH-2
        RNC
        CALL    EraseSaucer
        MOV     A,H
        CPI     SCREEN_WIDTH-POINTS_WIDTH
        JC      .wreck
        MVI     H,SCREEN_WIDTH-POINTS_WIDTH
.wreck: MVI     L,WRECK_FRAMES
        SHLD    WreckTimer
        MVI     L,SAUCER_Y
        LXI     D,SaucerBurst
        CALL    Explode
        CALL    WaitForSaucer
        MVI     B,(SaucerPointsEnd-SaucerPoints)/2
        CALL    RandomBelow
        LXI     H,SaucerPoints
        CALL    LookUpWord
        XCHG
        SHLD    WreckPoints
        XCHG
        CALL    AddScore
        LXI     B,SAUCER_HIT_SOUND
        CALL    PlaySound
        STC
        RET

SaucerPoints:
        DW      50H,100H,150H,200H,250H,300H
SaucerPointsEnd:

; Shows what the saucer was worth, once its explosion is over.
DrawWreck:
        LDA     Crowded                 ; the explosion stands still, so this must too
        ORA     A
        RNZ
        LHLD    WreckTimer
        MOV     A,L
        ORA     A
        RZ
        DCR     A
        STA     WreckTimer
        MVI     L,SAUCER_Y
        MVI     B,POINTS_WIDTH
        JZ      BlankSprite
        CPI     POINTS_FRAMES
        RNZ
        LDA     WreckPoints+1
        ORA     A
        CNZ     PutDigit
        LDA     WreckPoints
        JMP     PutDigits
