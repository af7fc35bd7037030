// Play: a bot's tether, as one call that streams both ways. Its Nth action answers its Nth Turn.
#include "base/clock.h"
#include "runner/protocol.h"
#include "server/handlers.h"
#include "server/play_grpc.h"

enum {
    STREAM_MAX_EARLY_SIZE = 2 * FRAME_MAX_SIZE,
    STREAM_REMINDER_MS = 250,
};

struct stream {
    struct tether tether;
    struct exchange *exchange;
    bool owes;           // An answer to the last Turn.
    bool hung_up;        // It will send no more.
    struct buffer early; // Actions that came before their Turns, each with its size.
    size_t early_taken;
    uv_timer_t *reminder; // Or NULL.
};

// A bot that can never answer is no reason to keep the others waiting.
static void end_if_mute(struct stream *stream) {
    if (stream->hung_up && stream->owes &&
        !(stream->reminder && uv_is_active((uv_handle_t *)stream->reminder))) {
        grpc_finish(stream->exchange, GRPC_OK, NULL);
        tether_detach(&stream->tether);
    }
}

static void answer_from_early(struct stream *stream) {
    struct buffer *early = &stream->early;
    struct reader reader = reader_of(
        (struct span){early->bytes + stream->early_taken, early->size - stream->early_taken});
    stream->owes = false;
    tether_act(&stream->tether, reader_sized(&reader), 0);
    stream->early_taken = early->size - reader.left;
    if (stream->early_taken >= reader.left) {
        buffer_drop_front(early, stream->early_taken);
        stream->early_taken = 0;
    }
}

static void send_turn(struct tether *tether, struct span turn) {
    struct stream *stream = (struct stream *)tether;
    grpc_send(stream->exchange, turn);
    stream->owes = true;
    if (stream->early.size > 0) {
        answer_from_early(stream);
    }
    end_if_mute(stream);
}

// Wrong actions come back as Turns, so this is only for one that no room could take.
static void send_refusal(struct tether *tether, struct span reason) {
    struct exchange *exchange = ((struct stream *)tether)->exchange;
    grpc_finish(exchange, GRPC_FAILED_PRECONDITION,
                arena_copy(exchange_arena(exchange), reason.bytes, reason.size));
}

static bool finish(struct tether *tether, struct span last_turn) {
    grpc_conclude(((struct stream *)tether)->exchange, last_turn);
    return true;
}

static void evict(struct tether *tether, const char *reason) {
    grpc_finish(((struct stream *)tether)->exchange, GRPC_ABORTED, reason);
}

static const struct tether_kind STREAM_TETHER = {send_turn, send_refusal, finish, evict};

static void receive(void *data, struct span action) {
    struct stream *stream = data;
    if (stream->reminder) {
        uv_timer_stop(stream->reminder);
    }
    if (stream->owes) {
        stream->owes = false;
        tether_act(&stream->tether, action, 0);
    } else if (stream->early.size + action.size < STREAM_MAX_EARLY_SIZE) {
        buffer_varint(&stream->early, action.size);
        buffer_append(&stream->early, action.bytes, action.size);
    } else {
        grpc_finish(stream->exchange, GRPC_RESOURCE_EXHAUSTED,
                    "too many actions were sent ahead of their turns");
    }
}

static void hang_up(void *data) {
    struct stream *stream = data;
    stream->hung_up = true;
    end_if_mute(stream);
}

static void release_exchange(uv_handle_t *reminder) {
    exchange_release(((struct stream *)reminder->data)->exchange);
}

static void close_stream(void *data) {
    struct stream *stream = data;
    tether_detach(&stream->tether);
    buffer_free(&stream->early);
    if (stream->reminder) {
        exchange_retain(stream->exchange);
        uv_close((uv_handle_t *)stream->reminder, release_exchange);
    }
}

static void remind(uv_timer_t *reminder) {
    struct stream *stream = reminder->data;
    if (stream->tether.seat) {
        stream->owes = false;
        seat_repeat_turn(stream->tether.seat);
    }
}

// After Join, one bot answers Join's Turn on the stream, and another waits for the stream to bring
// that Turn. Both are served: it is sent again only if no answer comes soon.
static void follow_join(struct stream *stream, const struct visit *visit) {
    stream->owes = true;
    stream->reminder = ARENA_ARRAY(visit->arena, uv_timer_t, 1);
    uv_timer_init(visit->server->loop, stream->reminder);
    stream->reminder->data = stream;
    uv_timer_start(stream->reminder, remind, STREAM_REMINDER_MS, 0);
}

void handle_grpc_play(struct visit *visit) {
    static const struct exchange_handler HANDLER = {
        .receive = receive, .hang_up = hang_up, .close = close_stream};
    grpc_accept(visit->exchange, FRAME_MAX_SIZE);
    struct seat *seat = grpc_find_seat(visit, true);
    if (!seat || !grpc_greet(visit, seat, (struct span){0})) {
        return;
    }
    const char *strict = request_header(visit->request, "fray-strict");
    struct stream *stream = ARENA_ARRAY(visit->arena, struct stream, 1);
    stream->exchange = visit->exchange;
    stream->tether = (struct tether){
        .kind = &STREAM_TETHER,
        .manner = strict && strcmp(strict, "1") == 0 ? MANNER_STRICT : MANNER_STREAM,
        .expires = CLOCK_NEVER,
    };
    exchange_handle(visit->exchange, &HANDLER, stream);
    grpc_begin(visit->exchange);
    if (calls_hand_over(seat, &stream->tether)) {
        follow_join(stream, visit);
    } else {
        seat_attach(seat, &stream->tether);
    }
}
