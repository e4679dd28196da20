; Bombs: bolts, which fall fast and straight, and orbs, which fall slower and at a slant.
; The even slots move on one frame and the odd slots on the next.

; A slot
BOMB_Y          EQU     0               ; 0 if free
BOMB_X          EQU     1               ; two bytes, the first a fraction; of its middle
BOMB_DRIFT      EQU     3               ; added to that at each step
BOMB_LOOK       EQU     5               ; BOLT or ORB
BOMB_SIDE       EQU     6               ; the side that is to paint it, or 0
BOMB_SHOWN      EQU     7               ; the low byte of its sprite's address, then its address on the screen, or 0
BOMB_BYTES      EQU     10

BOMB_WIDTH      EQU     3
XOR_BOMB        EQU     XorTallEnd-10*BOMB_WIDTH
SPENT           EQU     1               ; in BOMB_Y: it has ended, but is still on the screen
MOST_DRIFT      EQU     ORB_FALL+2
BOMB_SIDE_LOAD  EQU     4
BOMB_LOAD       EQU     2
SHIELD_SOUND    EQU     HIT_SOUND-8

        VARIABLES
Bombs:          DS      MOST_BOMBS*BOMB_BYTES
BombsInTurn:    DS      2               ; the first slot of those that move in this frame

        CODE
MoveBombs:
        LXI     H,Bombs
        LDA     FrameCount
        RRC
        JNC     .turn
        LXI     H,Bombs+BOMB_BYTES
.turn:  SHLD    BombsInTurn
        MVI     C,MOST_BOMBS/2
.slot:  MOV     A,M
        ORA     A
        CNZ     MoveBomb
        LXI     D,2*BOMB_BYTES
        DAD     D
        DCR     C
        JNZ     .slot
        RET

; Moves the bomb at HL. Keeps C and HL.
MoveBomb:
        PUSH    H
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        INX     H
        MOV     A,M
        ADD     E
        MOV     E,A
        INX     H
        MOV     A,M
        ADC     D
        MOV     D,A
        ADI     MOST_DRIFT+BOMB_WIDTH   ; it is on the left only if its last place was too
        CPI     BEAM_X
        MVI     A,RIGHT_SIDE
        SBI     0
        INX     H
        MOV     B,M
        INX     H
        MOV     M,A
        LXI     H,LeftLoad
        CPI     LEFT_SIDE
        JZ      .charge
        LXI     H,RightLoad
.charge:
        MOV     A,M
        ADI     BOMB_SIDE_LOAD
        MOV     M,A
        CHARGE  Elapsed,BOMB_LOAD
        POP     H
        PUSH    H
        INX     H
        MOV     M,E
        INX     H
        MOV     M,D
        POP     H
        MOV     A,D
        SUI     MOST_DRIFT+1
        CPI     SCREEN_WIDTH-2*(MOST_DRIFT+1)
        JNC     .spent
        MVI     E,ORB_FALL
        MOV     A,B
        CPI     ORB
        JZ      .fall
        MVI     E,BOLT_FALL
.fall:  LDA     Haste
        ADD     E
        MOV     E,A
        MOV     A,M
        SUB     E
        MOV     M,A
        CPI     SHIP_Y+8*SHIP_TALL
        RNC
        CPI     FLOOR_Y
        JC      .spent
        MOV     E,A
        CALL    BombShip
        RZ
.spent: MVI     M,SPENT
        RET

; Clears Z if a bomb of look B at spot DE hits the ship or its shield. Keeps C and HL.
BombShip:
        LDA     ShipSpot+1
        SUB     D
        ADI     SHIP_WIDTH/2+1
        CPI     SHIP_WIDTH+2
        SBB     A
        RZ
        PUSH    B
        PUSH    H
        XCHG
        MOV     A,L                     ; it changes pose every four pixels
        ANI     4
        RRC
        RRC
        MOV     C,A
        MOV     A,B
        CPI     BOLT+1
        MOV     A,C
        JC      .touch
        ADI     POSES
.touch: LXI     D,BombPictures
        CALL    NthPicture
        CALL    TouchesShip
        JZ      .done
        LDA     ShieldTime
        ORA     A
        CZ      DestroyShip
        LXI     B,SHIELD_SOUND
        CALL    PlaySound
        ORI     1
.done:  POP     H
        POP     B
        RET

; Paints the bombs of side B. Keeps B.
PaintBombs:
        LHLD    BombsInTurn
        LXI     D,BOMB_SIDE
        DAD     D
        MVI     E,2*BOMB_BYTES
        MVI     C,MOST_BOMBS/2
.slot:  MOV     A,M
        CMP     B
        CZ      PaintBomb
        DAD     D
        DCR     C
        JNZ     .slot
        RET

; Takes the bomb whose BOMB_SIDE is at HL off the screen and, unless it has ended, puts it on at its new place.
; Keeps BC, DE and HL.
PaintBomb:
        PUSH    B
        PUSH    H
        MVI     M,0
        INX     H
        MOV     E,M
        INX     H
        MOV     C,M
        INX     H
        MOV     A,M
        MVI     M,0
        MOV     H,A
        MOV     L,C
        MVI     D,HIGH BombArt
        LXI     B,COLUMN_BYTES-1
        ORA     A
        CNZ     XOR_BOMB
        POP     D
        PUSH    D
        LXI     H,BOMB_Y-BOMB_SIDE
        DAD     D
        MOV     A,M
        CPI     SPENT
        JZ      .free
        INX     H
        INX     H
        MOV     H,M
        DCR     H
        MOV     L,A
        ANI     7                       ; there is a sprite for each height in a byte
        RLC
        RLC
        RLC
        XCHG
        DCX     H
        ADD     M
        INX     H
        INX     H
        MOV     M,A
        XCHG
        CALL    ScreenAddress
        XCHG
        INX     H
        MOV     M,E
        INX     H
        MOV     M,D
        DCX     H
        DCX     H
        MOV     L,M
        MVI     H,HIGH BombArt
        XCHG
        CALL    XOR_BOMB
.done:  LXI     D,2*BOMB_BYTES
        POP     H
        POP     B
        RET
.free:  MVI     M,0
        JMP     .done
