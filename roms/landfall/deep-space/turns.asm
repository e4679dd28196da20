; The actors' turns. When one comes, and the frame has room, the actor is taken off the screen, the routine for its
; kind changes it, and it is put on again.

MOST_REFUSALS   EQU     3               ; in a frame
ACTOR_REACH     EQU     WIDEST_TALL/2+3 ; to the right of its spot, in one turn
SCAN_LOAD       EQU     4
TOUCH_LOAD      EQU     10
TURN_LOAD       EQU     11              ; of rules
REFUSAL_LOAD    EQU     2
LEAST_PAINTING  EQU     3

; Each is given in A the turns taken so far. It gives back the frames to wait, or 0 to leave.
Routines:
        DW      ShowBurst,ShowBlast,ShowSpark,FloatPoints,FlySaucer,Dive,FlySaucer,FloatCapsule

; For each kind, what it costs at most to take it off the screen and put it on again.
PaintingLoads:
        DB      14,28,7,15,20,12,20,16

RunActors:
        LXI     B,MOST_REFUSALS         ; B counts them
        EACH_SLOT Actors,MOST_ACTORS,ACTOR_BYTES,<ORA A>,NZ,RunActor
.count: MOV     A,B
        STA     ActorsLeft
        CHARGE  Elapsed,SCAN_LOAD
        RET

RunActorsInReverse:
        LXI     B,MOST_REFUSALS
        EACH_SLOT Actors+(MOST_ACTORS-1)*ACTOR_BYTES,MOST_ACTORS,-ACTOR_BYTES,<ORA A>,NZ,RunActor
        JMP     RunActors.count

; Counts down to the turn of the actor at HL, and lets it act if there is room. It stops asking after C refusals.
RunActor:
        INR     B
        DCR     M
        RNZ
        INR     M
        MOV     A,C
        ORA     A
        JZ      PutOffTurn
        LDA     LeftLoad                ; asking takes time too, so it stops once the frame is plainly full
        MOV     E,A
        LDA     Elapsed
        ADD     E
        CPI     FRAME_LIMIT-TURN_LOAD-LEAST_PAINTING
        JNC     PutOffTurn
        CALL    AskForTurn
        JC      TakeTurn
        CHARGE  Elapsed,REFUSAL_LOAD
        DCR     C
; An effect that is kept waiting skips a picture now and then, which lightens the load that held it up.
PutOffTurn:
        CALL    NoteWait
        LDA     FrameCount
        ANI     3
        CPI     3
        RNZ
        INX     H
        MOV     A,M
        CPI     DISTANT_SAUCER
        RNC
        LXI     D,ActorTurns-ActorKind
        DAD     D
        INR     M
        RET

; Sets carry if the frame has room for a turn of the actor at HL. Keeps BC and HL.
AskForTurn:
        PUSH    H
        PUSH    B
        INX     H
        MOV     C,M
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        LXI     H,PaintingLoads
        MVI     B,0
        DAD     B
        MOV     A,E                     ; down by the ship, it may also have to be compared with it
        CPI     SHIP_Y+8*SHIP_TALL+DIVE_FALL
        SBB     A
        ANI     TOUCH_LOAD
        ADD     M
        MOV     B,A
        MOV     A,D
        ADI     ACTOR_REACH
        MVI     C,TURN_LOAD
        CALL    AskForRoom
        POP     B
        POP     H
        RET

; Keeps BC.
TakeTurn:
        PUSH    B
        PUSH    H
        MOV     A,L
        SUI     LOW Saucers
        STA     ActingSlot
        LXI     D,Actor
        CALL    CopyActor
        XRA     A
        STA     ActorLate
        CALL    PlotActor
        LXI     H,Routines
        LDA     ActorKind
        CALL    LookUpWord
        LXI     H,ActorTurns
        MOV     A,M
        INR     M
        CALL    CallDE
        STA     ActorWait
        ORA     A
        CNZ     PlotActor
        POP     H
        CALL    StoreActor
        POP     B
        RET

CallDE:
        XCHG
        PCHL

PlotActor:
        LHLD    ActorPicture
        MOV     A,H
        ORA     L
        RZ
        XCHG
        LHLD    ActorY
        JMP     Plot
