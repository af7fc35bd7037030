// Join and DoAction: a bot's tether, made of one unary call after another.
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "runner/protocol.h"
#include "server/handlers.h"
#include "server/play_grpc.h"

// It outlives each call, and is freed when its seat lets go.
struct calls {
    struct tether tether;
    struct exchange *pending; // The call that awaits a Turn; NULL while the bot thinks.
};

static void free_calls(void *calls) {
    tether_detach(calls);
    free(calls);
}

// A bot that gives up on a call may have missed its Turn, so it must join again.
static void await_turn(struct calls *calls, struct exchange *call) {
    static const struct exchange_handler AWAITING = {.close = free_calls};
    calls->pending = call;
    calls->tether.expires = CLOCK_NEVER;
    exchange_handle(call, &AWAITING, calls);
}

// Returns the pending call, or NULL, for the caller to end.
static struct exchange *take_pending(struct calls *calls) {
    struct exchange *call = calls->pending;
    calls->pending = NULL;
    if (call) {
        exchange_handle(call, NULL, NULL);
    }
    return call;
}

// Between calls there is no connection to watch, so the bot counts as present for a while; and
// for good, where it may be at a breakpoint.
static struct exchange *let_think(struct tether *tether) {
    const struct room *room = tether->seat->room;
    int64_t milliseconds = (int64_t)room->server->settings.patience_ms + room->tempo.turn_ms;
    tether->expires = room->match.purpose == PURPOSE_DEBUG
                          ? CLOCK_NEVER
                          : clock_now() + milliseconds * CLOCK_MILLISECOND;
    return take_pending((struct calls *)tether);
}

static void send_turn(struct tether *tether, struct span turn) {
    struct exchange *call = let_think(tether);
    if (call) {
        grpc_conclude(call, turn);
    }
}

static void send_refusal(struct tether *tether, struct span reason) {
    struct exchange *call = let_think(tether);
    if (call) {
        grpc_finish(call, GRPC_INVALID_ARGUMENT,
                    arena_copy(exchange_arena(call), reason.bytes, reason.size));
    }
}

static bool finish(struct tether *tether, struct span last_turn) {
    struct exchange *call = take_pending((struct calls *)tether);
    if (call) {
        grpc_conclude(call, last_turn);
    }
    free(tether);
    return call;
}

static void evict(struct tether *tether, const char *reason) {
    struct exchange *call = take_pending((struct calls *)tether);
    if (call) {
        grpc_finish(call, GRPC_ABORTED, reason);
    }
    free(tether);
}

static const struct tether_kind CALLS_TETHER = {send_turn, send_refusal, finish, evict};

static struct calls *calls_of(const struct seat *seat) {
    return seat->tether && seat->tether->kind == &CALLS_TETHER ? (struct calls *)seat->tether
                                                               : NULL;
}

bool calls_hand_over(struct seat *seat, struct tether *stream) {
    struct calls *calls = calls_of(seat);
    if (!calls || calls->pending) {
        return false;
    }
    seat_hand_over(seat, stream);
    free(calls);
    return true;
}

static void take_seat(struct seat *seat, struct exchange *call) {
    struct calls *calls = memory_zeroed(sizeof *calls);
    calls->tether = (struct tether){.kind = &CALLS_TETHER, .manner = MANNER_CALLS};
    await_turn(calls, call);
    seat_attach(seat, &calls->tether);
}

static void join(void *data, struct span request) {
    struct visit *visit = data;
    struct seat *seat = grpc_find_seat(visit, true);
    if (seat && grpc_greet(visit, seat, request)) {
        take_seat(seat, visit->exchange);
    }
}

static void act(void *data, struct span action) {
    struct visit *visit = data;
    struct seat *seat = grpc_find_seat(visit, false);
    if (!seat) {
        return;
    }
    struct calls *calls = calls_of(seat);
    if (seat->room->phase == PHASE_FINISHED) {
        take_seat(seat, visit->exchange);
    } else if (calls && !calls->pending) {
        await_turn(calls, visit->exchange);
        tether_act(&calls->tether, action, 0);
    } else if (seat->tether && !calls) {
        grpc_finish(visit->exchange, GRPC_ABORTED, "another connection has taken the seat");
    } else {
        grpc_finish(visit->exchange, GRPC_FAILED_PRECONDITION,
                    calls ? "an earlier call is still waiting for its Turn"
                          : "there is no Turn to answer: call Join first");
    }
}

static void refuse_emptiness(void *data) {
    const struct visit *visit = data;
    grpc_finish(visit->exchange, GRPC_INVALID_ARGUMENT, "the call has no message");
}

void handle_grpc_join(struct visit *visit) {
    static const struct exchange_handler HANDLER = {.receive = join, .hang_up = refuse_emptiness};
    exchange_handle(visit->exchange, &HANDLER, visit);
    grpc_accept(visit->exchange, FRAME_MAX_SIZE);
}

void handle_grpc_action(struct visit *visit) {
    static const struct exchange_handler HANDLER = {.receive = act, .hang_up = refuse_emptiness};
    exchange_handle(visit->exchange, &HANDLER, visit);
    grpc_accept(visit->exchange, FRAME_MAX_SIZE);
}
