; Actors: saucers, divers, explosions and all else that changes a few times a second.
; Each has a slot, and is copied to the variables below to be worked on.

; Kinds. Those before DISTANT_SAUCER are effects, and those from DIVER on can be hit.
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
MOST_DIVERS     EQU     2
MOST_EFFECTS    EQU     8
MOST_ACTORS     EQU     MOST_SAUCERS+MOST_DIVERS+MOST_EFFECTS
ACTOR_HIT_LOAD  EQU     4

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
ActorLate:      DS      1               ; frames for which its turn has been put off
ACTOR_BYTES     EQU     $-Actor

Actors:                                 ; in the order in which they ask for room
Divers:         DS      MOST_DIVERS*ACTOR_BYTES
Saucers:        DS      MOST_SAUCERS*ACTOR_BYTES
Effects:        DS      MOST_EFFECTS*ACTOR_BYTES
ActingSlot:     DS      1               ; its offset from Saucers
ActorsLeft:     DS      1               ; not 0 if there are any

        CODE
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
        SHLD    ActorStage              ; and ActorLate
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
        CHARGE  Elapsed,ACTOR_HIT_LOAD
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
