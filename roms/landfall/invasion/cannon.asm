; The player's cannon.

CANNON_HEIGHT   EQU     6               ; a bomb may brush the barrel

        VARIABLES
CannonAlive:    DS      1

        CODE
NewCannon:
        MVI     A,CANNON_START_X
        STA     CannonX
        MVI     A,1
        STA     CannonAlive
        RET

WorkCannon:
        LDA     CannonAlive
        ORA     A
        RZ
        LDA     Playing
        ORA     A
        LDA     Held
        JNZ     .work
        LDA     DemoButtons
.work:  MOV     B,A
        CALL    Steer
        CALL    WorkTrigger
        CALL    CannonPosition
        LXI     D,CannonArt             ; a blank column on each side rubs out its trail
        MVI     B,CannonArt.width
        JMP     PutSprite

; Gives the position of its picture in HL.
CannonPosition:
        LDA     CannonX
        SUI     CANNON_SPEED
        MOV     H,A
        MVI     L,CANNON_Y
        RET

DestroyCannon:
        XRA     A
        STA     CannonAlive
        STA     Fighting
        LXI     B,DEATH_SOUND
        CALL    PlaySound
        CALL    CannonPosition
        LXI     D,CannonBurst
        JMP     Explode
