#include "server/tape.h"

#include <stdlib.h>

#include "base/memory.h"
#include "replay/records.h"
#include "replay/replay.h"
#include "server/audience.h"

enum {
    TAPE_MAX_SIZE = 30 << 20, // Packed. Any stored replay is small enough to be uploaded again.
    PIECE_SIZE = 128 << 10,   // A tail is stored once it is this large,
    PIECE_MS = 3000,          // or this old.
    SWEEP_MS = 20,
    SWEEP_PARTS = 100, // A sweep stores only this part of all tapes, so that none stalls the loop.
};

struct tape {
    TAILQ_ENTRY(tape) in_feeds;
    bool queued; // Among the tapes whose tails will grow old.
    const struct stored_match *match;
    struct reel *reel;
    uint64_t tail_begun_ms;
    bool given_up;        // It has grown past its limit, and its match goes on without it.
    struct error failure; // Of storing a tail that had grown old.
};

static void dequeue(struct tape *tape) {
    struct feeds *feeds = tape->reel->feeds;
    if (tape->queued) {
        TAILQ_REMOVE(&feeds->tapes, tape, in_feeds);
        tape->queued = false;
    }
    if (TAILQ_EMPTY(&feeds->tapes)) {
        uv_timer_stop(&feeds->sweeper);
    }
}

static void store_old_tails(uv_timer_t *sweeper) {
    struct feeds *feeds = sweeper->data;
    for (int64_t left = (int64_t)feeds->server->metrics.rooms / SWEEP_PARTS + 1; left > 0; left--) {
        struct tape *oldest = TAILQ_FIRST(&feeds->tapes);
        if (!oldest || uv_now(sweeper->loop) - oldest->tail_begun_ms < PIECE_MS) {
            return;
        }
        dequeue(oldest);
        if (oldest->reel->tail.size > 0 && !oldest->reel->ended) {
            reel_store_tail(oldest->reel, &oldest->failure);
        }
    }
}

static void begin_tail(struct tape *tape) {
    struct feeds *feeds = tape->reel->feeds;
    dequeue(tape);
    if (TAILQ_EMPTY(&feeds->tapes)) {
        uv_timer_start(&feeds->sweeper, store_old_tails, PIECE_MS, SWEEP_MS);
    }
    TAILQ_INSERT_TAIL(&feeds->tapes, tape, in_feeds);
    tape->queued = true;
    tape->tail_begun_ms = uv_now(feeds->server->loop);
    tape->reel->number = tape->match->number;
}

struct tape *tape_open(struct server *server, const struct stored_match *match) {
    struct tape *tape = memory_zeroed(sizeof *tape);
    tape->match = match;
    tape->reel = reel_open(server->feeds, match);
    return tape;
}

static void wake_audiences(const struct reel *reel) {
    struct audience *audience;
    LIST_FOREACH(audience, &reel->audiences, in_reel) {
        feeds_schedule(reel->feeds, audience);
    }
}

bool tape_append(struct tape *tape, struct span records, struct error *error) {
    struct reel *reel = tape->reel;
    if (tape->failure.code != ERROR_NONE) {
        *error = tape->failure;
        return false;
    }
    if (tape->given_up || reel->packed_size + reel->tail.size + records.size > TAPE_MAX_SIZE) {
        tape->given_up = tape->match->purpose == PURPOSE_ROUND;
        return tape->given_up ||
               error_set(error, ERROR_GAME, "the replay has grown past the limit of %d MiB",
                         TAPE_MAX_SIZE >> 20);
    }
    if (reel->tail.size == 0) {
        begin_tail(tape);
    }
    buffer_append(&reel->tail, records.bytes, records.size);
    wake_audiences(reel);
    return reel->tail.size < PIECE_SIZE || reel_store_tail(reel, error);
}

void tape_announce(struct tape *tape, struct span json) {
    struct reel *reel = tape->reel;
    reel->room.size = 0;
    buffer_append(&reel->room, json.bytes, json.size);
    struct audience *audience;
    LIST_FOREACH(audience, &reel->audiences, in_reel) {
        audience_announce(audience, tape->match);
    }
}

// One that never began has no replay.
static bool has_begun(const struct reel *reel) {
    return reel->piece_count > 0 || reel->tail.size > 0;
}

void tape_finish(struct tape *tape) {
    reel_end(tape->reel, tape->match);
    wake_audiences(tape->reel);
    if (tape_has_replay(tape)) {
        records_result(&tape->reel->tail, tape->match->result);
    }
}

bool tape_store_rest(struct tape *tape, struct error *error) {
    return !tape_has_replay(tape) || reel_store_last(tape->reel, error);
}

bool tape_store_whole(struct tape *tape, struct error *error) {
    return reel_store_whole(tape->reel, tape->match->number, error);
}

bool tape_has_replay(const struct tape *tape) {
    return !tape->given_up && has_begun(tape->reel);
}

void tape_close(struct tape *tape) {
    if (!tape) {
        return;
    }
    struct reel *reel = tape->reel;
    dequeue(tape);
    reel->ended = true;
    buffer_free(&reel->room);
    wake_audiences(reel);
    reel_release(reel);
    free(tape);
}

int tape_viewer_count(const struct tape *tape) {
    return tape->reel->viewer_count;
}

struct reel *tape_reel(const struct tape *tape) {
    return tape->reel;
}

static bool find_last_tick(struct reel *reel, uint32_t *tick, struct error *error) {
    struct projector *projector = projector_open(reel, (struct vantage){0});
    while (!projector->finished && projector->failure.code == ERROR_NONE) {
        projector_advance(projector, INDEX_LATEST);
    }
    bool found = projector->finished;
    if (!found) {
        *error = projector->failure;
    }
    *tick = projector->replay ? projector->replay->tick : 0;
    projector_close(projector);
    return found;
}

// A replay that is damaged stays as it is: a reader stops there anyway.
bool tape_mend(struct server *server, const struct stored_match *match, const char *reason,
               struct result *result, struct error *error) {
    struct reel *reel = reel_open_stored(server->feeds, match);
    uint32_t tick;
    bool whole = find_last_tick(reel, &tick, error);
    result_of_abort(result, match->seat_count, match->team_count, tick, reason);
    result->host_failed = true;
    bool mended = whole || error->code == ERROR_DAMAGED;
    if (whole && has_begun(reel)) {
        records_result(&reel->tail, result);
        mended = reel_store_last(reel, error);
    }
    reel_release(reel);
    return mended;
}
