// An exchange: one request and its response, over any protocol.
//
// Nothing here blocks, and nothing here calls a handler before it returns. Output is sent once the
// loop has nothing else to do. After an exchange has closed, or its response has ended, all output
// is ignored: so no caller needs to check.
#pragma once

#include "base/buffer.h"
#include "net/request.h"

struct exchange;

// Any of these may be NULL. Each gets the data that was given with the handler.
struct exchange_handler {
    // The whole body, after exchange_read_body, which lasts as long as the exchange. Or one
    // WebSocket or gRPC message, which lasts for the call.
    void (*receive)(void *data, struct span bytes);
    void (*hang_up)(void *data);  // A gRPC client has sent its last message.
    void (*writable)(void *data); // There is room again, after exchange_has_room denied it.
    void (*close)(void *data);    // Always called, and last: it is done, or the peer has gone.
};

// Replaces the handler, which is borrowed.
void exchange_handle(struct exchange *exchange, const struct exchange_handler *handler, void *data);

const struct request *exchange_request(const struct exchange *exchange);
struct arena *exchange_arena(struct exchange *exchange); // Freed with the exchange.

// An exchange is freed once it has closed and every retain has been released.
void exchange_retain(struct exchange *exchange);
void exchange_release(struct exchange *exchange);
bool exchange_is_open(const struct exchange *exchange); // Whether output is still taken.

// Asks for the body, from within the listener's `accept`; else it is dropped. One that is larger
// than `most` or too slow is refused here, with 413 or 408.
void exchange_read_body(struct exchange *exchange, size_t most);

// Adds a header to the coming response. Both are copied. The name is in lower case, and control
// characters in the value become spaces.
void exchange_header(struct exchange *exchange, const char *name, const char *value);

// A whole response, which is copied. `type` may be NULL. HEAD gets no body.
void exchange_respond(struct exchange *exchange, int status, const char *type, struct span body);

// A whole response of the form {"error":"…"}; or, to a gRPC call, the nearest status of its own.
void exchange_refuse(struct exchange *exchange, int status, const char *message);

// A response in pieces. Its head is sent at once.
void exchange_begin(struct exchange *exchange, int status, const char *type);
void exchange_write(struct exchange *exchange, struct span bytes);
void exchange_end(struct exchange *exchange);

// Whether so little is waiting that more should be written. A writer that does not ask has its
// exchange closed once the peer is too far behind, as has one whose peer takes nothing for long.
bool exchange_has_room(struct exchange *exchange);

// Cuts a response off, so that the peer can tell that it is not whole.
void exchange_abort(struct exchange *exchange);
