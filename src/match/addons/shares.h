// What scripts may use of a match. It is less than the game may, so that the game finds room.
#pragma once

#include "match/addons/addons.h"

struct addon;

enum {
    SHARE_DIVISOR = 2,               // Of entities, timers, listeners and a tick's cues.
    SHARE_MAX_TIMER_CALLS = 10000,   // For each script, in one tick.
    SHARE_MAX_ASSETS = 512,          // That all scripts name, in one match.
    SHARE_MAX_BYTES_READ = 32 << 20, // Of files, in one match. Each counts so much more:
    SHARE_FILE_COST = 16 << 10,
    SHARE_MAX_CLASS_SIZE = 16 << 10,
    SHARE_LEVEL_CHANGES = 4, // In a row. One more is earned in each of these:
    SHARE_LEVEL_SECONDS = 10,
    SHARE_MAX_KEPT_GRAPHS = 4, // In one match.
};

// Whether what happens is a script's doing, if perhaps through one of the game's functions.
bool script_is_acting(const fray_context *fray);

// One of the game's limits, as it holds for whoever is acting.
static inline size_t share_of(const fray_context *fray, size_t limit) {
    return script_is_acting(fray) ? limit / SHARE_DIVISOR : limit;
}

// Each is asked before something is done, and fails the context if a script is acting that has had
// its share.
bool share_name_asset(fray_context *fray, const char *name);
bool share_change_level(fray_context *fray, const fray_level *level);

// Counts a step of the timer of the script with this number. Returns whether that may go on.
bool share_take_timer_step(struct addons *addons, uint8_t number);

// Whether a graph that is about to be found may go to the disk. Scripts could vary them for ever.
bool share_keep_graph(struct addons *addons);

// Charges the script that is acting with the memory that the match has taken since this was last
// done. The second does that too, and tells whether the script has had too much.
void share_book_memory(struct addons *addons);
bool share_is_overdrawn(struct addon *addon);

// Makes it so, for a script that has added to something which outlasts the tick and is too full.
void share_overdraw(struct addon *addon);

// A cue is left out, as the tick has too many.
void share_warn_of_cues(struct addons *addons);

void shares_end_level(struct addons *addons);
void shares_save(const struct addons *addons, struct buffer *out);
void shares_load(struct addons *addons, struct reader *reader);
void shares_free(struct addons *addons);
