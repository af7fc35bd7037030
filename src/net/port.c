#include "net/port.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/memory.h"

union address {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
};

// Accepted sockets inherit these.
static const struct {
    int level, name, value;
} OPTIONS[] = {
    {SOL_SOCKET, SO_REUSEADDR, 1},
    {IPPROTO_IPV6, IPV6_V6ONLY, 0},
    {IPPROTO_TCP, TCP_NODELAY, 1},
    {IPPROTO_TCP, TCP_NOTSENT_LOWAT, 128 << 10}, // Or the kernel hides megabytes of a slow reader.
    {SOL_SOCKET, SO_KEEPALIVE, 1},
    {IPPROTO_TCP, TCP_KEEPIDLE, 60},
    {IPPROTO_TCP, TCP_KEEPINTVL, 10},
    {IPPROTO_TCP, TCP_KEEPCNT, 6},
};

static void describe(const union address *address, struct arrival *arrival) {
    struct peer *peer = &arrival->peer;
    const struct in6_addr *six = &address->six.sin6_addr;
    if (address->any.sa_family == AF_INET6 && !IN6_IS_ADDR_V4MAPPED(six)) {
        inet_ntop(AF_INET6, six, peer->address, sizeof peer->address);
        peer->loopback = IN6_IS_ADDR_LOOPBACK(six);
        arrival->origin = hash_bytes(six->s6_addr, 8);
        return;
    }
    const uint8_t *four = address->any.sa_family == AF_INET
                              ? (const uint8_t *)&address->four.sin_addr
                              : six->s6_addr + 12;
    inet_ntop(AF_INET, four, peer->address, sizeof peer->address);
    peer->loopback = four[0] == IN_LOOPBACKNET;
    arrival->origin = hash_bytes(four, 4);
}

// Of a name's addresses, every client can reach an IPv4 one.
static const struct addrinfo *choose(const struct addrinfo *found) {
    for (const struct addrinfo *next = found; next; next = next->ai_next) {
        if (next->ai_family == AF_INET) {
            return next;
        }
    }
    return found;
}

static bool listen_at(struct port *port, const struct addrinfo *place) {
    port->descriptor = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (port->descriptor < 0) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        setsockopt(port->descriptor, OPTIONS[i].level, OPTIONS[i].name, &OPTIONS[i].value,
                   sizeof OPTIONS[i].value);
    }
    union address address = {0};
    socklen_t size = sizeof address;
    if (bind(port->descriptor, place->ai_addr, place->ai_addrlen) != 0 ||
        listen(port->descriptor, SOMAXCONN) != 0 ||
        getsockname(port->descriptor, &address.any, &size) != 0) {
        close(port->descriptor);
        return false;
    }
    struct arrival self = {0};
    describe(&address, &self);
    port->loopback = self.peer.loopback;
    port->number =
        ntohs(place->ai_family == AF_INET ? address.four.sin_port : address.six.sin6_port);
    return true;
}

bool port_open(struct port *port, const char *host, int number, struct error *error) {
    if (number < 0 || number > UINT16_MAX) {
        return error_set(error, ERROR_USAGE, "%d is not a port: use 0 to 65535", number);
    }
    char service[12];
    snprintf(service, sizeof service, "%d", number);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_PASSIVE | AI_NUMERICSERV};
    struct addrinfo *found;
    int failure = getaddrinfo(host, service, &hints, &found);
    if (failure) {
        return error_set(error, ERROR_NOT_FOUND, "cannot listen on '%s': %s", host,
                         gai_strerror(failure));
    }
    bool listening = listen_at(port, choose(found)) ||
                     error_system(error, "cannot listen on port %d of %s", number, host);
    freeaddrinfo(found);
    return listening;
}

bool port_accept(const struct port *port, struct arrival *arrival) {
    union address address = {0};
    socklen_t size = sizeof address;
    *arrival = (struct arrival){
        .descriptor = accept4(port->descriptor, &address.any, &size, SOCK_NONBLOCK | SOCK_CLOEXEC),
    };
    if (arrival->descriptor < 0) {
        return false;
    }
    describe(&address, arrival);
    return true;
}

size_t port_raise_descriptor_limit(size_t wanted) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {wanted < limit.rlim_max ? wanted : limit.rlim_max, limit.rlim_max};
    if (raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0) {
        limit = raised;
    }
    return limit.rlim_cur < wanted ? limit.rlim_cur : wanted;
}
