; A game for one player, or for two who take turns. The edition supplies:
;
;   NewPlayer   sets up the player's variables, which are all 0, and calls GiveLives
;   ShowField   draws the player's game as it stands
;   PlayLife    plays until the turn ends, and lowers Lives
;   GameOver    tells the player, who has no lives left

WAITING         EQU     WaitingPlayer-Player    ; add to a player's variable for the other player's

        PLAYER_VARIABLES
PlayerNumber:   DS      1               ; 0 for the first, 0FFH for the second
Lives:          DS      1               ; counting the one in play

        VARIABLES
TwoPlayers:     DS      1

        CODE
; Plays a whole game, for two if A is not 0.
PlayGame:
        STA     TwoPlayers
        LXI     H,Player
        LXI     B,2*PLAYER_BYTES
        CALL    NextFrame
        CALL    ClearBytes
        CALL    NextFrame
        LDA     TwoPlayers
        ORA     A
        CNZ     NewPlayer
        CALL    SwapPlayers
        CALL    NewPlayer
        MVI     A,0FFH
        STA     PlayerNumber+WAITING
.turn:  CALL    ShowField
.life:  CALL    PlayLife
        LDA     Playing                 ; the demonstration has one life
        ORA     A
        RZ
        LDA     Lives
        ORA     A
        CZ      GameOver
        LDA     Lives+WAITING
        ORA     A
        JZ      .alone
        CALL    SwapPlayers
        JMP     .turn
.alone: LDA     Lives
        ORA     A
        JNZ     .life
        LDA     PlayerNumber            ; the first player's controls work the attract mode
        ORA     A
        CNZ     SwapPlayers
        RET

; Takes a frame to itself.
SwapPlayers:
        LXI     H,Player
        LXI     D,WaitingPlayer
        LXI     B,PLAYER_BYTES
        CALL    NextFrame
.byte:  PUSH    B
        MOV     B,M
        LDAX    D
        MOV     M,A
        MOV     A,B
        STAX    D
        POP     B
        INX     H
        INX     D
        DCX     B
        MOV     A,B
        ORA     C
        JNZ     .byte
        JMP     NextFrame

; Gives a new player B lives, and as many more as the cabinet's switches ask for.
GiveLives:
        IN      SWITCH_PORT
        ANI     LIVES_SWITCHES
        ADD     B
        STA     Lives
        RET

ExtraLife:
        LXI     H,Lives
        INR     M
        JNZ     .chime
        DCR     M
.chime: LXI     B,BONUS_SOUND
        JMP     PlaySound
