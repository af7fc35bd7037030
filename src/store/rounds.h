// A contest's rounds.
#pragma once

#include "store/matches.h"
#include "store/participants.h"

enum {
    ROUND_PAGE_SIZE = 100
};

enum round_status {
    ROUND_WAITING, // For those before it to end.
    ROUND_RUNNING,
    ROUND_PAUSED,
    ROUND_FINISHED,
    ROUND_CANCELLED,
    ROUND_STATUS_COUNT,
};

extern const char *const ROUND_STATUS_NAMES[ROUND_STATUS_COUNT];

// What a contest's matches are played under.
struct conditions {
    int seat_count;
    const char *options; // JSON.
    int turn_ms, max_ticks, memory_mib, log_kib;
};

struct round {
    int id; // From 1; 0 for no round. Set by the store.
    enum round_status status;
    int64_t created_ms;
    const char *format;
    int amount; // As in a tournament's setup.
    const char *seed;
    int entrant_count;
    int total, to_record; // Matches.

    // What finds its edition of the game again.
    const char *game, *version, *game_file, *location;
    bool bundled;
    struct conditions conditions;

    int finished, aborted, recorded; // Matches. The first counts the second too.
    int64_t ended_ms;
    const char *note; // Why it has paused itself, or NULL.
};

struct rounds {
    struct round *items;
    int count;
};

bool store_add_round(struct store *store, struct round *round, const struct uploads *entrants,
                     struct error *error);

// Writes its status, and all from `finished` on.
bool store_update_round(struct store *store, const struct round *round, struct error *error);

// Fails with ERROR_NOT_FOUND if there is none.
bool store_find_round(struct store *store, int id, struct arena *arena, struct round *round,
                      struct error *error);

// A page of those before an id, newest first.
bool store_list_rounds(struct store *store, int before, struct arena *arena, struct rounds *list,
                       struct error *error);

// Those that have not ended, oldest first.
bool store_list_open_rounds(struct store *store, struct arena *arena, struct rounds *list,
                            struct error *error);

// Returns false, with ERROR_NOT_FOUND, if that match has not been stored.
bool store_find_pairing(struct store *store, int round, int64_t pairing, struct arena *arena,
                        struct stored_match *match, struct error *error);

// Removes the replay of the round's next match after this number, which starts as 0 and is moved
// on. It is 0 again once the round has none left.
bool store_strip_next(struct store *store, int round, int64_t *match_number, struct error *error);
