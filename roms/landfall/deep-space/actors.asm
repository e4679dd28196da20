; Actors: saucers, divers, explosions and all else that changes a few times a second.
;
; When an actor's turn comes, and the frame has room, it is copied to the variables below and taken off the screen.
; The routine for its kind changes them, and it is put on again.

; Kinds. Those from DIVER on can be hit.
BURST           EQU     0
BLAST           EQU     1
SPARK           EQU     2
POINTS          EQU     3
DISTANT_SAUCER  EQU     4
DIVER           EQU     5
NEAR_SAUCER     EQU     6
CAPSULE         EQU     7

NO_PICTURE      EQU     0
MOST_SAUCERS    EQU     3
MOST_DIVERS     EQU     3
MOST_EFFECTS    EQU     6
MOST_ACTORS     EQU     MOST_SAUCERS+MOST_DIVERS+MOST_EFFECTS
TURN_LOAD       EQU     7               ; of rules
TURN_MARGIN     EQU     6               ; for a picture that grows, or goes through the shifter
UNSEEN_LOAD     EQU     5               ; taken for the picture of an actor that has none

        VARIABLES
Actor:
ActorWait:      DS      1               ; frames to its next turn; 0 if the slot is free
ActorKind:      DS      1
ActorY:         DS      1               ; its spot
ActorX:         DS      1
ActorPicture:   DS      2               ; or NO_PICTURE
ActorWorth:     DS      1               ; a line of Scores, or NO_POINTS
ActorGift:      DS      1               ; the power-up that it leaves, or NO_GIFT
ActorTurns:     DS      1               ; taken as this kind
ActorFraction:  DS      1               ; of its x
ActorDrift:     DS      1               ; sideways, in sixteenths of a pixel a turn
ActorStage:     DS      1
ACTOR_BYTES     EQU     $-Actor

Actors:
Saucers:        DS      MOST_SAUCERS*ACTOR_BYTES
Divers:         DS      MOST_DIVERS*ACTOR_BYTES
Effects:        DS      MOST_EFFECTS*ACTOR_BYTES
ActorsEnd:
ActingSlot:     DS      1               ; its offset
ActorsLeft:     DS      1               ; not 0 if there are any
FirstToAct:     DS      1               ; the offset of the first that found no room, so that none waits for ever

        CODE
Routines:
        DW      ShowBurst,ShowBlast,ShowSpark,FloatPoints,FlySaucer,Dive,FlySaucer,FloatCapsule

; Makes the variables a new actor of kind C and worth B, at spot HL, where its picture DE is already on the screen.
; Keeps DE and HL.
NewActor:
        SHLD    ActorY
        PUSH    H
        XCHG
        SHLD    ActorPicture
        XCHG
        MOV     H,C
        MVI     L,1
        SHLD    ActorWait
        MOV     L,B
        MVI     H,NO_GIFT
        SHLD    ActorWorth
        LXI     H,0
        SHLD    ActorTurns
        SHLD    ActorDrift
        POP     H
        RET

; Sets Z, and gives it in HL, if one of the B slots at HL is free.
FindFreeActor:
        LXI     D,ACTOR_BYTES
        JMP     FindFreeSlot

; Copies the variables to the slot at HL.
StoreActor:
        MVI     A,1
        STA     ActorsLeft
        XCHG
        LXI     H,Actor
CopyActor:
        REPT    ACTOR_BYTES
        MOV     A,M
        STAX    D
        INX     H
        INX     D
        ENDM
        RET

RunActors:
        LDA     FirstToAct
        LXI     H,Actors
        CALL    AddToHL
        LXI     B,MOST_ACTORS*256       ; C is 0 until one has found no room
        MOV     A,C
        STA     ActorsLeft
.slot:  MOV     A,M
        ORA     A
        JZ      .next
        STA     ActorsLeft
        DCR     M
        CZ      OfferTurn
.next:  LXI     D,ACTOR_BYTES
        DAD     D
        MOV     A,L
        CPI     LOW ActorsEnd
        JNZ     .count
        LXI     H,Actors
.count: DCR     B
        JNZ     .slot
        RET

; Lets the actor at HL act, if there is room. Keeps B and HL.
OfferTurn:
        INR     M
        PUSH    H
        PUSH    B
        INX     H
        INX     H
        INX     H
        MOV     C,M
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        MOV     A,D
        ORA     E
        MVI     A,UNSEEN_LOAD
        JZ      .ask
        INX     D
        LDAX    D
.ask:   ADD     A
        ADI     TURN_MARGIN
        MOV     B,A
        MOV     A,C
        ADI     WIDEST_TALL/2
        MVI     C,TURN_LOAD
        CALL    AskForRoom
        POP     B
        POP     H
        JC      TakeTurn
PutOffTurn:
        LDA     RulesLoad
        INR     A
        STA     RulesLoad
        INR     C
        MOV     A,C
        DCR     A
        RNZ
        MOV     A,L
        SUI     LOW Actors
        STA     FirstToAct
        RET

; Keeps BC and HL.
TakeTurn:
        PUSH    B
        PUSH    H
        MOV     A,L
        SUI     LOW Actors
        STA     ActingSlot
        LXI     D,Actor
        CALL    CopyActor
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
        PUSH    H
        CALL    StoreActor
        POP     H
        POP     B
        RET

; The routine of a kind is given in A the turns taken so far. It gives back the frames to wait, or 0 to leave.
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

; Gives the actor picture number A of those at DE.
ShowNth:
        CALL    NthPicture
        XCHG
        SHLD    ActorPicture
        RET

; Makes the actor one of kind C, from the start. Keeps HL.
Become:
        MOV     A,C
        STA     ActorKind
        XRA     A
        STA     ActorTurns
        RET

; Moves the actor sideways by A sixteenths of a pixel, and gives its x in A.
Drift:
        MOV     L,A
        ADD     A
        SBB     A
        MOV     H,A
        DAD     H
        DAD     H
        DAD     H
        DAD     H
        LDA     ActorFraction
        ADD     L
        STA     ActorFraction
        LDA     ActorX
        ADC     H
        STA     ActorX
        RET

; Hits the first actor that can be hit and has pixels in the byte at position BC. Sets carry if there is one. Keeps BC.
StrikeActors:
        LXI     H,Actors
.slot:  MOV     A,M
        ORA     A
        CNZ     .strike
        RC
        LXI     D,ACTOR_BYTES
        DAD     D
        MOV     A,L
        CPI     LOW Effects
        JNZ     .slot
        RET
.strike:
        INX     H
        MOV     A,M
        DCX     H
        CPI     DIVER
        CMC
        RNC
        PUSH    H
        INX     H
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        PUSH    D
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        POP     H
        MOV     A,D
        ORA     E
        CNZ     PixelsAt
        POP     H
        RZ
        PUSH    H
        LXI     D,Actor
        CALL    CopyActor
        CALL    HitActor
        MVI     A,1
        STA     ActorWait
        POP     H
        CALL    StoreActor
        STC
        RET

HitActor:
        CHARGE  RulesLoad,6
        LDA     ActorKind
        CPI     CAPSULE
        JZ      CollectCapsule
        MVI     C,BURST
        CPI     DIVER
        JZ      .award
        MVI     C,BLAST
.award: LDA     ActorWorth
        MOV     B,A
        CALL    Award
        JMP     Become
