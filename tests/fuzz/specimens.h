// Specimens: short matches of real games, played once, whose savegames and records a fuzzer spoils.
//
// An input is a list of edits, and not the bytes themselves, as those change with the games.
#pragma once

#include "base/reader.h"
#include "runner/runner.h"

struct specimen {
    struct plan plan;
    const char *seed;
    struct savegame savegame; // From half way.
    struct buffer records;    // Of its whole replay, unpacked.
    struct arena arena;
};

// The one that the input's next byte chooses.
const struct specimen *specimen_choose(struct reader *input);

// Appends the original, as the rest of the input edits it.
void specimen_edit(struct buffer *out, struct span original, struct reader *input);
