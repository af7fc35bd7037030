// A room: a match from its creation until its players have heard how it ended.
//
// While it waits for players it costs no worker. From then on the worker keeps the clock, and the
// room passes notes between it, the seats and the tape.
#pragma once

#include "match/incident.h"
#include "server/crew.h"
#include "server/order.h"
#include "server/rooms.h"
#include "server/saving.h"
#include "server/seat.h"
#include "server/subscriber.h"
#include "server/workbench.h"

enum phase {
    PHASE_LOBBY, // A seat is open.
    PHASE_WAITING_FOR_PLAYERS,
    PHASE_LOADING,
    PHASE_WAITING_FOR_LOAD,
    PHASE_SPAWNING,
    PHASE_RUNNING,
    PHASE_FINISHED,
};

enum {
    ROOM_MAX_INCIDENTS = 64,  // From consoles, in one tick.
    ROOM_NOTICE_SECONDS = 10, // For which a change of level that has failed is explained.
};

enum pauser {
    PAUSED_NOT,
    PAUSED_BY_HOST,
    PAUSED_BY_ADMIN,
};

#define ROOM_IS_PAUSED "the match is paused"

// What players are told in place of the host's own words, which may name its paths.
#define ROOM_HOST_FAULT "the server failed to play it"

// Why something that a mapper or the host wanted is not played.
struct notice {
    struct buffer text; // Or empty.
    int64_t until;      // When it goes by itself; else 0.
};

enum {
    NOTICE_OF_MAP,
    NOTICE_OF_SCRIPTS,
    NOTICE_COUNT
};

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
    struct map_choice map;
    struct tempo tempo;
    uint32_t max_ticks;
    struct seat *seats; // By seat.
    bool exhibition;
    struct upload_terms uploads;
    struct script_policy scripts;
    int upload_count; // Of its seats. With any, it has a worker to itself.
    bool secluded;    // Likewise, for its scripts' sake: see seclusion.h.
    struct patron patron;
    struct verdict_note verdict;
    const char *fault; // The host's own words, if its result says ROOM_HOST_FAULT.

    int host_seat; // Or 0, if only the admin is its host.
    enum pauser pause;
    int64_t resumed_at;
    int incident_count;            // From consoles, since the last tick.
    struct buffer changed_options; // What the match's options point to, once one has been set.
    struct buffer savegame;        // What it goes on from, until the worker has it.
    uint32_t visit;                // As NOTE_VISIT last gave it.
    struct notice notices[NOTICE_COUNT];
    struct workbench workbench;
    struct saving saving;
    int save_count;

    enum phase phase;
    int64_t opened_at, phase_since, ticked_at;
    uint32_t tick;
    bool unstored; // Its result has yet to reach the store.
    struct berth berth;
    struct tape *tape;
    struct subscribers subscribers;
    int watcher_count;     // Those of them who do not play.
    uint32_t follow_count; // Of their requests for a whole snapshot.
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
// `*number` is an open seat, or 0 for any. Returns the seat's token.
const char *room_fill_seat(struct room *room, int *number, enum seat_kind kind, const char *name,
                           struct arena *arena, struct error *error);
bool room_vacate_seat(struct room *room, int number, struct error *error);
// House bots take the open seats. In a drop-in match, those who are not connected lose theirs.
bool room_stop_waiting(struct room *room, struct error *error);

// Makes a seat as if nobody had held it, and then stores and reviews all changes to seats. A
// failure aborts the match.
void room_reopen_seat(struct room *room, int number);
bool room_settle_seats(struct room *room, struct error *error);

// Does nothing once it has finished.
void room_abort(struct room *room, const char *reason, bool host_failed);

// The server has stood still for so long, and its players are not to blame: every wait starts
// afresh.
void room_forgive_stall(struct room *room, int64_t stall, int64_t now);

// Gives up on those who have been awaited for too long. Returns whether the room may be freed.
bool room_check_patience(struct room *room, int64_t now);

// Writes the match as it stands.
bool room_store(struct room *room, struct error *error);

// Once it has finished: writes its result with the rest of its replay, unless that has been done.
bool room_store_ending(struct room *room, struct error *error);

// Lets the match run, whether or not all have loaded.
void room_start(struct room *room);

static inline bool seat_kind_is_tethered(enum seat_kind kind) {
    return kind == SEAT_HUMAN || kind == SEAT_REMOTE;
}

// room_attendance.c
bool room_awaits(const struct room *room, int number); // Before the match can start.
uint64_t room_seat_founders(struct room *room); // As it loads. Returns the seats that start vacant.
void room_take_attendance(struct room *room);   // Lets in those who are ready, and finds a host.
bool room_is_held(const struct room *room);     // Whether it is a drop-in match that nobody is in.
void room_release_seat(struct room *room, int number,
                       const char *why); // Of a drop-in match. Settle the seats next.
void room_hear_left(struct room *room, const struct note *note);
void room_send_incident(struct room *room, const struct incident *incident);
void seat_leave(struct seat *seat);

// room_substitutes.c
void room_make_up_numbers(struct room *room);
void room_credit_substitutes(struct room *room); // As it ends: their seats become the house's.
void seat_dismiss_substitute(struct seat *seat); // If it has one.
void seat_hear_substitute_left(struct seat *seat);

// room_loading.c
bool room_waits_for_pages(const struct room *room); // Whether its game does.
bool seat_has_page(const struct seat *seat);        // One that the game waits for.
void seat_report_load(struct seat *seat);           // If that is due.
void room_hear_visit(struct room *room, const struct note *note);

// room_control.c
bool room_check_running(const struct room *room, struct error *error);
void room_set_pause(struct room *room, enum pauser pause); // Review the room next.
bool room_set_option(struct room *room, const char *name, const char *text, struct arena *arena,
                     struct error *error);
bool room_give_command(struct room *room, int seat, const char *name, const char *argument,
                       struct error *error);

// An INCIDENT_MAP or an INCIDENT_CHANGE_LEVEL. Only the first may have an empty name.
bool room_order_level(struct room *room, enum incident_kind kind, const char *name,
                      struct error *error);

// rooms.c
bool rooms_check_space(const struct rooms *rooms, int creator, struct error *error);
void rooms_add(struct rooms *rooms, struct room *room);
struct room *const *rooms_list(const struct rooms *rooms, size_t *count); // Oldest first.
