#include "net/tls_session.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/shortage.h"

enum {
    MAX_UNSENT_SIZE = 1 << 20 // Far more than a batch: only a flood of key updates comes near it.
};

struct tls_session {
    SSL *ssl;
    struct span input;
    struct buffer *output;
    bool finished;
};

static int read_wire(BIO *wire, char *to, size_t room, size_t *size) {
    struct span *input = &((struct tls_session *)BIO_get_data(wire))->input;
    BIO_clear_retry_flags(wire);
    *size = MIN(room, input->size);
    if (*size == 0) {
        BIO_set_retry_read(wire);
        return 0;
    }
    memcpy(to, input->bytes, *size);
    *input = (struct span){input->bytes + *size, input->size - *size};
    return 1;
}

static int write_wire(BIO *wire, const char *bytes, size_t size, size_t *written) {
    struct buffer *output = ((struct tls_session *)BIO_get_data(wire))->output;
    BIO_clear_retry_flags(wire);
    *written = output->size < MAX_UNSENT_SIZE ? size : 0;
    buffer_append(output, bytes, *written);
    return *written == size;
}

static long control_wire(BIO *wire, int command, long number, void *pointer) {
    (void)wire;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

BIO_METHOD *tls_session_make_wire(void) {
    BIO_METHOD *method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "wire");
    if (!method) {
        shortage_end();
    }
    BIO_meth_set_read_ex(method, read_wire);
    BIO_meth_set_write_ex(method, write_wire);
    BIO_meth_set_ctrl(method, control_wire);
    return method;
}

struct tls_session *tls_session_open(struct tls *tls, struct buffer *output) {
    struct tls_session *session = memory_zeroed(sizeof *session);
    session->output = output;
    session->ssl = SSL_new(tls->context);
    BIO *wire = BIO_new(tls->wire);
    if (!session->ssl || !wire) {
        shortage_end();
    }
    BIO_set_data(wire, session);
    SSL_set_bio(session->ssl, wire, wire);
    SSL_set_accept_state(session->ssl);
    return session;
}

void tls_session_free(struct tls_session *session) {
    if (session) {
        SSL_free(session->ssl);
        free(session);
    }
}

enum tls_outcome tls_session_read(struct tls_session *session, struct span *input,
                                  uint8_t plain[TLS_RECORD_SIZE], size_t *size) {
    if (input->size == 0 && SSL_pending(session->ssl) == 0) {
        return TLS_STARVED;
    }
    ERR_clear_error(); // The queue is the thread's, and another's entry would look like ours.
    session->input = *input;
    int read = SSL_read_ex(session->ssl, plain, TLS_RECORD_SIZE, size);
    *input = session->input;
    session->input = (struct span){0};
    switch (SSL_get_error(session->ssl, read)) {
    case SSL_ERROR_NONE:
        return TLS_READ;
    case SSL_ERROR_WANT_READ:
        return TLS_STARVED;
    case SSL_ERROR_ZERO_RETURN:
        return TLS_ENDED;
    default:
        ERR_clear_error();
        session->finished = true;
        return TLS_FAILED;
    }
}

bool tls_session_write(struct tls_session *session, struct span plain) {
    size_t written;
    if (!SSL_write_ex(session->ssl, plain.bytes, plain.size, &written)) {
        ERR_clear_error();
        session->finished = true;
    }
    return !session->finished;
}

void tls_session_finish(struct tls_session *session) {
    if (!session->finished && SSL_is_init_finished(session->ssl)) {
        SSL_shutdown(session->ssl);
        ERR_clear_error();
    }
    session->finished = true;
}
