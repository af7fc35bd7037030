// What the "movement" capability asks of a game's description, and the options that it adds.
#pragma once

#include "match/context.h"
#include "physics/movement.h"

// The fields of a PlayerAction that move a player.
enum walker_field {
    WALKER_FORWARD,
    WALKER_SIDE,
    WALKER_YAW,
    WALKER_PITCH,
    WALKER_JUMP,
    WALKER_CROUCH,
    WALKER_FIELD_COUNT,
};

// Places in the game's records.
struct walker_rules {
    int fields[WALKER_FIELD_COUNT];
    int style, options[MOVEMENT_OPTION_COUNT];
};

// Before the game's declarations are parsed: makes `rules->game` a copy that has the options of
// movement, all live. One that the game declares itself is left as it is.
bool walker_rules_add_options(struct rules *rules, struct error *error);

// Afterwards: sets `rules->walkers`. Neither does anything without the capability.
bool walker_rules_prepare(struct rules *rules, struct error *error);

struct movement_rules walker_rules_now(const struct match_setup *setup);
struct movement_command walker_command_of(const struct rules *rules, const fray_value *action);
