// Saving a live match: the worker writes the file, and the server keeps it with the match's terms.
#pragma once

#include "runner/note.h"
#include "server/visit.h"
#include "store/saves.h"

enum {
    SAVE_MAX_NAME = 64 // Characters.
};

// A room's. It starts as zero.
struct saving {
    struct visit *visit; // The host's, while it waits for the worker; else NULL.
    const char *name;    // Or NULL.
    const char *terms;
};

// Answers the visit with a savegame of its room, now or later. The name is in the visit's arena.
void saving_begin(struct visit *visit, const char *name);

// Takes a NOTE_SAVED or a NOTE_UNSAVED.
void saving_hear(struct room *room, const struct note *note);

// The match has ended: whoever waits is told.
void saving_cancel(struct room *room);

// As the API shows it.
void save_write_json(struct buffer *out, const struct stored_save *save);
