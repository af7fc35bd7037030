// A request's head, the same from HTTP/1.1 and HTTP/2.
#pragma once

#include <stdbool.h>

#include "base/arena.h"
#include "base/buffer.h"

struct field {
    const char *name, *value;
};

// The other end of a connection.
struct peer {
    char address[46]; // Without the port. An IPv4 address is never written as IPv6.
    bool loopback;
    bool secure; // Whether it speaks TLS.
};

struct request {
    const char *method;
    const char *target;             // The path and the query, as they were sent.
    const char *path;               // Decoded. It starts with '/', and is UTF-8.
    const char *authority;          // Host or :authority; empty if there was none.
    const struct field *parameters; // Of the query, decoded, and ended by one without a name.
    const struct field *headers;    // Names are in lower case. Ended in the same way.
    struct peer peer;
    bool http2;
    bool old; // Whether it is HTTP/1.0, which cannot switch protocols.
};

// Each returns NULL if there is none of that name.
const char *request_header(const struct request *request, const char *lower_case_name);
const char *request_parameter(const struct request *request, const char *name);
const char *request_cookie(const struct request *request, const char *name, struct arena *arena);

// Undoes percent-encoding, in which a plus sign stands for `plus`. A zero byte follows the result.
// Returns false if a % lacks its two digits.
bool request_decode(struct span text, char plus, struct arena *arena, struct span *decoded);

bool request_accepts_gzip(const struct request *request);
