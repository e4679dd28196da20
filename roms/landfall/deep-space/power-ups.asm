; Power-ups, and the capsules that hold them until they are shot.

SHIELD          EQU     0
RAPID           EQU     1
DOUBLE          EQU     2
FREEZE          EQU     3
TIMED_POWER_UPS EQU     4
EXTRA_SHIP      EQU     4
NO_GIFT         EQU     0FFH

CAPSULE_WAIT    EQU     10              ; frames between turns
CAPSULE_FALL    EQU     3
CAPSULE_TURNS   EQU     CAPSULE_FRAMES/CAPSULE_WAIT
WARNING_TURNS   EQU     10              ; it blinks for the last few
GAUGE_STEP      EQU     16              ; of time, for each pixel of a gauge
GAUGE_LOAD      EQU     7

        VARIABLES
PowerUpTimes:
ShieldTime:     DS      1
RapidTime:      DS      1
DoubleTime:     DS      1
FreezeTime:     DS      1

        CODE
FullTimes:
        DB      SHIELD_TIME,RAPID_TIME,DOUBLE_TIME,FREEZE_TIME

; Gives a random power-up in A. Keeps BC and DE.
RandomGift:
        CALL    Random
        RLC
        RLC
        RLC
        RLC
        ANI     0FH
        LXI     H,.odds
        CALL    AddToHL
        MOV     A,M
        RET
.odds:  DB      SHIELD,SHIELD,SHIELD,SHIELD,RAPID,RAPID,RAPID,RAPID
        DB      DOUBLE,DOUBLE,DOUBLE,DOUBLE,FREEZE,FREEZE,FREEZE,EXTRA_SHIP

; The end of an explosion: the actor becomes a capsule if it has a gift, and otherwise leaves.
LeaveGift:
        LDA     ActorGift
        INR     A
        RZ
        MVI     C,CAPSULE
        CALL    Become
FloatCapsule:
        CPI     CAPSULE_TURNS
        JC      .fall
        XRA     A
        RET
.fall:  MOV     B,A
        LXI     H,ActorY
        MOV     A,M
        SUI     CAPSULE_FALL
        MOV     M,A
        LXI     D,Capsules
        MOV     A,B
        CPI     CAPSULE_TURNS-WARNING_TURNS
        JC      .full
        RRC
        JNC     .full
        LXI     D,EmptyCapsule
        XRA     A
        JMP     .show
.full:  LDA     ActorGift
.show:  CALL    ShowNth
        MVI     A,CAPSULE_WAIT
        RET

CollectCapsule:
        LXI     H,ActorGift
        MOV     A,M
        MVI     M,NO_GIFT
        CALL    GivePowerUp
        MVI     A,NO_POINTS
        STA     ActorWorth
        MVI     C,BURST
        CALL    Become
        LXI     B,BONUS_SOUND
        JMP     PlaySound

; Gives the player power-up A, or renews it.
GivePowerUp:
        CPI     EXTRA_SHIP
        JNZ     .timed
        STA     ShipsChanged
        JMP     ExtraLife
.timed: MOV     E,A
        MVI     D,0
        LXI     H,FullTimes
        DAD     D
        MOV     A,M
        LXI     H,PowerUpTimes
        DAD     D
        MOV     M,A
        RET

; The cheat and the demonstration begin with all but the freeze.
GrantFreePowerUps:
        LDA     Playing
        CMA
        LXI     H,Cheating
        ORA     M
        RZ
        IRP     GIFT,<SHIELD,RAPID,DOUBLE>
        MVI     A,GIFT
        CALL    GivePowerUp
        ENDM
        RET

; Runs one of them down, each in its turn, and asks for its gauge to be redrawn when that gets shorter.
RunPowerUps:
        LDA     FrameCount
        ANI     7
        CPI     TIMED_POWER_UPS
        RNC
        MOV     C,A
        LXI     H,PowerUpTimes
        CALL    AddToHL
        MOV     A,M
        ORA     A
        RZ
        DCR     M
        JZ      RedrawGauge
        ANI     GAUGE_STEP-1
        JZ      RedrawGauge
        DCR     A
        RNZ
        MOV     A,C                     ; the cheat's never lose that pixel
        CPI     FREEZE
        RZ
        LDA     Cheating
        ANI     GAUGE_STEP-1
        ADD     M
        MOV     M,A
        RET
