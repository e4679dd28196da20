; Refuses an edition whose variables do not fit.

        VARIABLES
        ASSERT  $ <= STACK_LIMIT, "The variables run into the stack."

        PLAYER_VARIABLES
        ASSERT  $ <= WaitingPlayer, "The variables of a player need a larger PLAYER_BYTES."

        CODE
