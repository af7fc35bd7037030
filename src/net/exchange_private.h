// An exchange as its carrier sees it, and as the dialects that are spoken over it do.
#pragma once

#include <string.h>

#include "net/link.h"

// What an exchange's bytes mean: a body, events, gRPC or WebSocket. Any of these may be NULL.
struct dialect {
    void (*take)(struct exchange *exchange, struct span bytes);
    void (*take_end)(struct exchange *exchange);
    void (*sweep)(struct exchange *exchange);
    void (*free)(struct exchange *exchange);
};

enum response_phase {
    RESPONSE_AWAITED,
    RESPONSE_BEGUN,
    RESPONSE_ENDED,
    RESPONSE_CUT,
};

struct response {
    enum response_phase phase;
    int status;
    bool streamed; // Whether its length is unknown to its head.
    bool head_sent;
    bool wants_room;
    struct buffer headers, trailers; // Of struct field.
    struct buffer output;
    size_t taken;      // Of the output.
    uint64_t moved_at; // When output was last taken, or began to wait.
};

// The request's head, while it arrives.
struct head {
    struct buffer headers; // Of struct field.
    struct buffer cookies;
    size_t size;
    int fault; // A status, if it is to be refused.
    const char *complaint;
    bool has_host;
    bool whole;
};

// A body or a message, while it arrives.
struct intake {
    struct buffer bytes;
    size_t most;
    uint64_t heard_at;
    uint64_t deadline; // 0 while nothing is awaited.
};

struct exchange {
    struct arena arena; // It holds the exchange itself.
    int references;
    struct link *link; // NULL once it has closed.
    LIST_ENTRY(exchange) among_link;
    bool admitted;     // Whether it counts towards the limits.
    bool stirred;      // Whether its carrier has yet to see a change in its response.
    bool inviting;     // Whether "100 Continue" is owed.
    int32_t stream;    // HTTP/2's number for it.
    uint64_t deadline; // Of a gRPC call that has one; else 0.

    struct head head;
    struct request request;
    struct intake intake;
    struct response response;

    const struct exchange_handler *handler;
    void *handler_data;
    const struct dialect *dialect;
    void *dialect_data;
};

// For carriers. Those that take, dispatch or close call handlers.
struct exchange *exchange_open(struct link *link);
void exchange_take(struct exchange *exchange, struct span bytes);
void exchange_take_end(struct exchange *exchange);
void exchange_take_output(struct exchange *exchange, uint8_t *to, size_t size);
void exchange_sweep(struct exchange *exchange);
void exchange_close(struct exchange *exchange);

// Its head is whole. Returns false if there is no room for it: over HTTP/2, its refusal is then a
// head alone, which needs no window.
bool exchange_dispatch(struct exchange *exchange);

static inline size_t exchange_backlog(const struct exchange *exchange) {
    return exchange->response.output.size - exchange->response.taken;
}

// For dialects.
void exchange_deliver(struct exchange *exchange, struct span bytes);
void exchange_trailer(struct exchange *exchange, const char *name, const char *value);

// A head is given piece by piece. Its first fault is kept, and refused once it is dispatched.
void head_add(struct exchange *exchange, struct span name, struct span value);
void head_fault(struct exchange *exchange, int status, const char *complaint);
void head_finish(struct exchange *exchange);

// Starts the clock for a body or a message.
void intake_await(struct exchange *exchange);

// Returns false after refusing the exchange, if the server holds too much already.
bool intake_append(struct exchange *exchange, struct span bytes);
void intake_clear(struct exchange *exchange);

// Whether a gRPC call's head can be served. Returns false after ending the call.
bool grpc_check_head(struct exchange *exchange);

// exchange_refuse, for a gRPC call.
void grpc_refuse(struct exchange *exchange, int status, const char *message);
