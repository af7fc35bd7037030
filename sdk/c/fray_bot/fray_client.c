// A seat in a match, and the two ways to play it.
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "fray_private.h"

enum {
    TURN_STATE = 2, // The field's number.
    LONGEST_REASON = 4096,
};

#define FIELD(record, member, member_type) \
    .name = #member, .type = (member_type), .offset = offsetof(record, member)
#define RECORD(record, table)                                            \
    .kind = FRAY_KIND_RECORD, .size = sizeof(record), .fields = (table), \
    .count = sizeof(table) / sizeof *(table)

static const struct fray_type SCORES = {.kind = FRAY_KIND_LIST, .element = &FRAY_FLOAT_TYPE};
static const struct fray_type RANKS = {.kind = FRAY_KIND_LIST, .element = &FRAY_INT_TYPE};
static const struct fray_field RESULT_FIELDS[] = {
    {FIELD(FrayResult, end, &FRAY_STRING_TYPE)},
    {FIELD(FrayResult, reason, &FRAY_STRING_TYPE)},
    {FIELD(FrayResult, scores, &SCORES)},
    {FIELD(FrayResult, ranks, &RANKS)},
};
static const struct fray_type RESULT = {RECORD(FrayResult, RESULT_FIELDS)};

// A Turn is read straight into the client.
static const struct fray_field TURN_FIELDS[] = {
    {FIELD(FrayClient, tick, &FRAY_INT_TYPE)},
    {FIELD(FrayClient, state, FRAY_STATE_TYPE), .optional = true},
    {FIELD(FrayClient, done, &FRAY_BOOL_TYPE)},
    {FIELD(FrayClient, seat, &FRAY_INT_TYPE)},
    {FIELD(FrayClient, time_ms, &FRAY_INT_TYPE)},
    {FIELD(FrayClient, last_miss, &FRAY_STRING_TYPE)},
    {FIELD(FrayClient, result, &RESULT), .optional = true},
    {FIELD(FrayClient, bank_ms, &FRAY_INT_TYPE)},
    {FIELD(FrayClient, used_ms, &FRAY_INT_TYPE)},
};
static const struct fray_type TURN = {RECORD(FrayClient, TURN_FIELDS)};

// A process has one connection, and so plays one seat at a time.
static struct {
    FrayClient client;
    bool joined;             // In any match so far.
    bool running;            // Whether fray_run keeps the loop.
    const char *pass_reason; // Left by fray_pass, for this turn.
    double asked_at_ms;
    struct fray_buffer action;
} seat;

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// An aborted match ends with no state, so the one before it must stay in memory.
static void take_turn(struct fray_span turn, const PlayerState *last_state) {
    seat.asked_at_ms = now_ms();
    if (fray_has_field(turn, TURN_STATE)) {
        fray_free_turn();
    }
    seat.pass_reason = NULL;
    seat.client = (FrayClient){.state = last_state};
    fray_decode(&TURN, turn, &seat.client);
    if (!seat.client.state) {
        seat.client.state = FRAY_NEW(PlayerState, player_state_default());
    }
}

// Prints go first, so that Fray files them under this tick.
static bool exchange(enum fray_flag flag, const void *payload, size_t size,
                     const PlayerState *last_state) {
    fflush(stdout);
    fflush(stderr);
    struct fray_span turn;
    if (!fray_exchange(flag, (struct fray_span){payload, size}, &turn)) {
        return false;
    }
    take_turn(turn, last_state);
    return true;
}

static const PlayerState *answer(enum fray_flag flag, const void *payload, size_t size) {
    if (!exchange(flag, payload, size, seat.client.state)) {
        exit(EXIT_SUCCESS); // Fray stopped in mid-match, and has said why itself.
    }
    return seat.client.state;
}

static const char *given_reason(const char *reason) {
    return reason && *reason ? reason : "the bot passed";
}

static const PlayerState *send_pass(const char *reason) {
    return answer(FRAY_FLAG_PASS, reason, strnlen(reason, LONGEST_REASON));
}

static const PlayerState *send_action(const PlayerAction *action, const void *dead_stack) {
    if (seat.pass_reason) {
        return send_pass(seat.pass_reason);
    }
    seat.action.size = 0;
    const char *complaint = fray_encode(&seat.action, FRAY_ACTION_TYPE, action, dead_stack);
    return complaint ? send_pass(fray_format("PlayerAction%s", complaint))
                     : answer(FRAY_FLAG_MESSAGE, seat.action.bytes, seat.action.size);
}

static bool join(void) {
    static const char REQUEST[] = "\x0a\x10" FRAY_SCHEMA_FINGERPRINT; // Field 1, of 16 bytes.
    if (seat.joined && !seat.client.done) {
        fray_fail("This bot is in a match already: use fray_current_client().");
    }
    bool joined = exchange(FRAY_FLAG_MESSAGE, REQUEST, sizeof REQUEST - 1, NULL);
    seat.joined |= joined;
    return joined;
}

FrayClient *fray_connect(void) {
    if (join()) {
        return &seat.client;
    }
    if (!seat.joined) {
        exit(EXIT_SUCCESS); // Fray refused the bot, and has said why itself.
    }
    return NULL;
}

static void check_may_answer(const FrayClient *client) {
    if (seat.running) {
        fray_fail("fray_run answers each turn itself: return an action, or fray_pass(reason).");
    }
    if (client != &seat.client) {
        fray_fail("That is not the client that fray_connect() returned.");
    }
    if (client->done) {
        fray_fail("The match is over: check client->done before each action.");
    }
}

const PlayerState *fray_do_action(FrayClient *client, PlayerAction action) {
    check_may_answer(client);
    return send_action(&action, NULL);
}

const PlayerState *fray_pass_turn(FrayClient *client, const char *reason) {
    check_may_answer(client);
    return send_pass(given_reason(reason));
}

PlayerAction fray_pass(const char *reason) {
    seat.pass_reason = fray_format("%s", given_reason(reason));
    return player_action_default();
}

const FrayClient *fray_current_client(void) {
    if (!seat.joined) {
        fray_fail("There is no match yet: call fray_run() or fray_connect() first.");
    }
    return &seat.client;
}

double fray_time_left_ms(const FrayClient *client) {
    if (client->time_ms == 0) {
        return HUGE_VAL;
    }
    double left = client->time_ms - (now_ms() - seat.asked_at_ms);
    return left > 0 ? left : 0;
}

// Never inlined, as all that lies below its frame is taken for the remains of `choose`.
__attribute__((noinline)) void fray_run_bot(FrayBot bot) {
    if (!bot.choose) {
        fray_fail("The bot has no `choose` function.");
    }
    seat.running = true;
    while (join()) {
        if (bot.on_start) {
            bot.on_start(&seat.client);
        }
        while (!seat.client.done) {
            PlayerAction action = bot.choose(seat.client.state);
            send_action(&action, __builtin_frame_address(0));
        }
        if (bot.on_end) {
            bot.on_end(&seat.client);
        }
    }
    seat.running = false;
}

void fray_run(PlayerAction (*choose)(const PlayerState *state)) {
    fray_run_bot((FrayBot){.choose = choose});
}
