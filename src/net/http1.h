// HTTP/1.1 on a link: one exchange at a time, while later requests wait unparsed.
#pragma once

#include <llhttp.h>

#include "net/exchange_private.h"

enum http1_phase {
    HTTP1_IDLE,
    HTTP1_HEAD,
    HTTP1_BODY,
    HTTP1_HEARD,  // The request is whole, and its response is not.
    HTTP1_BROKEN, // Nothing more can be parsed.
};

struct http1 {
    struct link *link;
    llhttp_t parser;
    enum http1_phase phase;
    uint64_t phase_began;
    struct exchange *exchange; // NULL in a body whose response has been sent.
    struct buffer name, value; // Of the header being read. The target is a value too.
    struct buffer pipelined;
    bool old;  // Whether the request is HTTP/1.0, which has no chunks.
    bool last; // Whether the link ends with this exchange.
};

void http1_start_parser(struct http1 *http);
void http1_enter(struct http1 *http, enum http1_phase phase);

// Parses up to the end of a request, and returns how many of the bytes that took.
size_t http1_parse(struct http1 *http, struct span bytes);

// Gives up on the request, and tells the peer why if it still can.
void http1_break(struct http1 *http, int status, const char *complaint);
