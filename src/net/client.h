// A client: one HTTP/2 request or gRPC call, on a connection of its own.
#pragma once

#include <poll.h>

#include "net/client_socket.h"
#include "net/grpc.h"

enum {
    CLIENT_MAX_UNREAD = 64 << 20, // Of a response, or of a call's messages that are not yet taken.
    CLIENT_MAX_HEADERS = 8,
    CLIENT_RESPONSE_MS = 30000,
};

struct client_request {
    const struct client_address *address; // It must outlast the client.
    const struct client_trust *trust;
    const char *path;
    const struct field *headers; // Names are in lower case. Ended by one without a name.
    bool call;                   // Whether it is a gRPC call.
    bool post;                   // If not, whether it is a POST with no body, and not a GET.
};

// As much as has come.
struct client_response {
    int status; // 0 until the head is there.
    struct buffer body;
    bool ended;
    struct error failure;         // Why it broke off, if so. ERROR_SYSTEM is worth another try.
    enum grpc_status call_status; // UNAVAILABLE until the server has given one.
    struct buffer call_message;
};

// Blocks until it is connected, and fails as client_socket_open does.
struct client *client_open(const struct client_request *request, struct error *error);
void client_close(struct client *client);

struct client_response *client_response(struct client *client);

// Until the response has ended, advance whenever the watch is ready. That does not block.
struct pollfd client_watch(const struct client *client);
void client_advance(struct client *client);

// Blocks until the response has ended. Fails if it is not whole.
bool client_finish(struct client *client, struct error *error);

// A call's messages. One that is received replaces the buffer's content.
void client_send(struct client *client, struct span message);
bool client_receive(struct client *client, struct buffer *message);
