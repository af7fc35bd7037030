// Audits: matches that are played to find a game's mistakes, for `fray check`.
#pragma once

#include "match/result.h"
#include "runner/game.h"

struct audit {
    const struct game *game;
    const fray_value *options;
    const char *seed;
    int seat_count;
    uint64_t house_seats; // As seat_bit. The others play at random.
    bool missing;         // Whether seats miss a turn now and then, as real players do.
    uint32_t max_ticks;

    // For this many ticks, the match is played three times over: plainly; in a twin that is looked
    // at in every way; and in one that is saved and loaded on every tick. All must agree.
    uint32_t thorough_ticks;
};

// A mistake aborts the match, and is the result's reason.
void audit_play(const struct audit *audit, struct result *result);

// Fails unless all that the scene shows, and all that the match has precached or played, is there.
bool audit_assets(struct match *match, const struct scene *scene, struct error *finding);
