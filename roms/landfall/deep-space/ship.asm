; The player's ship. It is the engine's cannon, with other clothes.

SHIP_MIDDLE     EQU     6               ; from CannonX
SHIP_TALL       EQU     2               ; bytes
SHIP_WIDTH      EQU     17              ; with its shield
SHIP_REACH      EQU     SHIP_WIDTH/2+ALIEN_WIDTH/2
DRESSING_LOAD   EQU     14

        VARIABLES
ShipAlive:      DS      1
ShipSpot:       DS      2
ShipPicture:    DS      2
FlameLit:       DS      1
ShipStrideArt:  DS      (SHIP_WIDTH+CANNON_SPEED)*SHIP_TALL

        CODE
ShipStride:
        PICTURE SHIP_WIDTH+CANNON_SPEED,SHIP_TALL,ShipStrideArt

NewShip:
        MVI     A,SCREEN_WIDTH/2-SHIP_MIDDLE
        STA     CannonX
        STA     ShipAlive
        LXI     H,(SCREEN_WIDTH/2)*256+SHIP_Y
        SHLD    ShipSpot
        CALL    GrantFreePowerUps
        LXI     D,Ship
; Puts the ship on the screen as picture DE.
ShowShip:
        LHLD    ShipSpot
        CALL    Plot
        XCHG
        SHLD    ShipPicture
        XCHG
        LXI     H,ShipStrideArt
        MVI     A,CANNON_SPEED*SHIP_TALL
        JMP     MakeStride

; Gives the ship's picture in DE and its spot in HL.
FindShip:
        LHLD    ShipPicture
        XCHG
        LHLD    ShipSpot
        RET

FlyShip:
        LDA     ShipAlive
        ORA     A
        RZ
        CALL    PutOutFlame
        CALL    DressShip
        CALL    Buttons
        MOV     B,A
        CALL    Steer
        LHLD    ShipSpot
        LDA     CannonX
        ADI     SHIP_MIDDLE
        CMP     H
        JZ      .flame
        STA     ShipSpot+1
        ADD     H                       ; the stride lies half-way between the two spots
        RAR
        MOV     H,A
        LXI     D,ShipStride
        CALL    Plot
.flame: LDA     FrameCount
        ANI     2
        RZ
        LDA     ShipSpot+1
        LXI     B,3*256+1
        CALL    AskForRoom
        RNC
        MVI     A,1
        JMP     SwitchFlame

PutOutFlame:
        LDA     FlameLit
        ORA     A
        RZ
        XRA     A
SwitchFlame:
        STA     FlameLit
        LHLD    ShipSpot
        LXI     D,Flame
        JMP     Plot

; Gives in A the buttons that fly the ship.
Buttons:
        LDA     Playing
        ORA     A
        JZ      Autopilot
        LDA     Held
        RET

; Puts the shield on or takes it off. It blinks before it fails.
DressShip:
        LXI     B,Ship
        LDA     ShieldTime
        ORA     A
        JZ      .wear
        CPI     16
        JNC     .shield
        RRC
        JNC     .wear
.shield:
        LXI     B,ShieldedShip
.wear:  CALL    FindShip
        MOV     A,C
        CMP     E
        RZ
        PUSH    B
        MOV     A,H
        LXI     B,DRESSING_LOAD*256+DRESSING_LOAD
        CALL    AskForRoom
        CC      .change
        POP     B
        RET
.change:
        CALL    Plot
        MOV     A,E
        LXI     D,Ship
        CMP     E
        JNZ     ShowShip
        LXI     D,ShieldedShip
        JMP     ShowShip

; Clears Z if picture DE, at spot HL, shares a pixel with the ship.
TouchesShip:
        MOV     A,L
        CPI     SHIP_Y+8*SHIP_TALL
        JNC     SpriteTouchesShip.clear
        LDA     ShipAlive
        ORA     A
        RZ
        LDA     ShipSpot+1
        SUB     H
        ADI     SHIP_REACH
        CPI     2*SHIP_REACH+1
        JNC     SpriteTouchesShip.clear
        CALL    PlacePicture
; The same for sprite DE at position HL, B columns wide and C bytes tall.
SpriteTouchesShip:
.column:
        PUSH    B
        PUSH    H
.byte:  LDAX    D
        INX     D
        ORA     A
        CNZ     .compare
        JNZ     .touch
        MOV     A,L
        ADI     8
        MOV     L,A
        DCR     C
        JNZ     .byte
        POP     H
        POP     B
        INR     H
        DCR     B
        JNZ     .column
.clear: XRA     A
        RET
.touch: POP     H
        POP     B
        RET
.compare:                               ; pixels A, at position HL, with the ship's
        PUSH    B
        PUSH    D
        PUSH    H
        PUSH    PSW
        CHARGE  RulesLoad,3
        MOV     B,H
        MOV     C,L
        CALL    FindShip
        CALL    PixelsAt
        POP     B
        ANA     B
        POP     H
        POP     D
        POP     B
        RET

; The ship is only doomed here, as an actor may be in the middle of its turn. It explodes in the next frame.
DestroyShip:
        XRA     A
        STA     ShipAlive
        RET

WreckShip:
        CALL    PutOutFlame
        LXI     B,DEATH_SOUND
        CALL    PlaySound
        CALL    FindShip
        LXI     B,NO_POINTS*256+BLAST
        JMP     Explode
