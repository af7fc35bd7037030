// A rerun: plays a replay's inputs again, and checks that they give all that it recorded.
#pragma once

#include "match/addons/addon.h"
#include "match/savegame.h"
#include "replay/replay.h"

struct rerun {
    // Set by the caller, and borrowed. The rest starts as zero.
    struct replay *replay;     // Of which only the header has been read.
    const struct rules *rules; // Its game's, with the sources of its savegame if it has one.
    const char *advice;        // What to do, if they are not the rules that were recorded.
    struct log log;            // For what the game prints.

    struct match *match;      // From the first frame on.
    struct savegame savegame; // What that went on from. It has no seats if there was nothing.
    uint64_t asked;           // The seats of the latest step.
    struct buffer misses[FRAY_MAX_SEATS + 1]; // By seat: why its latest miss was one.
    struct error difference;                  // Its code is ERROR_NONE while all agrees.

    // The rerun's own.
    struct match_setup setup;
    struct digest scripts[ADDON_MAX_FILES]; // Of those that the replay has named, then zeros.
    size_t script_count;
    size_t files_ahead; // How many of the next records have been checked already.
    bool begun, step_due;
    bool seen_entry;       // Never, for a native game: a replay has no hash of its code.
    struct buffer checked; // const struct file *: the sources that the replay has named.
    struct views views;
    struct arena arena;
};

// Reads a record and checks it. Returns RECORD_NONE where replay_next does, or at a difference.
//
// After RECORD_FRAME the match is between ticks. After RECORD_STEP its seats have been asked, and
// the next call submits the recorded inputs, in place of any others, and takes the step. After
// RECORD_CHECKPOINT the match, at the same address, is what the replay says that it was.
enum record rerun_next(struct rerun *rerun);
void rerun_free(struct rerun *rerun);

// Whether all that was read has agreed. Damage is no difference.
bool rerun_agreed(const struct rerun *rerun, struct error *error);

// Reads to the end, or to the first difference. Damage fails it, once all before has been checked.
bool rerun_verify(struct rerun *rerun, struct error *error);
