// The crew: the worker processes that play live rooms.
//
// A worker plays one edition of one game, and any number of its rooms. It is started when a room
// needs it and leaves when it has been idle for a while, so one that dies is simply not there for
// the next room, which starts another.
//
// Its rooms all begin on one 3D level, so that none waits while another's is read. A level that was
// given by its path has a new worker for each match, as it may have been saved since. So has a room
// that is secluded.
#pragma once

#include "runner/map_option.h"
#include "runner/note.h"
#include "server/edition.h"
#include "server/server.h"

enum {
    CREW_MAX_BACKLOG = 16 << 20 // A worker that leaves so many bytes unread is killed.
};

// A room's place in a worker.
struct berth {
    // Set by the room. After NOTE_ENDED, NOTE_FAILED or a loss, the berth is vacant.
    void (*hear)(void *data, const struct note *note);
    void (*lose)(void *data, const char *reason, bool host_failed);
    void *data;
    bool alone;    // Whether it needs a worker to itself. Leaving such a berth kills the worker.
    bool secluded; // The same, for its scripts. Unless it is alone too, the worker must be new.
    struct map_choice map;

    struct hand *hand; // The worker; NULL while it is vacant.
    uint32_t slot;
    struct buffer *outbox; // In place of those two, while it is on another machine.
};

struct crew *crew_open(struct server *server);

// Hangs up on every worker. The crew is freed by the loop, once they have all gone.
void crew_close(struct crew *crew);

bool crew_take_berth(struct crew *crew, struct edition *edition, struct berth *berth,
                     struct error *error);

// Notes that a player has acted, for the lull (lull.h).
void crew_count_action(struct crew *crew, bool in_real_time);

// Dismisses the workers that have long had no room, and kills those that have long been stopped.
void crew_sweep(struct crew *crew, int64_t now);

// Each does nothing for a vacant berth. Notes go out together, once the loop has no more to do.
void berth_send(struct berth *berth, struct note note);
void berth_leave(struct berth *berth);
