// A stage: the venue that plays one lane's jobs. It is kept from one to the next while their game
// is the same, with the bots that it has built. These calls block.
#pragma once

#include <sys/types.h>

#include "match/result.h"
#include "queue/assignment.h"
#include "runner/note.h"
#include "worker/stock.h"

// A zeroed stage is empty.
struct stage {
    pid_t process; // Or 0.
    int socket, trail;
    const char *version;
    struct cache hold; // On its game.
    struct arena arena;
};

// Has a venue for the job's game be running. It fetches that with the uplink.
bool stage_set(struct stage *stage, const struct assignment *assignment, struct uplink *uplink,
               const char *job, struct error *error);

// A failure shows when its socket is next read.
void stage_send(struct stage *stage, struct span notes);
void stage_tell(struct stage *stage, const struct note *note);

// Kills it, and says what that means for a match that it was playing. `loss` may be NULL.
void stage_strike(struct stage *stage, struct result *loss);

// Lets one that is idle exit by itself, and then strikes it.
void stage_clear(struct stage *stage);
