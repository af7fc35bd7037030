// Where a client finds a server, and whether it must speak TLS there.
#pragma once

#include "base/arena.h"

struct client_address {
    const char *host; // A name or an address; IPv6 without brackets.
    const char *port;
    const char *authority; // Both, as a URL has them.
    bool secure;           // Always, unless it is http on this machine: a request may hold a token.
};

// Takes a URL, or "host:port". White space around it, and any path, are ignored.
bool client_address_parse(struct client_address *address, const char *url, struct arena *arena);

// Text for a path or a header, with all but letters and digits percent-encoded.
const char *client_escape(const char *text, struct arena *arena);
