// Fray's SDK for bots in C and C++. The game's own types are in fray_messages.h.
//
// The SDK owns all that it hands out, and frees it when the next turn arrives: a state with its
// lists and strings, `last_miss`, and the memory for an action. Copy what must last longer.
// Call the SDK from one thread at a time.
#ifndef FRAY_BOT_H
#define FRAY_BOT_H

#include "fray_messages.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a match ended.
typedef struct FrayResult {
    /// One of "finished", "tick_limit" and "aborted".
    const char *end;
    /// The game's own words, or "".
    const char *reason;
    /// In seat order: a bot's own is `scores.items[client->seat - 1]`.
    struct {
        double *items;
        size_t count;
    } scores;
    /// In seat order, from 1. Equal scores share a rank.
    struct {
        int32_t *items;
        size_t count;
    } ranks;
} FrayResult;

/// One seat in one match. The SDK renews it on each turn.
typedef struct FrayClient {
    /// What the seat sees now. After an aborted match, what it saw last.
    const PlayerState *state;
    /// Whether the match is over.
    bool done;
    /// NULL until `done`.
    const FrayResult *result;
    int32_t tick;
    /// From 1.
    int32_t seat;
    /// The time allowed for this turn; 0 is no limit.
    int32_t time_ms;
    /// What the seat may still run over by, in all of this match.
    int32_t bank_ms;
    /// What the seat's previous turn was charged.
    int32_t used_ms;
    /// Why the seat's previous turn was a miss; "" if it was not.
    const char *last_miss;
} FrayClient;

/// A bot with hooks. Only `choose` is required.
typedef struct FrayBot {
    /// Called for each turn.
    PlayerAction (*choose)(const PlayerState *state);
    /// Called before a match's first turn, on that turn's time.
    void (*on_start)(const FrayClient *client);
    /// Called after a match's last turn.
    void (*on_end)(const FrayClient *client);
} FrayBot;

/// Plays each turn with `choose`, and returns when no match follows.
void fray_run(PlayerAction (*choose)(const PlayerState *state));

/// The same, with hooks around each match.
void fray_run_bot(FrayBot bot);

/// The client of the match being played, for `choose`.
const FrayClient *fray_current_client(void);

/// For `choose` to return in place of an action: it misses the turn on purpose.
PlayerAction fray_pass(const char *reason);

/// Joins the next match, and waits for its first turn, for a bot that keeps the loop itself.
/// The first call never returns NULL; a later one does when no match follows.
FrayClient *fray_connect(void);

/// Plays an action, waits until the seat is asked again or the match is over, and returns the new
/// state. An action that breaks its declaration is a miss, whose reason comes in `last_miss`.
const PlayerState *fray_do_action(FrayClient *client, PlayerAction action);

/// Misses this turn on purpose, and waits as fray_do_action does.
const PlayerState *fray_pass_turn(FrayClient *client, const char *reason);

/// What remains of `time_ms` since the bot read this turn; infinite without a limit.
double fray_time_left_ms(const FrayClient *client);

/// Prints a state on standard output, as one line of JSON with the game's own names.
void fray_print_state(const PlayerState *state);

/// Like calloc, but never NULL, and freed by the SDK when the next turn arrives.
void *fray_allocate(size_t count, size_t size);

/// A copy of some bytes, in memory from fray_allocate.
void *fray_copy(const void *bytes, size_t size);

/// Like sprintf, in memory from fray_allocate.
const char *fray_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

#ifdef __cplusplus
}

#define FRAY_NEW(type, ...) (&(*static_cast<type *>(fray_allocate(1, sizeof(type))) = __VA_ARGS__))
#else

/// A pointer to a value that lasts for this turn, for an optional field:
/// `.limit = FRAY_NEW(int32_t, 3)`, `.target = FRAY_NEW(Point, {.x = 1, .y = 2})`.
#define FRAY_NEW(type, ...) ((type *)fray_copy((type[1]){__VA_ARGS__}, sizeof(type)))

/// Initialises a list with items that last for this turn, in C only:
/// `.columns = FRAY_LIST(int32_t, 3, 4)`, `.path = FRAY_LIST(Point, from, {.x = 1, .y = 2})`.
// clang-format off
#define FRAY_LIST(type, ...)                                                 \
    {(type *)fray_copy((type[]){__VA_ARGS__}, sizeof (type[]){__VA_ARGS__}), \
     sizeof (type[]){__VA_ARGS__} / sizeof(type)}
// clang-format on
#endif

#endif
