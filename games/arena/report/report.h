// The option `report`: an account of a level for its mapper, which is logged as the level ends.
#pragma once

#include "combat/damage.h"

enum {
    TRAIL_STEPS = 32
};

// Where a living player has been, every half second. The newest step takes the oldest's place.
struct trail {
    uint32_t count; // Of all its steps.
    uint32_t stay;  // How many of the latest may all be near one spot.
    uint16_t steps[TRAIL_STEPS][3];
};

// It stays zero without the option.
struct report {
    uint32_t kills[CAUSE_END];   // By another player.
    uint32_t mishaps[CAUSE_END]; // By the map, or by one's own hand.
    struct stay {
        uint32_t steps, seat, end_tick;
        float x, y, z;
    } longest;
    struct trail trails[FRAY_MAX_SEATS];
};

void report_count_death(fray_context *fray, const struct hit *hit);

// In each turn of a player's.
void report_follow(fray_context *fray, const fray_entity *player);

void report_write(fray_context *fray, void *state, fray_shutdown reason);
