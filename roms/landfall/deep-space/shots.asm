; The player's shots. Each fills one byte of the screen, and climbs a byte a frame.

SHOT_BYTES      EQU     5               ; side (0 if free), address, pixels to take off below it, pixels to put on
SHOT_PIXELS     EQU     0FFH
WING_GUN_X      EQU     5               ; from the middle
HELD_UP         EQU     4               ; added to the side, so that neither paints it
FIRE_LOAD       EQU     8
HIT_TEST_LOAD   EQU     7
HIT_LOAD        EQU     24              ; with the shots that are yet to move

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
.fire:  MOV     E,B
        LXI     B,FIRE_LOAD
        CALL    AskForTime
        RNC
        MOV     A,E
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
        CALL    ScreenAddress
        PUSH    H
        LXI     H,Shots
        LXI     D,SHOT_BYTES
        MVI     B,MOST_SHOTS
        CALL    FindFreeSlot
        POP     D
        RNZ
        LDA     ShipSpot+1              ; a pair goes to one side, to stay level
        CPI     BEAM_X-WING_GUN_X
        MVI     A,RIGHT_SIDE
        SBI     0
        MOV     M,A
        INX     H
        PUSH    H
        MOV     M,E
        INX     H
        MOV     M,D
        INX     H
        MVI     M,0
        POP     H
        JMP     Climb

MoveShots:
        MVI     B,0
        EACH_SLOT Shots,MOST_SHOTS,SHOT_BYTES,<ORA A>,NZ,MoveShot
        MOV     A,B
        STA     ShotsFlying
        LXI     H,Elapsed               ; about a unit each
        ADD     M
        INR     A
        MOV     M,A
        RET

; Moves the shot at HL and counts it in B, or frees it if it ended a frame ago.
MoveShot:
        ANI     NOT HELD_UP
        MOV     M,A
        LXI     D,SHOT_BYTES-1
        DAD     D
        MOV     A,M
        DCX     H
        MOV     M,A
        DCX     H
        DCX     H
        ORA     A
        JNZ     Climb
        DCX     H
        MOV     M,A
        RET

; Takes the shot whose address is at HL up a byte, and counts it in B if it flies on.
Climb:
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
        RZ
        LDAX    D                       ; a dark byte holds nothing to hit, which saves asking
        ORA     A
        CNZ     Strike
        RC
        MVI     M,SHOT_PIXELS
        INR     B
        RET

; Hits whatever has pixels in the byte at address DE. Sets carry if the shot, whose last byte is at HL, goes no
; further in this frame. Keeps BC and HL if it goes on.
Strike:
        PUSH    B
        PUSH    H
        LXI     B,HIT_LOAD*256+HIT_TEST_LOAD
        CALL    AskForTime
        JNC     HoldUpShot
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

; There is no time for a hit, so the shot stays where it was for a frame.
HoldUpShot:
        POP     H
        POP     B
        INR     B
        DCX     H
        MOV     A,M
        INX     H
        MOV     M,A
        DCX     H
        DCX     H
        DCX     H
        DCR     M
        DCX     H
        MOV     A,M
        ORI     HELD_UP
        MOV     M,A
        STC
        RET

; Paints the shots of side B. Keeps B.
PaintShots:
        EACH_SLOT Shots,MOST_SHOTS,SHOT_BYTES,<CMP B>,Z,PaintShot
        RET

PaintShot:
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
        RET
