; Entering initials: left and right choose a letter, and fire takes it.

PATIENCE_FRAMES EQU     20*60           ; with nothing pressed, after which the letter is taken as it stands
REPEAT_AFTER    EQU     20              ; frames of holding
REPEAT_EVERY    EQU     5
SIGNED_FRAMES   EQU     45

        VARIABLES
Patience:       DS      2               ; frames left
RepeatWait:     DS      1

        CODE
; Shows NewEntry, whose rank is character A, and fills in its initials.
EnterInitials:
        PUSH    PSW
        LXI     H,'A'*101H
        SHLD    NewEntry+ENTRY_INITIALS
        SHLD    NewEntry+ENTRY_INITIALS+1
        LXI     D,TableHeading
        CALL    PrintLines
        POP     PSW
        LXI     D,NewEntry
        MVI     L,TABLE_Y
        CALL    PrintEntry
        LXI     D,.text
        CALL    PrintLines
        CALL    ResetPatience
        LXI     D,NewEntry+ENTRY_INITIALS
        LXI     H,INITIALS_X*256+TABLE_Y
        MVI     B,INITIALS
.letter:
        PUSH    B
        CALL    ChooseLetter
        POP     B
        MVI     A,' '
        CALL    Underline
        LDAX    D
        CALL    PrintGlyph
        INX     D
        DCR     B
        JNZ     .letter
        MVI     B,SIGNED_FRAMES
        JMP     Pause
.text:  CENTRED 104,'ENTER YOUR INITIALS'
        CENTRED 56,'LEFT AND RIGHT TO CHOOSE'
        CENTRED 40,'FIRE TO ACCEPT'
        DB      END_OF_LINES

; Lets the player change the letter at DE, which stands at position HL. Keeps DE and HL.
ChooseLetter:
        CALL    NextFrame
        CALL    NextPass                ; the initials are on the left
        LDAX    D
        PUSH    H
        CALL    PutGlyph
        POP     H
        LDA     FrameCount
        ANI     8
        MVI     A,'-'
        JZ      .cursor
        MVI     A,' '
.cursor:
        CALL    Underline
        PUSH    H
        CALL    ReadDirection
        CNZ     TurnLetter
        CALL    IsTaken
        POP     H
        JZ      ChooseLetter
        RET

; Puts character A below position HL. Keeps BC, DE and HL.
Underline:
        PUSH    H
        PUSH    PSW
        MOV     A,L
        SUI     8
        MOV     L,A
        POP     PSW
        CALL    PutGlyph
        POP     H
        RET

; Gives in A the direction that was just pressed, or that repeats because it is held. Sets Z if there is none.
ReadDirection:
        LXI     H,RepeatWait
        LDA     Pressed
        ANI     LEFT_BUTTON+RIGHT_BUTTON
        JZ      .held
        MVI     M,REPEAT_AFTER
        RET
.held:  DCR     M
        MVI     A,0
        JNZ     .answer
        MVI     M,REPEAT_EVERY
        LDA     Held
.answer:
        ANI     LEFT_BUTTON+RIGHT_BUTTON
        RET

; Turns the letter at DE in direction A, round the alphabet.
TurnLetter:
        CPI     RIGHT_BUTTON
        LDAX    D
        JZ      .next
        DCR     A
        CPI     'A'
        JNC     .store
        MVI     A,'Z'
        JMP     .store
.next:  INR     A
        CPI     'Z'+1
        JC      .store
        MVI     A,'A'
.store: STAX    D
ResetPatience:
        LXI     H,PATIENCE_FRAMES
        SHLD    Patience
        RET

; Clears Z if fire was pressed, or the player has gone away.
IsTaken:
        LDA     Pressed
        ANI     FIRE_BUTTON
        JNZ     ResetPatience
        LHLD    Patience
        MOV     A,H
        ORA     L
        JZ      .gone
        DCX     H
        SHLD    Patience
        XRA     A
        RET
.gone:  INR     A
        RET
