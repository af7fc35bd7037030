// A client's connection to a server, in clear or over TLS. Ignore SIGPIPE while one is open.
#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "net/client_address.h"

enum {
    CLIENT_CONNECT_MS = 10000, // To reach one address, and again for the handshake.
    CLIENT_SILENCE_S = 20,     // After this, a server that answers no probe is taken for lost.
};

// Which certificates a client believes.
struct client_trust;

// A pin is PEM, and is then trusted alone. With no bytes, the system's roots are.
struct client_trust *client_trust_create(struct span pin, struct error *error);
void client_trust_free(struct client_trust *trust);

struct client_socket {
    int descriptor; // It does not block.
    struct ssl_st *tls;
};

// Blocks. A certificate that is not trusted is ERROR_MISMATCH, and all else ERROR_SYSTEM. The trust
// may be NULL for an address that is not secure. Close the socket afterwards, even if this fails.
bool client_socket_open(struct client_socket *socket, const struct client_address *address,
                        const struct client_trust *trust, struct error *error);
void client_socket_close(struct client_socket *socket);

// Each returns how many bytes it moved: 0 if it would block, and -1 once the connection has ended.
ssize_t client_socket_read(struct client_socket *socket, uint8_t *bytes, size_t most);
ssize_t client_socket_write(struct client_socket *socket, struct span bytes);
