// WebSocket, as an exchange whose handler receives messages. Pings go both ways by themselves, and
// a peer that answers none is closed.
#pragma once

#include "net/exchange.h"

enum websocket_status {
    WEBSOCKET_DONE = 1000,
    WEBSOCKET_GOING_AWAY = 1001,
    WEBSOCKET_POLICY = 1008,
    WEBSOCKET_PRIVATE = 4000, // The first of the application's own.
};

bool websocket_is_wanted(const struct request *request);

// From within the listener's `accept`. Returns false after refusing a bad handshake. A message of
// more than `most` bytes, or of very many fragments, closes the socket with 1009.
bool websocket_accept(struct exchange *exchange, size_t most);

// Each queues one message, as exchange_write does bytes.
void websocket_send_text(struct exchange *exchange, struct span text);
void websocket_send_binary(struct exchange *exchange, struct span bytes);

// After all that was sent. The reason is cut to fit.
void websocket_close(struct exchange *exchange, int status, const char *reason);
