// An HTTP client for one server. It has one request under way at a time, keeps its connection from
// one to the next, and never blocks. It must be made in the process that uses it.
//
// A request's time is the round trip by the wall clock, less what Fray spends elsewhere before the
// request has left or after its reply has come.
#pragma once

#include "runner/http_address.h"

enum {
    HTTP_MAX_REPLY_SIZE = 1 << 20 // With its headers.
};

// None of it need outlast http_client_send.
struct http_request {
    const char *path;           // Below the address. NULL only connects.
    const char *body;           // JSON to POST, or NULL for a GET.
    const char *const *headers; // Each is "Name: value"; or NULL.
    int limit_ms;               // 0 for none.
};

enum http_outcome {
    HTTP_PENDING,
    HTTP_REPLIED,
    HTTP_LATE, // The connection is dropped, so that the reply can never be taken for another's.
    HTTP_BROKEN,
    HTTP_HOST_FAILED,
};

// It lasts until the next request.
struct http_reply {
    enum http_outcome outcome;
    long status;
    struct span body;   // In its clean form (text.h), and followed by a zero byte.
    int elapsed_ms;     // At most the limit.
    struct error error; // Unless it is pending or has replied.
};

struct http_client;

// The address is borrowed. A failure is the host's.
struct http_client *http_client_create(const struct http_address *address, struct error *error);
void http_client_free(struct http_client *client);

// While the reply is pending, advance when the descriptor can be read or the deadline has passed.
const struct http_reply *http_client_send(struct http_client *client,
                                          const struct http_request *request);
const struct http_reply *http_client_advance(struct http_client *client);
int http_client_descriptor(const struct http_client *client);
int64_t http_client_deadline(const struct http_client *client);
