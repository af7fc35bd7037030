#include "net/websocket.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>
#include <wslay/wslay.h>

#include "base/reader.h"
#include "base/shortage.h"
#include "net/exchange_private.h"

enum {
    KEY_DIGITS = 22, // Of 16 bytes in Base64, before the padding.
    PROOF_SIZE = 28,
    MAX_REASON_SIZE = 123,
};

// The first two bytes of a frame.
enum {
    FINAL_FRAME = 0x80,
    SIZE_IN_16_BITS = 126,
    SIZE_IN_64_BITS = 127,
};

struct websocket {
    struct exchange *exchange;
    wslay_event_context_ptr frames;
    struct reader input;
    int fragment_count; // Of the message that is coming.
    uint64_t heard_at, pinged_at;
};

static bool has_word(const char *list, const char *word) {
    size_t size = strlen(word);
    for (const char *next = list; next; next = strchr(next, ',')) {
        next += strspn(next, ", \t");
        if (strcspn(next, ", \t") == size && strncasecmp(next, word, size) == 0) {
            return true;
        }
    }
    return false;
}

// A list may be spread over several headers of one name.
static bool lists(const struct request *request, const char *name, const char *word) {
    for (const struct field *header = request->headers; header->name; header++) {
        if (strcmp(header->name, name) == 0 && has_word(header->value, word)) {
            return true;
        }
    }
    return false;
}

bool websocket_is_wanted(const struct request *request) {
    return !request->http2 && !request->old && lists(request, "upgrade", "websocket");
}

// The close that wslay has queued by then gives no code, so it is never sent.
static void close_as_malformed(struct websocket *socket) {
    static const uint8_t FRAME[] = {FINAL_FRAME | WSLAY_CONNECTION_CLOSE, 2,
                                    WSLAY_CODE_PROTOCOL_ERROR >> 8,
                                    WSLAY_CODE_PROTOCOL_ERROR & 0xff};
    exchange_write(socket->exchange, (struct span){FRAME, sizeof FRAME});
    exchange_end(socket->exchange);
}

static ssize_t on_input_wanted(wslay_event_context_ptr frames, uint8_t *to, size_t room, int flags,
                               void *data) {
    (void)flags;
    struct websocket *socket = data;
    struct span bytes = reader_bytes(&socket->input, MIN(room, socket->input.left));
    if (bytes.size == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(to, bytes.bytes, bytes.size);
    return (ssize_t)bytes.size;
}

static ssize_t on_output(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size,
                         int flags, void *data) {
    (void)frames;
    (void)flags;
    struct websocket *socket = data;
    exchange_write(socket->exchange, (struct span){bytes, size});
    return (ssize_t)size;
}

static void on_frame(wslay_event_context_ptr frames,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *data) {
    (void)frames;
    struct websocket *socket = data;
    if (wslay_is_ctrl_frame(frame->opcode)) {
        return;
    }
    socket->fragment_count = frame->fin ? 0 : socket->fragment_count + 1;
    if (socket->fragment_count == NET_MAX_FRAGMENTS) {
        websocket_close(socket->exchange, WSLAY_CODE_MESSAGE_TOO_BIG,
                        arena_format(&socket->exchange->arena,
                                     "a message may have up to %d fragments", NET_MAX_FRAGMENTS));
    }
}

static void on_message(wslay_event_context_ptr frames,
                       const struct wslay_event_on_msg_recv_arg *message, void *data) {
    (void)frames;
    struct websocket *socket = data;
    if (!wslay_is_ctrl_frame(message->opcode)) {
        exchange_deliver(socket->exchange, (struct span){message->msg, message->msg_length});
    } else if (message->opcode == WSLAY_CONNECTION_CLOSE && message->msg_length == 1) {
        close_as_malformed(socket);
    }
}

// Nothing waits in wslay: the exchange is the one queue.
static void drain(struct websocket *socket) {
    if (wslay_event_want_write(socket->frames) && wslay_event_send(socket->frames) != 0) {
        exchange_abort(socket->exchange);
    } else if (wslay_event_get_close_sent(socket->frames)) {
        exchange_end(socket->exchange);
    }
}

static void take(struct exchange *exchange, struct span bytes) {
    struct websocket *socket = exchange->dialect_data;
    socket->heard_at = listener_now(exchange->link->listener);
    socket->input = reader_of(bytes);
    if (wslay_event_recv(socket->frames) != 0) {
        close_as_malformed(socket);
    }
    drain(socket);
}

static struct websocket *socket_of(struct exchange *exchange) {
    bool switched = exchange_is_open(exchange) && exchange->response.status == 101;
    return switched ? exchange->dialect_data : NULL;
}

// A server's frame is only a length before the message. Through wslay's queue, each would cost two
// allocations and a copy.
static void send_message(struct exchange *exchange, uint8_t opcode, struct span bytes) {
    if (!socket_of(exchange)) {
        return;
    }
    size_t digits = bytes.size < SIZE_IN_16_BITS ? 0 : bytes.size <= UINT16_MAX ? 2 : 8;
    uint8_t head[10] = {FINAL_FRAME | opcode, digits == 0   ? (uint8_t)bytes.size
                                              : digits == 2 ? SIZE_IN_16_BITS
                                                            : SIZE_IN_64_BITS};
    for (size_t i = 0; i < digits; i++) {
        head[2 + i] = (uint8_t)(bytes.size >> 8 * (digits - 1 - i));
    }
    exchange_write(exchange, (struct span){head, 2 + digits});
    exchange_write(exchange, bytes);
}

static void sweep(struct exchange *exchange) {
    struct websocket *socket = exchange->dialect_data;
    const struct listener *listener = exchange->link->listener;
    if (listener_has_waited(listener, socket->heard_at, 1 + NET_STALL_PATIENCES)) {
        exchange_abort(exchange);
    } else if (listener_has_waited(listener, MAX(socket->heard_at, socket->pinged_at), 1)) {
        socket->pinged_at = listener_now(listener);
        send_message(exchange, WSLAY_PING, span_of(""));
    }
}

static void free_socket(struct exchange *exchange) {
    struct websocket *socket = exchange->dialect_data;
    wslay_event_context_free(socket->frames);
}

static const struct dialect WEBSOCKET = {.take = take, .sweep = sweep, .free = free_socket};

static const struct wslay_event_callbacks CALLBACKS = {
    .recv_callback = on_input_wanted,
    .send_callback = on_output,
    .on_frame_recv_start_callback = on_frame,
    .on_msg_recv_callback = on_message,
};

static bool is_key(const char *text) {
    const char *digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    return text && strspn(text, digits) == KEY_DIGITS && strcmp(text + KEY_DIGITS, "==") == 0;
}

static void name_upgrade(struct exchange *exchange) {
    exchange_header(exchange, "upgrade", "websocket");
    exchange_header(exchange, "connection", "Upgrade");
}

static bool check_handshake(struct exchange *exchange, const char *key) {
    const struct request *request = &exchange->request;
    const char *length = request_header(request, "content-length");
    if (!websocket_is_wanted(request) || !lists(request, "connection", "upgrade") ||
        strcmp(request->method, "GET") != 0) {
        exchange_refuse(exchange, 400, "this needs a WebSocket, opened with GET over HTTP/1.1");
    } else if (!lists(request, "sec-websocket-version", "13")) {
        name_upgrade(exchange);
        exchange_header(exchange, "sec-websocket-version", "13");
        exchange_refuse(exchange, 426, "only version 13 of WebSocket is spoken here");
    } else if (!is_key(key)) {
        exchange_refuse(exchange, 400, "Sec-WebSocket-Key must be 16 bytes in Base64");
    } else if ((length && strcmp(length, "0") != 0) ||
               request_header(request, "transfer-encoding")) {
        exchange_refuse(exchange, 400, "a WebSocket's handshake cannot have a body");
    }
    return exchange_is_open(exchange);
}

static void switch_protocols(struct exchange *exchange, const char *key) {
    const char *challenge =
        arena_format(&exchange->arena, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    uint8_t digest[SHA_DIGEST_LENGTH];
    uint8_t proof[PROOF_SIZE + 1];
    SHA1((const uint8_t *)challenge, strlen(challenge), digest);
    EVP_EncodeBlock(proof, digest, sizeof digest);
    name_upgrade(exchange);
    exchange_header(exchange, "sec-websocket-accept", (const char *)proof);
    exchange_begin(exchange, 101, NULL);
}

bool websocket_accept(struct exchange *exchange, size_t most) {
    const char *key = request_header(&exchange->request, "sec-websocket-key");
    if (!check_handshake(exchange, key)) {
        return false;
    }
    struct websocket *socket = ARENA_ARRAY(&exchange->arena, struct websocket, 1);
    socket->exchange = exchange;
    socket->heard_at = listener_now(exchange->link->listener);
    if (wslay_event_context_server_init(&socket->frames, &CALLBACKS, socket) != 0) {
        shortage_end();
    }
    wslay_event_config_set_max_recv_msg_length(socket->frames, most);
    exchange->dialect = &WEBSOCKET;
    exchange->dialect_data = socket;
    switch_protocols(exchange, key);
    return true;
}

void websocket_send_text(struct exchange *exchange, struct span text) {
    send_message(exchange, WSLAY_TEXT_FRAME, text);
}

void websocket_send_binary(struct exchange *exchange, struct span bytes) {
    send_message(exchange, WSLAY_BINARY_FRAME, bytes);
}

void websocket_close(struct exchange *exchange, int status, const char *reason) {
    struct websocket *socket = socket_of(exchange);
    if (socket) {
        const uint8_t *bytes = (const uint8_t *)(reason ? reason : "");
        size_t size = strnlen((const char *)bytes, MAX_REASON_SIZE);
        while (size > 0 && (bytes[size] & 0xc0) == 0x80) { // Not within a character.
            size--;
        }
        wslay_event_queue_close(socket->frames, (uint16_t)status, bytes, size);
        drain(socket);
    }
}
