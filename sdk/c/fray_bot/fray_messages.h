// Stands in for the generated header, so that the linter can read the fixed files without a game.
#ifndef FRAY_MESSAGES_H
#define FRAY_MESSAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FRAY_GAME_NAME "game"
#define FRAY_SCHEMA_FINGERPRINT "0123456789abcdef"

typedef struct PlayerState {
    char unused;
} PlayerState;

typedef struct PlayerAction {
    char unused;
} PlayerAction;

PlayerState player_state_default(void);
PlayerAction player_action_default(void);

#endif
