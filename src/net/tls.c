// Loads a certificate and its key, and says what is wrong with them.
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <stdlib.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/tls_session.h"

enum {
    MAX_FILE_SIZE = 1 << 20
};

static const uint8_t PROTOCOLS[] = "\x02h2\x08http/1.1";

// For TLS 1.2: those that HTTP/2 allows.
static const char CIPHERS[] = "ECDHE+AESGCM:ECDHE+CHACHA20";

static int choose_protocol(SSL *ssl, const uint8_t **chosen, uint8_t *size, const uint8_t *offered,
                           unsigned offered_size, void *data) {
    (void)ssl;
    (void)data;
    int outcome = SSL_select_next_proto((uint8_t **)chosen, size, PROTOCOLS, sizeof PROTOCOLS - 1,
                                        offered, offered_size);
    return outcome == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_NOACK;
}

// Or OpenSSL would ask at the terminal.
static int refuse_password(char *password, int room, int writing, void *asked) {
    (void)writing;
    if (room > 0) {
        password[0] = 0;
    }
    *(bool *)asked = true;
    return -1;
}

static const char *last_reason(void) {
    const char *reason = ERR_reason_error_string(ERR_peek_last_error());
    return reason ? reason : "OpenSSL gives no reason";
}

static BIO *read_pem(const char *path, struct error *error) {
    struct buffer text = {0};
    BIO *pem = NULL;
    if (disk_read(path, MAX_FILE_SIZE, &text, error)) {
        text_normalize(&text);
        pem = BIO_new(BIO_s_mem());
        BIO_write(pem, text.bytes, (int)text.size);
        BIO_set_mem_eof_return(pem, 0);
    }
    buffer_free(&text);
    return pem;
}

static bool check_dates(const X509 *certificate, const char *path, struct error *error) {
    const ASN1_TIME *first = X509_get0_notBefore(certificate);
    const ASN1_TIME *last = X509_get0_notAfter(certificate);
    bool expired = X509_cmp_current_time(last) < 0;
    if (!expired && X509_cmp_current_time(first) <= 0) {
        return true;
    }
    struct tm time = {0};
    ASN1_TIME_to_tm(expired ? last : first, &time);
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d %H:%M UTC", &time);
    return expired
               ? error_set(error, ERROR_VALUE, "the certificate in %s expired on %s", path, date)
               : error_set(error, ERROR_VALUE,
                           "the certificate in %s is not valid until %s; is the clock right?", path,
                           date);
}

static void keep_pin(struct tls *tls, X509 *certificate) {
    if (X509_self_signed(certificate, 1) == 1) {
        BIO *pem = BIO_new(BIO_s_mem());
        PEM_write_bio_X509(pem, certificate);
        char *text;
        size_t size = (size_t)BIO_get_mem_data(pem, &text);
        buffer_append(&tls->pin, text, size);
        BIO_free(pem);
    }
}

static bool use_chain(struct tls *tls, BIO *pem, const char *path, struct error *error) {
    bool asked;
    X509 *next;
    while ((next = PEM_read_bio_X509(pem, NULL, refuse_password, &asked))) {
        if (!SSL_CTX_add0_chain_cert(tls->context, next)) {
            X509_free(next);
            break;
        }
    }
    return ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE ||
           error_set(error, ERROR_VALUE, "a later certificate in %s cannot be used: %s", path,
                     last_reason());
}

static bool use_certificates(struct tls *tls, const char *path, struct error *error) {
    BIO *pem = read_pem(path, error);
    if (!pem) {
        return false;
    }
    bool asked;
    bool used = false;
    X509 *certificate = PEM_read_bio_X509(pem, NULL, refuse_password, &asked);
    if (!certificate) {
        error_set(error, ERROR_VALUE,
                  "%s holds no certificate in PEM form, which starts with "
                  "-----BEGIN CERTIFICATE-----",
                  path);
    } else if (!SSL_CTX_use_certificate(tls->context, certificate)) {
        error_set(error, ERROR_VALUE, "the certificate in %s cannot be used: %s", path,
                  last_reason());
    } else {
        used = check_dates(certificate, path, error) && use_chain(tls, pem, path, error);
        keep_pin(tls, certificate);
    }
    X509_free(certificate);
    BIO_free(pem);
    return used;
}

static bool use_key(struct tls *tls, const char *path, const char *certificate_path,
                    struct error *error) {
    BIO *pem = read_pem(path, error);
    if (!pem) {
        return false;
    }
    bool encrypted = false;
    EVP_PKEY *key = PEM_read_bio_PrivateKey(pem, NULL, refuse_password, &encrypted);
    bool used = key && X509_check_private_key(SSL_CTX_get0_certificate(tls->context), key) &&
                SSL_CTX_use_PrivateKey(tls->context, key);
    if (!key && encrypted) {
        error_set(
            error, ERROR_VALUE,
            "the key in %s is encrypted; `openssl pkey -in %s` prints it without its password",
            path, path);
    } else if (!key) {
        error_set(error, ERROR_VALUE, "%s holds no private key in PEM form", path);
    } else if (!used) {
        error_set(error, ERROR_MISMATCH,
                  "the key in %s does not belong to the first certificate in %s", path,
                  certificate_path);
    }
    EVP_PKEY_free(key);
    BIO_free(pem);
    return used;
}

static bool configure(struct tls *tls, struct error *error) {
    SSL_CTX *context = tls->context = SSL_CTX_new(TLS_server_method());
    if (!context || !SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) ||
        !SSL_CTX_set_cipher_list(context, CIPHERS)) {
        return error_set(error, ERROR_SYSTEM, "cannot set up TLS: %s", last_reason());
    }
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF); // Tickets need no memory.
    SSL_CTX_set_alpn_select_cb(context, choose_protocol, NULL);
    tls->wire = tls_session_make_wire();
    return true;
}

struct tls *tls_open(const char *certificate_path, const char *key_path, struct error *error) {
    struct tls *tls = memory_zeroed(sizeof *tls);
    bool ready = configure(tls, error) && use_certificates(tls, certificate_path, error) &&
                 use_key(tls, key_path, certificate_path, error);
    ERR_clear_error();
    if (!ready) {
        tls_free(tls);
        return NULL;
    }
    return tls;
}

void tls_free(struct tls *tls) {
    if (tls) {
        SSL_CTX_free(tls->context);
        BIO_meth_free(tls->wire);
        buffer_free(&tls->pin);
        free(tls);
    }
}

struct span tls_pin(const struct tls *tls) {
    return tls ? buffer_span(&tls->pin) : (struct span){0};
}

struct digest tls_key_digest(const struct tls *tls) {
    unsigned char *bytes = NULL;
    int size =
        i2d_X509_PUBKEY(X509_get_X509_PUBKEY(SSL_CTX_get0_certificate(tls->context)), &bytes);
    struct digest digest = size > 0 ? digest_of_bytes(bytes, (size_t)size) : (struct digest){0};
    OPENSSL_free(bytes);
    return digest;
}
