// A room's workbench: what its host hears of its map and its scripts, and can do to the latter.
#pragma once

#include "runner/note.h"
#include "server/subscriber.h"

enum {
    WORKBENCH_BACKLOG = 8 << 10, // Of the latest lines, for a host who comes later.
};

// A zeroed one is empty.
struct workbench {
    struct buffer backlog; // Lines, each with its end.
    struct visit *asking;  // It waits for the profile.
};

void workbench_free(struct workbench *workbench);

// One line, without its end, for the server's terminal and the host's console.
void workbench_say(struct room *room, struct span line);
void workbench_greet(const struct subscriber *subscriber);

bool workbench_reload(struct room *room, struct error *error);

// If it succeeds, the visit is ended later: by one of the next two.
bool workbench_ask_for_profile(struct visit *visit, struct error *error);
void workbench_hear_profile(struct room *room, struct span text);
void workbench_hear_end(struct room *room);
