#include "net/client_socket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "net/tls.h"

struct client_trust {
    SSL_CTX *context;
    bool by_pinned_name; // Whether the pin is one of Fray's own, which holds at any address.
};

static bool add_pin(struct client_trust *trust, struct span pin) {
    X509_STORE *store = SSL_CTX_get_cert_store(trust->context);
    X509_STORE_set_flags(store, X509_V_FLAG_PARTIAL_CHAIN);
    BIO *text = BIO_new_mem_buf(pin.bytes, (int)pin.size);
    bool found = false;
    for (X509 *each; (each = PEM_read_bio_X509(text, NULL, NULL, NULL)); X509_free(each)) {
        found = X509_STORE_add_cert(store, each) || found;
        trust->by_pinned_name |= X509_check_host(each, TLS_PINNED_NAME, 0, 0, NULL) == 1;
    }
    BIO_free(text);
    return found;
}

struct client_trust *client_trust_create(struct span pin, struct error *error) {
    static const uint8_t PROTOCOLS[] = {2, 'h', '2'};
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    if (!context) {
        error_set(error, ERROR_SYSTEM, "OpenSSL does not start");
        return NULL;
    }
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    SSL_CTX_set_alpn_protos(context, PROTOCOLS, sizeof PROTOCOLS);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    struct client_trust *trust = memory_zeroed(sizeof *trust);
    trust->context = context;
    if (!pin.bytes) {
        SSL_CTX_set_default_verify_paths(context);
    } else if (!add_pin(trust, pin)) {
        error_set(error, ERROR_VALUE, "it holds no PEM certificate");
        client_trust_free(trust);
        return NULL;
    }
    return trust;
}

void client_trust_free(struct client_trust *trust) {
    if (trust) {
        SSL_CTX_free(trust->context);
        free(trust);
    }
}

static bool await(int descriptor, short events, int64_t deadline) {
    struct pollfd watch = {descriptor, events, 0};
    int ready;
    do {
        ready = poll(&watch, 1, clock_milliseconds_until(deadline));
    } while (ready < 0 && errno == EINTR);
    return ready > 0;
}

static void set_option(int descriptor, int level, int name, int value) {
    setsockopt(descriptor, level, name, &value, sizeof value);
}

// A call may rightly be silent for hours, so the kernel asks whether the server is still there.
static void tune(int descriptor) {
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, true);
    set_option(descriptor, SOL_SOCKET, SO_KEEPALIVE, true);
    set_option(descriptor, IPPROTO_TCP, TCP_KEEPIDLE, CLIENT_SILENCE_S / 4);
    set_option(descriptor, IPPROTO_TCP, TCP_KEEPINTVL, CLIENT_SILENCE_S / 4);
    set_option(descriptor, IPPROTO_TCP, TCP_USER_TIMEOUT, CLIENT_SILENCE_S * 1000);
}

// Returns a descriptor, or -1 with the cause in errno.
static int dial(const struct addrinfo *place) {
    int descriptor = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        return -1;
    }
    int cause = connect(descriptor, place->ai_addr, place->ai_addrlen) == 0 ? 0 : errno;
    if (cause == EINPROGRESS) {
        cause = ETIMEDOUT;
        if (await(descriptor, POLLOUT, clock_now() + CLIENT_CONNECT_MS * CLOCK_MILLISECOND)) {
            getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
        }
    }
    if (cause != 0) {
        close(descriptor);
        errno = cause;
        return -1;
    }
    tune(descriptor);
    return descriptor;
}

static bool reach(struct client_socket *socket, const struct client_address *address,
                  struct error *error) {
    struct addrinfo *places;
    int code = getaddrinfo(address->host, address->port,
                           &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    if (code != 0) {
        return error_set(error, ERROR_SYSTEM, "cannot find %s: %s", address->host,
                         gai_strerror(code));
    }
    for (struct addrinfo *place = places; place && socket->descriptor < 0; place = place->ai_next) {
        socket->descriptor = dial(place);
    }
    if (socket->descriptor < 0 && errno == ETIMEDOUT) {
        error_set(error, ERROR_SYSTEM, "cannot reach %s within %d s", address->authority,
                  CLIENT_CONNECT_MS / 1000);
    } else if (socket->descriptor < 0) {
        error_system(error, "cannot reach %s", address->authority);
    }
    freeaddrinfo(places);
    return socket->descriptor >= 0;
}

static void expect_name(SSL *tls, const char *host, bool by_pinned_name) {
    struct in6_addr ignored;
    bool numeric = inet_pton(AF_INET, host, &ignored) == 1 || strchr(host, ':');
    if (!numeric) {
        SSL_set_tlsext_host_name(tls, host);
    }
    if (by_pinned_name || !numeric || !X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host)) {
        SSL_set1_host(tls, by_pinned_name ? TLS_PINNED_NAME : host);
    }
}

// What to wait for after a call of OpenSSL's has failed, or 0 if it has failed for good.
static short wanted_events(const SSL *tls, int outcome) {
    int cause = SSL_get_error(tls, outcome);
    return (short)((cause == SSL_ERROR_WANT_READ ? POLLIN : 0) |
                   (cause == SSL_ERROR_WANT_WRITE ? POLLOUT : 0));
}

static bool shake_hands(struct client_socket *socket, const char *authority, struct error *error) {
    int64_t deadline = clock_now() + CLIENT_CONNECT_MS * CLOCK_MILLISECOND;
    ERR_clear_error();
    for (int outcome; (outcome = SSL_connect(socket->tls)) != 1;) {
        short events = wanted_events(socket->tls, outcome);
        long verdict = SSL_get_verify_result(socket->tls);
        if (verdict != X509_V_OK) {
            return error_set(error, ERROR_MISMATCH, "%s", X509_verify_cert_error_string(verdict));
        }
        if (!events) {
            return error_set(error, ERROR_SYSTEM, "%s does not answer in TLS", authority);
        }
        if (!await(socket->descriptor, events, deadline)) {
            return error_set(error, ERROR_SYSTEM, "%s does not answer in TLS within %d s",
                             authority, CLIENT_CONNECT_MS / 1000);
        }
    }
    return true;
}

bool client_socket_open(struct client_socket *socket, const struct client_address *address,
                        const struct client_trust *trust, struct error *error) {
    *socket = (struct client_socket){.descriptor = -1};
    if (!reach(socket, address, error)) {
        return false;
    }
    if (!address->secure) {
        return true;
    }
    socket->tls = SSL_new(trust->context);
    if (!socket->tls || !SSL_set_fd(socket->tls, socket->descriptor)) {
        return error_set(error, ERROR_SYSTEM, "OpenSSL does not start");
    }
    expect_name(socket->tls, address->host, trust->by_pinned_name);
    return shake_hands(socket, address->authority, error);
}

void client_socket_close(struct client_socket *socket) {
    SSL_free(socket->tls);
    if (socket->descriptor >= 0) {
        close(socket->descriptor);
    }
}

static ssize_t judge_clear(ssize_t size) {
    if (size > 0) {
        return size;
    }
    return size < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

static ssize_t judge_secure(const SSL *tls, int size) {
    if (size > 0) {
        return size;
    }
    return wanted_events(tls, size) ? 0 : -1;
}

ssize_t client_socket_read(struct client_socket *socket, uint8_t *bytes, size_t most) {
    return socket->tls ? judge_secure(socket->tls, SSL_read(socket->tls, bytes, (int)most))
                       : judge_clear(read(socket->descriptor, bytes, most));
}

ssize_t client_socket_write(struct client_socket *socket, struct span bytes) {
    return socket->tls
               ? judge_secure(socket->tls, SSL_write(socket->tls, bytes.bytes, (int)bytes.size))
               : judge_clear(write(socket->descriptor, bytes.bytes, bytes.size));
}
