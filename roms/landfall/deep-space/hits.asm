; Hits are decided by the pixels of the pictures, since the screen may show several things in one place.

LOOK_LOAD       EQU     3

; Gives in A the eight pixels from position BC upwards that picture DE lights when it stands at spot HL.
; Sets Z if there are none. Keeps BC, DE and HL.
PixelsAt:
        LDAX    D
        ORA     A
        RAR
        ADD     B
        SUB     H                       ; the column
        XCHG
        CMP     M
        XCHG
        JC      .within
        XRA     A
        RET
.within:
        PUSH    B
        PUSH    D
        PUSH    H
        MOV     H,A
        CHARGE  Elapsed,LOOK_LOAD
        MOV     A,C
        ADI     7
        SUB     L
        MOV     L,A                     ; the height of the top pixel in the picture
        CMA
        OUT     SHIFT_AMOUNT
        CALL    OpenPicture
        MOV     A,L
        RRC
        RRC
        RRC
        ANI     1FH
        MOV     B,A                     ; the byte that holds it
        DCR     B
        CALL    .feed
        INR     B
        CALL    .feed
        IN      SHIFT_RESULT
        MOV     B,A
        XRA     A
        OUT     SHIFT_DATA
        ORA     B
        POP     H
        POP     D
        POP     B
        RET
.feed:  MOV     A,B                     ; gives the shifter byte B of column H, or 0 if there is no such byte
        CMP     C
        MVI     A,0
        JNC     .fed
        PUSH    B
        PUSH    H
        MOV     A,B
.skip:  ADD     H
        DCR     C
        JNZ     .skip
        MOV     L,A
        MOV     H,C
        DAD     D
        MOV     A,M
        POP     H
        POP     B
.fed:   OUT     SHIFT_DATA
        RET

; Clears Z if picture DE, which is one byte tall and at spot HL, shares a pixel with the ship.
TouchesShip:
        LDA     ShipAlive
        ORA     A
        RZ
        MOV     A,L
        SUI     SHIP_Y-7                ; how high its top pixel is in the ship
        CPI     8*SHIP_TALL+7
        JNC     .clear
        CALL    PlacePicture
        LDA     ShipSpot+1
        SUI     SHIP_WIDTH/2
        MOV     C,A
        MOV     A,H
        SUB     C                       ; the ship's column under its first
        JP      .trim
        ADD     B                       ; or, if that is off the ship, under its last
        JM      .clear
        JZ      .clear
        MOV     C,A
        MOV     A,B
        SUB     C
        XCHG
        CALL    AddToHL
        XCHG
        MOV     B,C
        XRA     A
.trim:  MOV     C,A
        MVI     A,SHIP_WIDTH-1
        SUB     C
        JC      .clear
        CMP     B
        JNC     .compare
        MOV     B,A
        INR     B
.compare:
        MOV     A,L
        SUI     SHIP_Y-7
        JMP     CompareWithShip
.clear: XRA     A
        RET

; Clears Z if B columns of sprite DE meet the ship's, from its column C on. A is the height of their top pixel in it.
CompareWithShip:
        PUSH    B
        PUSH    PSW
        CMA
        OUT     SHIFT_AMOUNT
        LDA     Elapsed
        ADD     B
        ADI     2
        STA     Elapsed
        LHLD    ShipPicture
        INX     H
        INX     H
        INX     H
        MOV     A,M
        INX     H
        MOV     H,M
        MOV     L,A
        MVI     B,0
        DAD     B
        DAD     B
        DCR     B                       ; B and C mask the bytes that lie below and above the ship
        MOV     C,B
        POP     PSW
        CPI     8
        JNC     .high
        DCX     H
        INR     B
.high:  CPI     16
        JC      .start
        INX     H
        INR     C
.start: POP     PSW
.column:
        PUSH    PSW
        MOV     A,M
        ANA     B
        OUT     SHIFT_DATA
        INX     H
        MOV     A,M
        ANA     C
        OUT     SHIFT_DATA
        INX     H
        IN      SHIFT_RESULT
        XCHG
        ANA     M
        XCHG
        INX     D
        JNZ     .touch
        POP     PSW
        DCR     A
        JNZ     .column
        OUT     SHIFT_DATA
        RET
.touch: POP     PSW
        XRA     A
        OUT     SHIFT_DATA
        INR     A
        RET
