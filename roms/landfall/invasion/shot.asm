; The cannon's one shot.

SHOT_SPEED      EQU     4               ; pixels a frame; no more than its length, or it would skip things
SHOT_CEILING    EQU     SAUCER_Y+8
RELOAD_FRAMES   EQU     16              ; so that a held button does not shred the bunker overhead

        VARIABLES
ShotY:          DS      1               ; 0 when there is none
ShotX:          DS      1
ReloadTimer:    DS      1

        CODE
; Fires if the buttons in B say so, and the cannon is ready.
WorkTrigger:
        LXI     H,ReloadTimer
        MOV     A,M
        ORA     A
        JZ      .loaded
        DCR     M
.loaded:
        LDA     ShotY
        ORA     M
        RNZ
        LDA     Fighting
        ORA     A
        RZ
        MOV     A,B
        ANI     FIRE_BUTTON
        RZ
        MVI     M,RELOAD_FRAMES
        LDA     CannonX
        ADI     CANNON_WIDTH/2
        MOV     H,A
        MVI     L,CANNON_Y+8-SHOT_SPEED
        SHLD    ShotY
        LXI     B,SHOT_SOUND
        JMP     PlaySound

UpdateShot:
        LHLD    ShotY
        MOV     A,L
        ORA     A
        RZ
        CALL    InThisPass
        RNZ
        LXI     D,ShotArt
        MVI     B,ShotArt.width
        CALL    EraseSprite
        MOV     A,L
        ADI     SHOT_SPEED
        STA     ShotY
        CALL    ShotEnds
        JC      .end
        LHLD    ShotY
        LXI     D,ShotArt
        MVI     B,ShotArt.width
        JMP     DrawSprite
.end:   XRA     A
        STA     ShotY
        RET

; Each of these tests deals with what the shot has hit, and sets carry if that is the end of it.
ShotEnds:
        CALL    ShotHitsBunker
        CNC     ShotHitsAlien
        CNC     ShotHitsSaucer
        IF      SHOTS_MEET_BOMBS
        CNC     ShotHitsBomb
        ENDIF
        RC
        LHLD    ShotY
        MOV     A,L
        CPI     SHOT_CEILING
        CMC
        RNC
        JMP     SparkOver

ShotHitsBunker:
        LHLD    ShotY
        LXI     D,ShotArt
        MVI     B,ShotArt.width
        CALL    StrikeFromBelow
        RNC
        CALL    TakeBigJob
        JNZ     .wait
        XRA     A
        CALL    DamageBunker
        STC
        RET
.wait:  LDA     ShotY
        SUI     SHOT_SPEED
        STA     ShotY
        RET

ShotHitsAlien:
        LDA     Landed                  ; then it is too late
        ORA     A
        RNZ
        LHLD    ShotY
        MOV     A,L
        SUI     SHOT_SPEED              ; and where it has just been, in case an alien has stepped there
        MOV     L,A
        CALL    AlienAt
        RNC
        MOV     D,A
        CALL    AlienMargin
        MOV     E,A
        MOV     A,D                     ; it misses if it is in the margin on either side
        CMP     E
        CMC
        RNC
        ADD     E
        CPI     ALIEN_WIDTH
        RNC
        CALL    KillAlien
        STC
        RET
