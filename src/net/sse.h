// Server-sent events, as an exchange that is written in pieces.
#pragma once

#include "net/exchange.h"

// Sends the head. From then on, a stream that is silent gets a comment every `heartbeat_ms`, which
// keeps proxies from dropping it. So write only whole events.
void sse_begin(struct exchange *exchange, int heartbeat_ms);

// Appends one event, for exchange_write. The data is JSON, whose line breaks become spaces. `name`
// may be NULL, and an `id` below zero is left out.
void sse_encode(struct buffer *out, const char *name, int64_t id, struct span data);
