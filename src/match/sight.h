// Sight: what a seat could see or hear in a 3D level, which is all that is sent to it.
//
// It depends on the match's state alone, so a replay's views can be verified. It errs toward
// showing: only the fixed world hides anything, and a seat also gets what it would see from a few
// steps away, as its browser runs ahead of the server.
#pragma once

#include "match/entity_table.h"

enum {
    SIGHT_EYE_COUNT = 6
};

struct sight {
    const struct clip *clip; // NULL if it misses nothing.
    const fray_entity *player;
    fray_vector eyes[SIGHT_EYE_COUNT]; // Its own comes first.
    uint32_t *hints;
};

// Seat 0 is a spectator's.
struct sight sight_of(struct entities *entities, int seat);
bool sight_takes_in(const struct sight *sight, const fray_entity *entity);

// Each gives the seats that are not told of it, as seat_bit. `entities` may be NULL.
uint64_t sight_miss_sound(const struct entities *entities, fray_vector place, double volume);
uint64_t sight_miss_flash(const struct entities *entities, fray_vector place);
