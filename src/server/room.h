// A room: a match from its creation until its players have heard how it ended.
//
// While it waits for players it costs no worker. From then on the worker keeps the clock, and the
// room passes notes between it, the seats and the tape.
#pragma once

#include "server/crew.h"
#include "server/order.h"
#include "server/rooms.h"
#include "server/seat.h"
#include "server/subscriber.h"

enum phase {
    PHASE_LOBBY, // A seat is open.
    PHASE_WAITING_FOR_PLAYERS,
    PHASE_LOADING,
    PHASE_WAITING_FOR_LOAD,
    PHASE_SPAWNING,
    PHASE_RUNNING,
    PHASE_FINISHED,
};

// What players are told in place of the host's own words, which may name its paths.
#define ROOM_HOST_FAULT "the server failed to play it"

// The outcome of a trial.
struct verdict_note {
    bool passed;
    const char *language; // NULL unless the upload was built.
    const char *log;      // NULL until the worker has sent it.
};

struct room {
    struct server *server;
    struct edition *edition;
    struct stored_match match; // Its number is 0 while it is not stored, as an exhibition never is.
    struct tempo tempo;
    uint32_t max_ticks;
    struct seat *seats; // By seat.
    bool exhibition;
    struct upload_terms uploads;
    int upload_count; // Of its seats. With any, it has a worker to itself.
    struct patron patron;
    struct verdict_note verdict;
    const char *fault; // The host's own words, if its result says ROOM_HOST_FAULT.

    enum phase phase;
    int64_t opened_at, phase_since, ticked_at;
    uint32_t tick;
    bool unstored; // Its result has yet to reach the store.
    struct berth berth;
    struct tape *tape;
    struct subscribers subscribers;
    int watcher_count; // Those of them who do not play.
    struct arena arena;
    struct room *next_in_bucket; // The rooms'.
};

// Copies the order, stores the match, and starts it if nobody is awaited. Each seat's token is put
// in `tokens`, by seat, or else NULL.
struct room *room_open(struct server *server, const struct order *order, struct arena *arena,
                       const char **tokens, struct error *error);

// It is not stored, and no limit applies. It does nothing until room_review.
struct room *room_open_for_patron(struct server *server, const struct order *order);

// For a patron who has heard of its end: stores the match, within a transaction; and then notes
// whether that was kept, and returns the same.
bool room_keep(struct room *room, bool with_replay, struct error *error);
bool room_settle(struct room *room, bool kept);

void room_free(struct room *room); // Once it has finished.

// After any change to a seat: moves on to the phase that is due, and tells those who watch.
void room_review(struct room *room);

// Each of these three fails with ERROR_REFUSED if the room's state forbids it.
// `*number` is an open seat, or 0 for the first one. Returns the seat's token.
const char *room_fill_seat(struct room *room, int *number, enum seat_kind kind, const char *name,
                           struct arena *arena, struct error *error);
bool room_vacate_seat(struct room *room, int number, struct error *error);
bool room_fill_with_house(struct room *room, struct error *error);

// Does nothing once it has finished.
void room_abort(struct room *room, const char *reason, bool host_failed);

// Gives up on those who have been awaited for too long. Returns whether the room may be freed.
bool room_check_patience(struct room *room, int64_t now);

// Writes the match as it stands.
bool room_store(struct room *room, struct error *error);

// Lets the match run, whether or not all have loaded.
void room_start(struct room *room);

static inline bool seat_kind_is_tethered(enum seat_kind kind) {
    return kind == SEAT_HUMAN || kind == SEAT_REMOTE;
}

// rooms.c
bool rooms_check_space(const struct rooms *rooms, int creator, struct error *error);
void rooms_add(struct rooms *rooms, struct room *room);
struct room *const *rooms_list(const struct rooms *rooms, size_t *count); // Oldest first.
