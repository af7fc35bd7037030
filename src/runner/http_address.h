// The address of a bot's server: a URL, taken apart.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

struct http_address {
    const char *base;            // The scheme, the host, any port, and the path.
    const char *query;           // With its '?'; or "".
    const char *user, *password; // Or NULL.
    bool loopback;
    const char *public_name; // The URL without the parts that may hold a secret.
};

// Whether a name is meant as a URL, even one that cannot be used.
bool http_address_recognize(const char *name);

bool http_address_parse(struct http_address *address, const char *url, struct arena *arena,
                        struct error *error);

// Appends the URL of a path below the address. The path "" is the address itself.
void http_address_join(struct buffer *out, const struct http_address *address, const char *path);
