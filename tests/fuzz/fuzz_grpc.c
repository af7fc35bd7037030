// What a bot sends over gRPC: the framing of its messages and what is in them, as far as the match.
//
// Each piece starts with a byte that says what it is: see `enum deed`. The first byte of all
// chooses the match. HTTP/2's own frames are fuzzed by the deed that sends bytes as they are.
#include <nghttp2/nghttp2.h>

#include "base/memory.h"
#include "remote/turn.h"
#include "rig.h"

enum {
    REAL_TIME = 1,
    CONTEST = 2,
    MAX_HEADERS = 16,
};

enum deed {
    DEED_CALL,    // A byte for the method, then lines that are by turns a header's name and value.
    DEED_MESSAGE, // For the latest call, which is given its prefix,
    DEED_DATA,    // or is not.
    DEED_HANG_UP,
    DEED_CANCEL,
    DEED_RAW,
    DEED_TURN, // The other way: `fray connect` reads it as a Turn.
    DEED_COUNT,
};

static const char *const METHODS[] = {"Join", "DoAction", "Play", NULL};

struct bot {
    struct rig_caller *caller;
    const struct edition *edition;
    nghttp2_session *session; // It checks the server's frames.
    int32_t stream;
    struct buffer outbox;
    bool hangs_up, is_raw;
    bool has_status; // In the head that is being read.
    struct arena arena;
};

static ssize_t give_data(nghttp2_session *session, int32_t stream, uint8_t *to, size_t room,
                         uint32_t *flags, nghttp2_data_source *source, void *data) {
    (void)session;
    (void)source;
    struct bot *bot = data;
    size_t size = bot->outbox.size < room ? bot->outbox.size : room;
    if (stream != bot->stream || (size == 0 && !bot->hangs_up)) {
        return NGHTTP2_ERR_DEFERRED;
    }
    memcpy(to, buffer_string(&bot->outbox), size);
    buffer_drop_front(&bot->outbox, size);
    *flags |= bot->hangs_up ? NGHTTP2_DATA_FLAG_EOF : 0;
    return (ssize_t)size;
}

static int take_header(nghttp2_session *session, const nghttp2_frame *frame, const uint8_t *name,
                       size_t name_size, const uint8_t *value, size_t value_size, uint8_t flags,
                       void *data) {
    (void)session;
    (void)frame;
    (void)flags;
    struct bot *bot = data;
    bot->has_status |= span_equal((struct span){name, name_size}, span_of("grpc-status"));
    for (size_t i = 0; i < value_size; i++) {
        REQUIRE(bot->is_raw || (value[i] >= ' ' && value[i] <= '~'));
    }
    return 0;
}

// A call ends with its status, and never has one before.
static int take_frame(nghttp2_session *session, const nghttp2_frame *frame, void *data) {
    (void)session;
    struct bot *bot = data;
    if (!bot->is_raw && (frame->hd.type == NGHTTP2_HEADERS || frame->hd.type == NGHTTP2_DATA)) {
        REQUIRE(bot->has_status == (frame->hd.flags & NGHTTP2_FLAG_END_STREAM));
    }
    bot->has_status = false;
    return 0;
}

static int refuse_frame(nghttp2_session *session, const nghttp2_frame *frame, int failure,
                        void *bot) {
    (void)session;
    (void)frame;
    REQUIRE(((struct bot *)bot)->is_raw || failure == NGHTTP2_ERR_STREAM_CLOSING);
    return 0;
}

static void start_session(struct bot *bot) {
    nghttp2_session_callbacks *callbacks;
    REQUIRE(nghttp2_session_callbacks_new(&callbacks) == 0);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, take_header);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, take_frame);
    nghttp2_session_callbacks_set_on_invalid_frame_recv_callback(callbacks, refuse_frame);
    REQUIRE(nghttp2_session_client_new(&bot->session, callbacks, bot) == 0);
    nghttp2_session_callbacks_del(callbacks);
    nghttp2_submit_settings(bot->session, NGHTTP2_FLAG_NONE, NULL, 0);
}

static void converse(struct bot *bot) {
    struct buffer said = {0};
    const uint8_t *bytes;
    for (ssize_t size; (size = nghttp2_session_mem_send(bot->session, &bytes)) > 0;) {
        buffer_append(&said, bytes, (size_t)size);
    }
    rig_say(bot->caller, buffer_span(&said));
    struct buffer *heard = &bot->caller->heard;
    REQUIRE(nghttp2_session_mem_recv(bot->session, heard->bytes, heard->size) >= 0 || bot->is_raw);
    heard->size = 0;
    buffer_free(&said);
}

static nghttp2_nv header(const char *name, const char *value) {
    return (nghttp2_nv){(uint8_t *)name, (uint8_t *)value, strlen(name), strlen(value), 0};
}

// The server reads the first header of a name, so the input's may stand in for the token.
static void call(struct bot *bot, struct reader *piece) {
    const char *method = METHODS[reader_byte(piece) % COUNT_OF(METHODS)];
    nghttp2_nv headers[MAX_HEADERS + 1] = {
        header(":method", "POST"),
        header(":scheme", "http"),
        header(":authority", "localhost"),
        header(":path",
               method ? arena_format(&bot->arena, "/fray.%s.Game/%s", bot->edition->name, method)
                      : "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"),
        header("content-type", "application/grpc"),
    };
    size_t count = 5;
    char *lines = arena_copy(&bot->arena, piece->next, piece->left);
    for (const char *name; count < MAX_HEADERS && (name = strsep(&lines, "\n")) && lines;) {
        headers[count++] = header(name, strsep(&lines, "\n"));
    }
    headers[count++] = header("authorization", "Bearer " RIG_SEAT_TOKEN);
    bot->outbox.size = 0;
    bot->hangs_up = false;
    bot->stream =
        nghttp2_submit_request(bot->session, NULL, headers, count,
                               &(nghttp2_data_provider){.read_callback = give_data}, NULL);
}

static void read_turn(struct bot *bot, struct span message) {
    struct turn turn = {.state_type = &bot->edition->rules.schema.player_state};
    struct error error = {0};
    if (turn_read(&turn, message, &bot->arena, &error)) {
        REQUIRE(turn_is_last(message) ? turn.result != NULL : turn.state != NULL);
    } else {
        frame_require_refusal(&error);
    }
}

static void act(struct bot *bot, struct reader piece) {
    enum deed deed = reader_byte(&piece) % DEED_COUNT;
    if (deed == DEED_CALL) {
        call(bot, &piece);
    } else if (deed == DEED_CANCEL) {
        nghttp2_submit_rst_stream(bot->session, NGHTTP2_FLAG_NONE, bot->stream, NGHTTP2_CANCEL);
    } else if (deed == DEED_TURN) {
        read_turn(bot, reader_bytes(&piece, piece.left));
    } else if (deed == DEED_RAW) {
        bot->is_raw = true;
        rig_say(bot->caller, reader_bytes(&piece, piece.left));
    } else {
        if (deed == DEED_MESSAGE) {
            buffer_byte(&bot->outbox, 0);
            buffer_fixed32(&bot->outbox, __builtin_bswap32((uint32_t)piece.left));
        }
        buffer_append(&bot->outbox, piece.next, piece.left);
        bot->hangs_up |= deed == DEED_HANG_UP;
        nghttp2_session_resume_data(bot->session, bot->stream);
    }
    converse(bot);
}

void fuzz_grpc(const uint8_t *bytes, size_t size) {
    struct reader input = reader_of((struct span){bytes, size});
    uint8_t choice = reader_byte(&input);
    const struct room *room =
        rig_begin((struct rig_terms){choice & REAL_TIME, .contest = choice & CONTEST});
    struct bot bot = {rig_call((struct peer){"127.0.0.1", .loopback = true}),
                      .edition = room->edition};
    start_session(&bot);
    converse(&bot);
    while (input.left > 0) {
        act(&bot, reader_of(rig_next_piece(&input)));
    }
    nghttp2_session_del(bot.session);
    buffer_free(&bot.outbox);
    arena_free(&bot.arena);
    rig_end();
}
