; The player's ship. It is the engine's cannon, with other clothes.

SHIP_MIDDLE     EQU     6               ; from CannonX
SHIP_TALL       EQU     2               ; bytes
SHIP_WIDTH      EQU     17              ; with its shield
FLAME_LOAD      EQU     3
DRESSING_LOAD   EQU     14

        VARIABLES
ShipAlive:      DS      1
ShipSpot:       DS      2
ShipPicture:    DS      2
ShipStride:     DS      2
FlameLit:       DS      1

        CODE
NewShip:
        MVI     A,SCREEN_WIDTH/2-SHIP_MIDDLE
        STA     CannonX
        STA     ShipAlive
        LXI     H,(SCREEN_WIDTH/2)*256+SHIP_Y
        SHLD    ShipSpot
        CALL    GrantFreePowerUps
        CALL    ChooseShipSide
        XRA     A
; Puts the ship on the screen, with its shield if A is 1.
ShowShip:
        PUSH    PSW
        LXI     D,ShipStrides
        CALL    NthPicture
        XCHG
        SHLD    ShipStride
        POP     PSW
        LXI     D,Ship
        CALL    NthPicture
        XCHG
        SHLD    ShipPicture
PlotShip:
        CALL    FindShip
        JMP     Plot

ChooseShipSide:
        CALL    ShipsReach
        JMP     ChooseSide

; Gives in A how far right the ship can reach in this frame. Keeps BC, DE and HL.
ShipsReach:
        LDA     ShipSpot+1
        ADI     SHIP_WIDTH/2+CANNON_SPEED
        RET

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
        RZ
        STA     ShipSpot+1
        ADD     H                       ; the stride lies half-way between the two spots
        RAR
        MOV     H,A
        XCHG
        LHLD    ShipStride
        XCHG
        JMP     Plot

; The flame is only for show, so it comes last and takes what room is left.
LightFlame:
        LDA     FrameCount
        ANI     1
        RZ
        LDA     ShipAlive
        ORA     A
        RZ
        CALL    ShipsReach
        LXI     B,FLAME_LOAD*256+FLAME_LOAD
        CALL    AskForRoom
        RNC
        MVI     A,1
        JMP     SwitchFlame

; It also chooses the ship's side.
PutOutFlame:
        CALL    ChooseShipSide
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
        LDA     ShieldTime
        CPI     GAUGE_STEP
        JC      .wear                   ; by its lowest bit
        MVI     A,1
.wear:  ANI     1
        MOV     E,A
        LDA     ShipPicture
        SUI     LOW Ship
        ADI     0FFH
        MVI     A,0
        RAL
        CMP     E
        RZ
        CALL    ShipsReach
        LXI     B,DRESSING_LOAD*256+DRESSING_LOAD/4
        CALL    AskForRoom
        RNC
        PUSH    D
        CALL    PlotShip
        POP     D
        MOV     A,E
        JMP     ShowShip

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
        JMP     BlowUp
