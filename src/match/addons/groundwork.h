// The groundwork: what navigation plans by, in a match with scripts.
//
// A change to it has the ways of the level found anew, which is slow, so scripts have few in a row.
// Then it is held as it is until another has been earned, and catches up. All that scripts change
// within one call of the match's counts once, unless the way is asked in between.
#pragma once

#include "base/reader.h"
#include "fray/context.h"
#include "physics/movement.h"

struct addons;
struct entities;

enum {
    GROUNDWORK_CHANGES = 4, // In a row. One more is earned in each of these:
    GROUNDWORK_SECONDS = 60,
};

struct groundwork {
    struct movement_rules movement;
    uint32_t passage_count; // The first so many that have been declared.
};

// A zeroed one has used nothing.
struct charting {
    uint64_t paid_off; // The tick by which all changes have been earned.
    bool changed;      // By a script, and that is yet to be counted.
    bool is_held;
    struct groundwork held;
};

struct groundwork groundwork_of(const struct entities *entities);
bool groundwork_equal(const struct groundwork *first, const struct groundwork *second);

// A script has changed how players move, or has declared a passage.
void groundwork_note_change(struct addons *addons);

// Counts that, and catches up if it may: as a call that may change the state asks the way, or ends.
// `addons` may be NULL.
void groundwork_settle(struct addons *addons);

void groundwork_save(const struct addons *addons, struct buffer *out);
void groundwork_load(struct addons *addons, struct reader *reader);
