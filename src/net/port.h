// A listening TCP socket, and the peers that it lets in. No descriptor blocks or outlives an exec.
#pragma once

#include "net/request.h"

struct port {
    int descriptor;
    int number;
    bool loopback;
};

struct arrival {
    int descriptor;
    struct peer peer;
    uint64_t origin; // A hash of its IPv4 address, or of its IPv6 network.
};

bool port_open(struct port *port, const char *host, int number, struct error *error);

// On failure, errno has the cause.
bool port_accept(const struct port *port, struct arrival *arrival);

// Raises the process's limit on descriptors towards `wanted`, and returns it.
size_t port_raise_descriptor_limit(size_t wanted);
