; Explosions. An animation is its width, its number of pictures, and then the pictures.

MOST_EXPLOSIONS EQU     8
PICTURE_FRAMES  EQU     5

; An explosion is seven bytes: a timer (0 when the slot is free), y, x, the width, the pictures still to come and the
; address of the next. The one on the screen lies just before that.
EXPLOSION_BYTES EQU     7
JUST_BEGUN      EQU     0FFH            ; in the timer: nothing is on the screen yet

        VARIABLES
Explosions:     DS      MOST_EXPLOSIONS*EXPLOSION_BYTES

        CODE
; Starts a small explosion around the pixel at HL.
SparkAt:
        DCR     L
        DCR     L
; The same, with its bottom at HL. Sets carry.
SparkOver:
        DCR     H
        DCR     H
        LXI     D,Spark

; Starts animation DE at position HL. Sets carry. Shots and bombs come too seldom to fill the slots.
Explode:
        PUSH    D
        PUSH    H
        LXI     H,Explosions
        LXI     D,EXPLOSION_BYTES
        MVI     B,MOST_EXPLOSIONS
        CALL    FindFreeSlot
        POP     B
        POP     D
        STC
        RNZ
        MVI     M,JUST_BEGUN
        INX     H
        MOV     M,C
        INX     H
        MOV     M,B
        REPT    2
        INX     H
        LDAX    D
        MOV     M,A
        INX     D
        ENDM
        INX     H
        MOV     M,E
        INX     H
        MOV     M,D
        RET

; A change of picture is a big job, so they all stand still in a pass that has had one.
UpdateExplosions:
        LDA     Busy
        ORA     A
        RNZ
        LXI     H,Explosions
        LXI     D,EXPLOSION_BYTES
        MVI     B,MOST_EXPLOSIONS
.slot:  MOV     A,M
        ORA     A
        JZ      .next
        PUSH    H
        INX     H
        INX     H
        MOV     H,M
        CALL    InThisPass
        POP     H
        JNZ     .next
        MOV     A,M
        CPI     JUST_BEGUN
        JZ      NextPicture
        DCR     M
        JZ      NextPicture
.next:  DAD     D
        DCR     B
        JNZ     .slot
        RET

; HL = the slot, whose timer is 0 or JUST_BEGUN.
NextPicture:
        CALL    TakeBigJob
        MOV     C,M
        MVI     M,PICTURE_FRAMES
        PUSH    H
        INX     H
        MOV     E,M
        INX     H
        MOV     D,M
        PUSH    D                       ; its position
        INX     H
        MOV     B,M
        INX     H
        DCR     M
        PUSH    PSW                     ; minus if no picture is left
        INX     H
        MOV     A,M
        MOV     E,A
        ADD     B
        MOV     M,A
        INX     H
        MOV     D,M
        JNC     .loaded
        INR     M
.loaded:
        POP     PSW
        POP     H
        JM      .finish
        CALL    ErasePicture
        CALL    DrawPicture
        POP     H
        RET
.finish:
        CALL    ErasePicture
        POP     H
        MVI     M,0
        RET

; Rubs out the picture before DE, unless C is JUST_BEGUN. Keeps BC, DE and HL.
ErasePicture:
        MOV     A,C
        CPI     JUST_BEGUN
        RZ
        PUSH    D
        MOV     A,E
        SUB     B
        MOV     E,A
        MOV     A,D
        SBI     0
        MOV     D,A
        CALL    .erase
        CALL    MendBunker
        POP     D
        RET
.erase: MOV     A,B
        CPI     ALIEN_WIDTH
        JC      EraseSprite
        JMP     BlankSprite

; A large explosion takes the place of what blew up, which lay on whole bytes. A small one can be anywhere.
DrawPicture:
        MOV     A,B
        CPI     ALIEN_WIDTH
        JC      DrawSprite
        JMP     PutSprite
