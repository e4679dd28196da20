; Setting out the field.

; The lowest start leaves the bottom row one crossing above its landing.
LOWEST_WAVE_Y   EQU     LANDING_Y+DROP+(ROWS-1)*ALIEN_PITCH
TURN_FRAMES     EQU     60

        PLAYER_VARIABLES
Wave:           DS      1               ; in BCD
WaveY:          DS      1               ; where its top row started

        CODE
NewPlayer:
        MVI     B,CANNONS
        CALL    GiveLives
        IF      BONUS_POINTS
        CALL    RaiseBonus
        ENDIF
        MVI     A,FIRST_WAVE_Y+DROP
        STA     WaveY

NextWave:
        LXI     H,Wave
        MOV     A,M
        ADI     1
        DAA
        MOV     M,A
        LDA     WaveY
        CPI     LOWEST_WAVE_Y
        JZ      .place
        SUI     DROP
        STA     WaveY
.place: MOV     L,A
        MVI     H,LEFT_EDGE
        CALL    NewFormation
        JMP     NewBunkers

; Ends whatever was going on, and clears the screen.
ClearField:
        CALL    NextFrame
        LXI     H,FieldVariables
        LXI     B,FieldVariablesEnd-FieldVariables
        CALL    ClearBytes
        CALL    WaitForSaucer
        JMP     WipeScreen

ShowField:
        CALL    ClearField
        LDA     TwoPlayers
        ORA     A
        CNZ     AnnounceTurn
        CALL    ShowHeader
        CALL    ShowPlayers
        CALL    ShowFooter
        CALL    ShowGround
        CALL    ShowBunkers
        JMP     ShowAliens

AnnounceTurn:
        LXI     H,(SCREEN_WIDTH-8*GLYPH_WIDTH)/2*256+128
        CALL    PrintPlayer
        MVI     B,TURN_FRAMES
        CALL    Pause
        JMP     WipeScreen

ShowGround:
        LXI     H,GROUND_Y
        MVI     B,Ground.width
.tile:  LXI     D,Ground
        CALL    PrintSprite
        CPI     SCREEN_WIDTH
        JC      .tile
        RET

; As PutSprite, but waits for the beam and moves HL on. Gives the new x in A.
PrintSprite:
        CALL    ClaimBeam
        CALL    PutSprite
        MOV     A,H
        ADD     B
        MOV     H,A
        RET
