// A sitting: the match of one live room, inside a worker. Only building its uploads blocks,
// and a match that has any has the worker to itself.
#pragma once

#include "runner/game.h"
#include "runner/note.h"
#include "runner/stable.h"

enum {
    SITTING_SLICE_MS = 2 // A match that waits for nobody then lets the worker's others run.
};

// Takes a NOTE_OPEN. Its own notes go to the outbox. The game, the stable and the outbox are
// borrowed.
struct sitting *sitting_open(const struct game *game, struct stable *stable,
                             const struct note *note, struct buffer *outbox, struct error *error);

// Takes any other note of the server's.
void sitting_hear(struct sitting *sitting, const struct note *note);

// When it next has something to do, unless a note comes first.
int64_t sitting_deadline(const struct sitting *sitting);

bool sitting_is_in_real_time(const struct sitting *sitting);
bool sitting_has_uploads(const struct sitting *sitting);

// If it has, this waits for its deadline, for its bots, or for the caller's watch.
void sitting_wait(struct sitting *sitting, struct pollfd *watch);

// Does what is due. Returns false once it has said NOTE_ENDED, and freed itself.
bool sitting_work(struct sitting *sitting);
