; The player's shots. Each fills one byte of the screen, and climbs a byte a frame.

SHOT_BYTES      EQU     5               ; side (0 if free), address, pixels to take off below it, pixels to put on
SHOT_PIXELS     EQU     0FFH
WING_GUN_X      EQU     5               ; from the middle
HIT_TEST_LOAD   EQU     9

        VARIABLES
Shots:          DS      MOST_SHOTS*SHOT_BYTES
ShotsFlying:    DS      1
Reloading:      DS      1               ; frames

        CODE
; Fires while the button is down: once the last shot has ended, or without waiting for that with rapid fire.
WorkTrigger:
        LXI     H,Reloading
        MOV     A,M
        ORA     A
        JZ      .ready
        DCR     M
        RNZ
.ready: LDA     ShipAlive
        ORA     A
        CNZ     AnyTargets
        RZ
        CALL    Buttons
        ANI     FIRE_BUTTON
        RZ
        MVI     B,RAPID_FRAMES
        LDA     RapidTime
        ORA     A
        JNZ     .fire
        MVI     B,RELOAD_FRAMES
        LDA     ShotsFlying
        ORA     A
        RNZ
.fire:  MOV     A,B
        STA     Reloading
        LXI     B,SHOT_SOUND
        CALL    PlaySound
        LDA     DoubleTime
        ORA     A
        JZ      Fire
        MVI     A,-WING_GUN_X
        CALL    Fire
        MVI     A,WING_GUN_X
; Fires from A pixels right of the ship's middle.
Fire:
        LHLD    ShipSpot
        ADD     H
        MOV     H,A
        MVI     L,SHIP_Y+8              ; its first move takes it clear of the ship
        MOV     C,A
        CALL    ScreenAddress
        PUSH    H
        LXI     H,Shots
        LXI     D,SHOT_BYTES
        MVI     B,MOST_SHOTS
        CALL    FindFreeSlot
        POP     D
        RNZ
        PUSH    H
        INX     H
        MOV     M,E
        INX     H
        MOV     M,D
        INX     H
        MVI     M,0
        POP     H
        MOV     A,C
        CPI     BEAM_X
        MVI     A,RIGHT_SIDE
        SBI     0
        MOV     M,A
        JMP     Climb

MoveShots:
        XRA     A
        STA     ShotsFlying
        LXI     H,Shots
        MVI     B,MOST_SHOTS
.slot:  MOV     A,M
        ORA     A
        CNZ     MoveShot
        LXI     D,SHOT_BYTES
        DAD     D
        DCR     B
        JNZ     .slot
        RET

; Moves the shot at HL, or frees it if it ended a frame ago. Keeps BC and HL.
MoveShot:
        XCHG
        LXI     H,SHOT_BYTES-1
        DAD     D
        MOV     A,M
        DCX     H
        MOV     M,A
        XCHG
        ORA     A
        JNZ     Climb
        MOV     M,A
        RET

; Takes the shot at HL up a byte. Keeps BC and HL.
Climb:
        PUSH    H
        MOV     A,M
        LXI     D,LeftLoad
        DCR     A
        JZ      .charge
        LXI     D,RightLoad
.charge:
        XCHG
        INR     M
        LXI     H,RulesLoad
        INR     M
        XCHG
        INX     H
        INR     M
        MOV     E,M
        INX     H
        MOV     D,M
        INX     H
        INX     H
        MVI     M,0
        MOV     A,E
        ANI     COLUMN_BYTES-1
        CPI     CEILING_Y/8+1
        JZ      .done
        LDAX    D                       ; a dark byte holds nothing to hit, which saves asking
        ORA     A
        CNZ     Strike
        JC      .done
        MVI     M,SHOT_PIXELS
        LXI     H,ShotsFlying
        MVI     M,1
.done:  POP     H
        RET

; Hits whatever has pixels in the byte at address DE, and sets carry if there was anything. Keeps BC and HL.
Strike:
        PUSH    B
        PUSH    H
        CHARGE  RulesLoad,HIT_TEST_LOAD
        LXI     H,-VIDEO_RAM
        DAD     D
        DAD     H
        DAD     H
        DAD     H
        MOV     B,H
        MOV     C,L
        PUSH    B
        CALL    StrikeFormation
        POP     B
        CNC     StrikeActors
        CNC     StrikeBoss
        POP     H
        POP     B
        RET

; Paints the shots of side B. Keeps B.
PaintShots:
        LXI     H,Shots
        LXI     D,SHOT_BYTES
        MVI     C,MOST_SHOTS
.slot:  MOV     A,M
        CMP     B
        CZ      .paint
        DAD     D
        DCR     C
        JNZ     .slot
        RET
.paint: PUSH    H
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        INX     H
        DCX     D
        LDAX    D
        XRA     M
        STAX    D
        INX     H
        INX     D
        LDAX    D
        XRA     M
        STAX    D
        LXI     D,SHOT_BYTES
        POP     H
        RET
