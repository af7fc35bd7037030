// The rig: a whole server inside the fuzzer, for the targets that speak to one.
//
// It starts no process: rig_workers.c and rig_chores.c stand in for those. Each input has its own
// rooms, and all that it writes to the database is undone.
#pragma once

#include "base/reader.h"
#include "frame.h"
#include "server/room.h"

// The seeds spell these too.
#define RIG_MATCH "0123456789abcdef"
#define RIG_ADMIN_TOKEN "ADMIN-rig"
#define RIG_PARTICIPANT_TOKEN "PARTICIPANT-1-rig"
#define RIG_SEAT_TOKEN "SEAT-" RIG_MATCH "-1-rig"
#define RIG_PAUSE "\n~\n"

struct rig_terms {
    bool real_time; // Whether the match is of gallery, and not of connect4.
    bool contest, proxied;
    bool deaf; // Whether its workers do nothing, so that a target can speak for them.
};

// Opens the room RIG_MATCH, whose first seat waits for its player.
struct room *rig_begin(struct rig_terms terms);

// Hangs up on all callers, and requires that the server has let go of all that they sent.
void rig_end(void);

// Lets the server and its workers do what they can without waiting.
void rig_settle(void);

// Takes the input up to the next RIG_PAUSE, at which the server is to have its turn.
struct span rig_next_piece(struct reader *input);

// One end of a connection. It lasts until rig_end.
struct rig_caller {
    int socket;
    struct buffer heard;
};

struct rig_caller *rig_call(struct peer peer);
void rig_say(struct rig_caller *caller, struct span bytes); // And settles.

// Each asks for a route of RIG_MATCH with the admin's token, requires that it is granted, and drops
// the head of the answer.
struct rig_caller *rig_open_socket(const char *route);
struct rig_caller *rig_open_events(void);

void rig_require_json(struct span text);

// rig_workers.c
bool rig_workers_work(void); // Returns whether any had something to do.
void rig_workers_dismiss(void);
bool rig_has_game(const char *name);
const struct game *rig_game_of(const struct edition *edition);
