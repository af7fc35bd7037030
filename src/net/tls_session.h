// One connection's TLS, between bytes in memory: it never touches a socket.
#pragma once

#include <openssl/bio.h>

#include "net/tls.h"

enum {
    TLS_RECORD_SIZE = 16 << 10
};

struct tls {
    SSL_CTX *context;
    BIO_METHOD *wire;
    struct buffer pin;
};

enum tls_outcome {
    TLS_READ,
    TLS_STARVED, // The input is used up.
    TLS_ENDED,
    TLS_FAILED,
};

BIO_METHOD *tls_session_make_wire(void);

// All that it has to send is appended to `output`, which is borrowed.
struct tls_session *tls_session_open(struct tls *tls, struct buffer *output);
void tls_session_free(struct tls_session *session);

// Takes from the front of `input`, and gives at most one record.
enum tls_outcome tls_session_read(struct tls_session *session, struct span *input,
                                  uint8_t plain[TLS_RECORD_SIZE], size_t *size);
bool tls_session_write(struct tls_session *session, struct span plain);

// Tells the peer that nothing follows, unless it has been told.
void tls_session_finish(struct tls_session *session);
