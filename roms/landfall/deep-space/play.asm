; A ship's life, frame by frame.

AFTERMATH_FRAMES EQU    110
MESSAGE_FRAMES  EQU     120
GAME_OVER_Y     EQU     208
PLAYER_Y        EQU     184

NewPlayer:
        MVI     B,SHIPS
        CALL    GiveLives
        LDA     Playing
        ORA     A
        JZ      ChooseDemonstration
        RET

; PlayLife draws the field, as it starts afresh for each ship. This only says whose turn it is.
ShowField:
        LDA     TwoPlayers
        ORA     A
        RZ
        CALL    WipeScreen
        CALL    PrintPlayer
        MVI     B,MESSAGE_FRAMES/2
        JMP     Pause

PlayLife:
        CALL    WipeScreen
        CALL    NextFrame
        LXI     H,FieldVariables
        LXI     B,FieldVariablesEnd-FieldVariables
        CALL    ClearBytes
        CALL    NextFrame
        CALL    ShowStatus
        CALL    NextFrame
        CALL    NewShip
        CALL    ShowFrame
.level: CALL    AnyEnemies
        CZ      NextLevel
        CALL    Warp
        CALL    BeginLevel
.fight: CALL    FightFrame
        LDA     ShipAlive
        ORA     A
        JZ      LoseShip
        CALL    AnyTargets
        CZ      AnyMissiles
        JNZ     .fight
        JMP     .level

LoseShip:
        CALL    WreckShip
        MVI     B,AFTERMATH_FRAMES
.frame: PUSH    B
        CALL    FightFrame
        POP     B
        DCR     B
        JNZ     .frame
        LDA     Cheating
        ORA     A
        JNZ     SpareTheCheat
        LXI     H,Lives
        DCR     M
        RET

; What cannot wait for room comes first. Shots come before anything that they can hit has moved.
FightFrame:
        CALL    PaceBombs
        CC      MoveBombs
        CALL    FlyShip
        CALL    RamShip
        CALL    LimitRightPass
        CALL    MoveShots
        CALL    WorkTrigger
        CALL    RunLongestWaiter
        CALL    EmptyBombBay
        CALL    RunPowerUps
        CALL    RunBoss
        CALL    RunTheRest
        CALL    WatchForSurrender
        CALL    LightFlame
        JMP     ShowFrame

; Every few frames the order is turned round, so that neither the formation nor the actors always ask last.
RunTheRest:
        LDA     FrameCount
        ANI     3
        JZ      .reversed
        CALL    RunFormation
        JMP     RunActors
.reversed:
        CALL    RunActorsInReverse
        JMP     RunFormation

; Clears Z while the level has aliens or a boss.
AnyEnemies:
        LDA     AliensLeft
        LXI     H,BossHealth
        ORA     M
        RET

; Clears Z while it has those, or anything that they leave behind.
AnyTargets:
        CALL    AnyEnemies
        LXI     H,ActorsLeft
        ORA     M
        LXI     H,BossFlashes
        ORA     M
        RET

; Clears Z while a shot or a bomb is in flight.
AnyMissiles:
        LXI     H,Shots
        LXI     D,SHOT_BYTES
        MVI     B,MOST_SHOTS
        CALL    .slot
        RNZ
        LXI     H,Bombs
        LXI     D,BOMB_BYTES
        MVI     B,MOST_BOMBS
.slot:  MOV     A,M
        ORA     A
        RNZ
        DAD     D
        DCR     B
        JNZ     .slot
        RET

GameOver:
        CALL    WipeScreen
        CALL    ShowStatus
        LDA     TwoPlayers
        ORA     A
        CNZ     PrintPlayer
        LXI     D,.text
        CALL    PrintLines
        MVI     B,MESSAGE_FRAMES
        CALL    Pause
        LDA     Cheating
        ORA     A
        JZ      RecordScore
        RET
.text:  CENTRED GAME_OVER_Y,'G A M E   O V E R'
        DB      END_OF_LINES

PrintPlayer:
        LXI     D,.text
        CALL    PrintLines
        LDA     PlayerNumber
        ANI     1
        ADI     '1'
        JMP     PrintGlyph
.text:  TEXT_AT (SCREEN_WIDTH-8*GLYPH_WIDTH)/2,PLAYER_Y,'PLAYER '
        DB      END_OF_LINES
