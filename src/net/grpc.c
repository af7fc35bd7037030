#include "net/grpc.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/reader.h"
#include "net/exchange_private.h"

enum {
    PREFIX_SIZE = 5,           // Whether the message is compressed, and its size.
    MAX_REASON_SIZE = 4 << 10, // Stock clients refuse trailers of 8 KiB.
    MAX_TIMEOUT_DIGITS = 8,
};

static const char TYPE[] = "application/grpc";

static const struct {
    int http;
    enum grpc_status grpc;
} STATUSES[] = {
    {400, GRPC_INVALID_ARGUMENT},    {401, GRPC_UNAUTHENTICATED},    {403, GRPC_PERMISSION_DENIED},
    {404, GRPC_NOT_FOUND},           {405, GRPC_UNIMPLEMENTED},      {408, GRPC_DEADLINE_EXCEEDED},
    {409, GRPC_FAILED_PRECONDITION}, {413, GRPC_RESOURCE_EXHAUSTED}, {414, GRPC_RESOURCE_EXHAUSTED},
    {429, GRPC_RESOURCE_EXHAUSTED},  {431, GRPC_RESOURCE_EXHAUSTED}, {500, GRPC_INTERNAL},
    {501, GRPC_UNIMPLEMENTED},       {503, GRPC_UNAVAILABLE},        {507, GRPC_RESOURCE_EXHAUSTED},
};

// What follows TYPE in its content type, or NULL if it has no such type.
static const char *type_ending(const struct request *request) {
    const char *type = request->http2 ? request_header(request, "content-type") : NULL;
    return type && strncmp(type, TYPE, strlen(TYPE)) == 0 ? type + strlen(TYPE) : NULL;
}

bool grpc_is_call(const struct request *request) {
    const char *ending = type_ending(request);
    return ending && strcmp(request->method, "POST") == 0 && (!*ending || strchr("+;", *ending));
}

static bool is_protobuf(const struct request *request) {
    const char *ending = type_ending(request);
    if (!ending) {
        return false;
    }
    size_t size = strcspn(ending, "; \t");
    return size == 0 || span_equal((struct span){(const uint8_t *)ending, size}, span_of("+proto"));
}

// It is rounded up, so that no call ends early.
static bool read_timeout(const char *text, uint64_t *milliseconds) {
    static const struct {
        char unit;
        double milliseconds;
    } UNITS[] = {{'H', 3600e3}, {'M', 60e3}, {'S', 1e3}, {'m', 1}, {'u', 1e-3}, {'n', 1e-6}};
    size_t digits = strspn(text, "0123456789");
    for (size_t i = 0; digits >= 1 && digits <= MAX_TIMEOUT_DIGITS && i < COUNT_OF(UNITS); i++) {
        if (text[digits] == UNITS[i].unit && !text[digits + 1]) {
            *milliseconds = (uint64_t)((double)strtol(text, NULL, 10) * UNITS[i].milliseconds) + 1;
            return true;
        }
    }
    return false;
}

bool grpc_check_head(struct exchange *exchange) {
    const char *timeout = request_header(&exchange->request, "grpc-timeout");
    uint64_t milliseconds = 0;
    if (!is_protobuf(&exchange->request)) {
        grpc_finish(exchange, GRPC_UNIMPLEMENTED, "messages must be protobuf here");
    } else if (timeout && !read_timeout(timeout, &milliseconds)) {
        grpc_finish(exchange, GRPC_INTERNAL, "grpc-timeout: expected up to 8 digits and a unit");
    } else if (timeout) {
        exchange->deadline = listener_now(exchange->link->listener) + milliseconds;
    }
    return exchange_is_open(exchange);
}

static bool names_an_encoding(const struct request *request) {
    const char *encoding = request_header(request, "grpc-encoding");
    return encoding && strcmp(encoding, "identity") != 0;
}

// The size of the message that starts with these bytes, with its prefix, as far as they tell it.
// Returns 0 after ending the call.
static size_t measure(struct exchange *exchange, struct span bytes) {
    struct reader reader = reader_of(bytes);
    uint8_t compressed = reader_byte(&reader);
    size_t size = reader_big(&reader, sizeof(uint32_t));
    if (reader.failed) {
        return PREFIX_SIZE;
    }
    if (compressed == 1 && names_an_encoding(&exchange->request)) {
        exchange_trailer(exchange, "grpc-accept-encoding", "identity");
        grpc_finish(exchange, GRPC_UNIMPLEMENTED, "messages cannot be compressed here");
    } else if (compressed) {
        grpc_finish(exchange, GRPC_INTERNAL, "the request is not framed as gRPC messages");
    } else if (size > exchange->intake.most) {
        grpc_finish(exchange, GRPC_RESOURCE_EXHAUSTED,
                    arena_format(&exchange->arena,
                                 "a message of %zu bytes is larger than the limit of %zu", size,
                                 exchange->intake.most));
    }
    return exchange_is_open(exchange) ? PREFIX_SIZE + size : 0;
}

static void deliver(struct exchange *exchange, struct span framed) {
    exchange_deliver(exchange,
                     (struct span){framed.bytes + PREFIX_SIZE, framed.size - PREFIX_SIZE});
}

// For a message that comes in pieces.
static void gather(struct exchange *exchange, struct reader *reader) {
    const struct buffer *held = &exchange->intake.bytes;
    if (held->size == 0) {
        intake_await(exchange);
    }
    size_t missing = measure(exchange, buffer_span(held)) - held->size;
    if (intake_append(exchange, reader_bytes(reader, MIN(missing, reader->left))) &&
        measure(exchange, buffer_span(held)) == held->size) {
        deliver(exchange, buffer_span(held));
        intake_clear(exchange);
    }
}

static void take(struct exchange *exchange, struct span bytes) {
    struct reader reader = reader_of(bytes);
    while (reader.left > 0 && exchange_is_open(exchange)) {
        size_t size = exchange->intake.bytes.size > 0
                          ? SIZE_MAX
                          : measure(exchange, (struct span){reader.next, reader.left});
        if (size > reader.left) {
            gather(exchange, &reader);
        } else if (size > 0) {
            deliver(exchange, reader_bytes(&reader, size));
        }
    }
}

static void take_end(struct exchange *exchange) {
    if (exchange->intake.bytes.size > 0) {
        grpc_finish(exchange, GRPC_INTERNAL, "the request ends in the middle of a message");
    } else if (exchange->handler->hang_up) {
        exchange->handler->hang_up(exchange->handler_data);
    }
}

// A client that has stalled, or a proxy, may never cancel the call, which would keep its seat.
static void sweep(struct exchange *exchange) {
    if (exchange->deadline && listener_now(exchange->link->listener) >= exchange->deadline) {
        grpc_finish(exchange, GRPC_DEADLINE_EXCEEDED, "the call's deadline has passed");
    }
}

static const struct dialect GRPC = {.take = take, .take_end = take_end, .sweep = sweep};

void grpc_accept(struct exchange *exchange, size_t most) {
    exchange->intake.most = most;
    exchange->dialect = &GRPC;
}

void grpc_begin(struct exchange *exchange) {
    if (exchange->response.phase == RESPONSE_AWAITED) {
        exchange_begin(exchange, 200, TYPE);
    }
}

void grpc_send(struct exchange *exchange, struct span message) {
    size_t size = message.size;
    uint8_t prefix[PREFIX_SIZE] = {0, (uint8_t)(size >> 24), (uint8_t)(size >> 16),
                                   (uint8_t)(size >> 8), (uint8_t)size};
    grpc_begin(exchange);
    exchange_write(exchange, (struct span){prefix, sizeof prefix});
    exchange_write(exchange, message);
}

static void add_reason(struct exchange *exchange, const char *text) {
    struct buffer encoded = {0};
    for (const uint8_t *next = (const uint8_t *)text; *next; next++) {
        bool within_character = (*next & 0xc0) == 0x80;
        if (encoded.size >= MAX_REASON_SIZE + (within_character ? 9 : 0)) {
            break;
        }
        if (*next < ' ' || *next > '~' || *next == '%') {
            buffer_format(&encoded, "%%%02X", *next);
        } else {
            buffer_byte(&encoded, *next);
        }
    }
    exchange_trailer(exchange, "grpc-message", buffer_string(&encoded));
    buffer_free(&encoded);
}

void grpc_finish(struct exchange *exchange, enum grpc_status status, const char *message) {
    if (!exchange_is_open(exchange)) {
        return;
    }
    exchange_trailer(exchange, "grpc-status",
                     status == GRPC_OK ? "0" : arena_format(&exchange->arena, "%d", (int)status));
    if (message && *message) {
        add_reason(exchange, message);
    }
    grpc_begin(exchange);
    exchange_end(exchange);
}

void grpc_refuse(struct exchange *exchange, int status, const char *message) {
    enum grpc_status nearest = GRPC_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(STATUSES); i++) {
        if (STATUSES[i].http == status) {
            nearest = STATUSES[i].grpc;
        }
    }
    grpc_finish(exchange, nearest, message);
}
