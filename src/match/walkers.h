// Walkers: the players of a game with the "movement" capability, whom their commands move.
//
// A command lasts one tick, and each tick earns a seat one. So the order and the bunching of a
// seat's commands may vary, but never how much time they add up to.
#pragma once

#include "base/reader.h"
#include "match/entity_table.h"
#include "physics/movement.h"

enum {
    WALKER_PATIENCE_MS = 250,    // How long a person's player stands still for a late command.
    WALKER_MAX_CREDIT_MS = 300,  // How much lost time a seat may make up.
    WALKER_MAX_ARREARS_MS = 500, // Of waits that are neither made up nor paid for.
    WALKER_WAIT_COST = 16,       // Ticks of moving that pay for one of waiting.
};

// Of a seat. It outlasts a level, but not a player.
struct walker {
    uint32_t credit;   // Ticks for which no command has run yet.
    uint32_t silence;  // Ticks that it has waited since its last command.
    uint32_t sequence; // Of that command.
    uint32_t arrears;  // The cost of its waits that is not yet paid.
    bool predicts;     // Its commands may be late, as a person's are in real time.

    fray_vector view; // As the engine left it. Other angles on the player are the game's doing.
    fray_vector turn; // The latest of those.
    uint32_t turn_tick;
};

// For each command, the game's `move`, and then the engine's.
void walkers_take_turn(struct entities *entities, struct entity_record *player,
                       const fray_input *input);

// In each of the following, a game without the capability has no walkers, and nothing happens.

void walkers_create(struct entities *entities);
void walkers_renew(struct entities *entities, int seat); // For a new player.

// How many commands a seat may bring to the coming step, as far as its credit goes.
uint32_t walkers_allowance(const struct entities *entities, int seat);

// Before a step. `excused` is the seats, as seat_bit, that have no command and yet have not missed.
void walkers_begin_tick(struct entities *entities, const fray_input *inputs, uint64_t excused);

void walkers_save(const struct entities *entities, struct buffer *out);
void walkers_load(struct entities *entities, struct reader *reader);

// After all else in a scene: adds what the seat needs to predict its player, if it does.
void walkers_draw_own(struct entities *entities, int seat);

// The rest is for the files that walkers are made of.

bool walker_is_steered(const struct entities *entities, const fray_entity *player);
struct motion walker_motion(const struct entity_record *player);
struct movement_rules walker_rules_of_world(const struct entities *entities);
struct movement_rules walker_rules_for(const struct entities *entities, const fray_entity *player);

// Makes it a turn, if the game has changed the player's angles.
void walker_notice_turn(struct walker *walker, const fray_entity *player, uint32_t tick);
