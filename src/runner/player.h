// Players: whatever fills a seat. Each kind is a file, and a row of the table in player.c.
//
// No call to a player blocks. One that needs time sets `busy`, with a deadline and the descriptors
// that it waits on, and is woken until it clears that.
#pragma once

#include <poll.h>

#include "match/result.h"
#include "runner/terms.h"

enum {
    PLAYER_WATCHES = 3
};

struct player;
struct saved_player;

struct player_kind {
    bool (*recognize)(const char *name, const struct rules *rules);

    // Once, before any match and before workers fork. An error is the user's, and ends the command.
    bool (*prepare)(struct player *player, const struct rules *rules, struct error *error);
    void (*release)(struct player *player);

    // For each match: `begin`, `ask` for each turn, and `end`. Only `ask` is required, and leads to
    // one call of player_answer or player_miss.
    void (*begin)(struct player *player);
    void (*ask)(struct player *player, const fray_value *state);
    void (*end)(struct player *player, const fray_value *state, const struct result *result);

    // After a match, if it is not in the next: it will not be woken until it begins another.
    void (*sit_out)(struct player *player);

    // When a watched descriptor is ready, or the deadline has passed.
    void (*wake)(struct player *player);

    // Whether a person has the seat just now. Default: none has.
    bool (*is_person)(const struct player *player);
    bool is_hosts_own; // Nobody but the host is ever shown its view.

    // Its section of a savegame. `load` follows `begin`.
    bool (*save)(struct player *player, struct buffer *out, struct error *error);
    bool (*load)(struct player *player, struct span saved, struct error *error);
};

extern const struct player_kind HOUSE_PLAYER, RANDOM_PLAYER, MOVES_PLAYER, COMMAND_PLAYER,
    HTTP_PLAYER, SOURCE_PLAYER;

struct player {
    const struct player_kind *kind;
    const char *name;          // As it was typed, less any secret in a URL.
    const struct terms *terms; // NULL will do for house and random.
    void *own;                 // The kind's.
    struct arena arena;

    // Set by the runner, for each match.
    int seat;
    struct match *match;
    struct log log;
    bool reuse; // Whether a program may stay for the next match.

    uint32_t turns; // How often it has been asked.
    bool busy;
    int64_t deadline;                      // When to wake it, busy or not; or CLOCK_NEVER.
    struct pollfd watches[PLAYER_WATCHES]; // An unused one has a descriptor of -1.

    bool missed; // Whether its latest turn was a miss, and why.
    struct error miss;
    bool host_failed;         // The miss was no fault of the player's, and aborts the match.
    const struct error *fate; // Why it has stopped before its time, or badly; else NULL.
};

// The first step of player_prepare, for a caller that chooses the kind itself.
void player_start(struct player *player, const char *name, const struct terms *terms);

// Release the player afterwards, even if this fails.
bool player_prepare(struct player *player, const char *name, const struct terms *terms,
                    const struct rules *rules, struct error *error);
void player_release(struct player *player);

// After `begin`: gives it back its memory, if the savegame's section is from a player of its name.
bool player_restore(struct player *player, const struct saved_player *saved, struct error *error);

// Each ends the turn. An action that the match refuses is a miss too.
void player_answer(struct player *player, fray_value action);
void player_miss(struct player *player, const char *format, ...) PRINTF_LIKE(2);

// The host has let the player down, in a turn or between turns. The match is aborted.
void player_blame_host(struct player *player, const struct error *cause);
