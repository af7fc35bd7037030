// A remote player: a person or a bot on the far side of the server, spoken to in notes.
//
// It is either waited for, or it *flows*: the match goes on without it, and takes what it has sent
// by the time of each step. Everybody flows in real time, and a person does in a steady match.
#pragma once

#include "runner/booking.h"
#include "runner/note.h"
#include "runner/player.h"

enum {
    REMOTE_NETWORK_MS = 100,     // Added to a bot's turn, which is timed by the wall clock.
    REMOTE_REPEATS = 3,          // Of one turn, in MANNER_STREAM.
    REMOTE_BACKLOG = 2,          // A person's actions that wait for later ticks.
    REMOTE_LATE_MS = 200,        // How late the repeat of a person's held action may be.
    REMOTE_MAX_BATCH = 256,      // Numbered commands in one message.
    REMOTE_MAX_NUMBER = 1 << 30, // Of the first of those.
    REMOTE_MAX_SCRATCH = 32 << 20,
};

struct remote_setup {
    const char *name;
    bool person;
    const struct tempo *tempo;
    struct buffer *outbox; // Where its notes go.
    uint32_t slot;
};

// All that the setup points to is borrowed.
void remote_prepare(struct player *player, const struct remote_setup *setup);

// Takes a NOTE_ATTACH, NOTE_DROP, NOTE_ACTION, NOTE_INPUT, NOTE_HELD_INPUT or NOTE_COMMANDS.
void remote_hear(struct player *player, const struct note *note);

// Just before each step: one that flows plays what it has.
void remote_commit(struct player *player);

// Whoever has its tether is new to the seat, and inherits no clock, action or miss.
void remote_renew(struct player *player);

// So many nanoseconds do not count against its turn.
void remote_excuse(struct player *player, int64_t time);

// A person who is awaited is sent their turn again.
void remote_remind(struct player *player);

extern const struct player_kind REMOTE_PLAYER;
