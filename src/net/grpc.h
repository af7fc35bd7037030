// A gRPC call, as an exchange whose handler receives messages.
#pragma once

#include "net/exchange.h"

enum grpc_status {
    GRPC_OK,
    GRPC_CANCELLED,
    GRPC_UNKNOWN,
    GRPC_INVALID_ARGUMENT,
    GRPC_DEADLINE_EXCEEDED,
    GRPC_NOT_FOUND,
    GRPC_ALREADY_EXISTS,
    GRPC_PERMISSION_DENIED,
    GRPC_RESOURCE_EXHAUSTED,
    GRPC_FAILED_PRECONDITION,
    GRPC_ABORTED,
    GRPC_OUT_OF_RANGE,
    GRPC_UNIMPLEMENTED,
    GRPC_INTERNAL,
    GRPC_UNAVAILABLE,
    GRPC_DATA_LOSS,
    GRPC_UNAUTHENTICATED,
};

// HTTP/2, POST, and gRPC's content type.
bool grpc_is_call(const struct request *request);

// From within the listener's `accept`: starts to receive messages. One that is larger than `most`,
// badly framed or stalled half way ends the call here, as does its deadline.
void grpc_accept(struct exchange *exchange, size_t most);

// Sends the head now, which some clients await before they write. Else it goes with the first
// message.
void grpc_begin(struct exchange *exchange);

// Queues one message, as exchange_write does bytes.
void grpc_send(struct exchange *exchange, struct span message);

// Ends the call, after all that was sent. The message may be NULL.
void grpc_finish(struct exchange *exchange, enum grpc_status status, const char *message);
