; An extra cannon for every BONUS_POINTS, or for fewer if the cabinet's switch is set.

SWITCHED_BONUS  EQU     1000H

        PLAYER_VARIABLES
NextBonus:      DS      3

        CODE
CheckBonus:
        LXI     H,NextBonus
        CALL    CompareScore
        RC
        CALL    ExtraLife

RaiseBonus:
        LXI     H,NextBonus
        LXI     D,BONUS_POINTS
        IN      SWITCH_PORT
        ANI     BONUS_SWITCH
        JZ      AddPoints
        LXI     D,SWITCHED_BONUS
        JMP     AddPoints
