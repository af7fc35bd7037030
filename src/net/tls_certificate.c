// Makes the self-signed certificate that clients pin.
#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/secret.h"
#include "net/tls.h"

enum {
    DAYS_BEFORE = 2, // For clocks that are behind.
    DAYS_AFTER = 3650,
    SERIAL_BITS = 127,
    TAG_SIZE = 8,
};

// It is its own root, but no authority: whoever trusts it has trusted one server, and no more.
static const struct {
    int name;
    const char *value;
} EXTENSIONS[] = {
    {NID_basic_constraints, "critical,CA:FALSE"},
    {NID_ext_key_usage, "serverAuth"},
    {NID_subject_key_identifier, "hash"},
    {NID_authority_key_identifier, "keyid:always"},
};

static bool extend(X509 *certificate, int name, const char *value) {
    X509V3_CTX context = {0};
    X509V3_set_ctx(&context, certificate, certificate, NULL, NULL, 0);
    X509_EXTENSION *extension = X509V3_EXT_conf_nid(NULL, &context, name, value);
    bool added = extension && X509_add_ext(certificate, extension, -1);
    X509_EXTENSION_free(extension);
    return added;
}

static bool is_host_name(const char *text) {
    const char *next = text;
    while (isalnum((uint8_t)*next) || *next == '-' || *next == '.') {
        next++;
    }
    return isalnum((uint8_t)*text) && !*next && strcmp(text, "localhost") != 0;
}

static bool add_names(X509 *certificate) {
    struct buffer names = {0};
    buffer_text(&names, "DNS:" TLS_PINNED_NAME ",DNS:localhost,IP:127.0.0.1,IP:::1");
    char host[HOST_NAME_MAX + 1] = "";
    if (gethostname(host, sizeof host - 1) == 0 && is_host_name(host)) {
        buffer_format(&names, ",DNS:%s", host);
    }
    bool added = extend(certificate, NID_subject_alt_name, buffer_string(&names));
    buffer_free(&names);
    return added;
}

// Stores find a root by its subject, so each has its own.
static bool identify(X509 *certificate) {
    char tag[TAG_SIZE + 1];
    secret_make(tag, TAG_SIZE);
    const char *const parts[][2] = {{"O", "Fray"}, {"OU", tag}, {"CN", TLS_PINNED_NAME}};
    X509_NAME *subject = X509_get_subject_name(certificate);
    BIGNUM *serial = BN_new();
    bool named = serial && BN_rand(serial, SERIAL_BITS, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) &&
                 BN_to_ASN1_INTEGER(serial, X509_get_serialNumber(certificate));
    BN_free(serial);
    for (size_t i = 0; named && i < COUNT_OF(parts); i++) {
        named = X509_NAME_add_entry_by_txt(subject, parts[i][0], MBSTRING_ASC,
                                           (const uint8_t *)parts[i][1], -1, -1, 0);
    }
    return named && X509_set_issuer_name(certificate, subject);
}

static bool fill(X509 *certificate, EVP_PKEY *key) {
    bool filled = X509_set_version(certificate, X509_VERSION_3) && identify(certificate) &&
                  X509_time_adj_ex(X509_getm_notBefore(certificate), -DAYS_BEFORE, 0, NULL) &&
                  X509_time_adj_ex(X509_getm_notAfter(certificate), DAYS_AFTER, 0, NULL) &&
                  X509_set_pubkey(certificate, key) && add_names(certificate);
    for (size_t i = 0; filled && i < COUNT_OF(EXTENSIONS); i++) {
        filled = extend(certificate, EXTENSIONS[i].name, EXTENSIONS[i].value);
    }
    return filled && X509_sign(certificate, key, EVP_sha256()) > 0;
}

static struct span content_of(BIO *pem) {
    char *text;
    size_t size = (size_t)BIO_get_mem_data(pem, &text);
    return (struct span){(const uint8_t *)text, size};
}

// As disk_write does, but nobody else can read the file at any moment.
static bool write_secret(const char *path, struct span content, struct error *error) {
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    if (descriptor < 0) {
        return error_system(error, "cannot write %s", path);
    }
    bool written =
        disk_write_all(descriptor, content) && fsync(descriptor) == 0 && rename(draft, path) == 0;
    if (!written) {
        error_system(error, "cannot write %s", path);
        unlink(draft);
    }
    close(descriptor);
    return written;
}

bool tls_make_certificate(const char *certificate_path, const char *key_path, struct error *error) {
    if (disk_size_of(certificate_path) > 0 && disk_size_of(key_path) > 0) {
        return true;
    }
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    X509 *certificate = X509_new();
    BIO *key_pem = BIO_new(BIO_s_mem());
    BIO *certificate_pem = BIO_new(BIO_s_mem());
    bool made = key && certificate && key_pem && certificate_pem && fill(certificate, key) &&
                PEM_write_bio_PrivateKey(key_pem, key, NULL, NULL, 0, NULL, NULL) &&
                PEM_write_bio_X509(certificate_pem, certificate);
    if (made) {
        unlink(certificate_path); // Or a crash could leave it beside a key that is not its own.
        made = write_secret(key_path, content_of(key_pem), error) &&
               disk_write(certificate_path, content_of(certificate_pem), error);
    } else {
        char reason[256];
        ERR_error_string_n(ERR_get_error(), reason, sizeof reason);
        error_set(error, ERROR_SYSTEM, "cannot make a certificate: %s", reason);
    }
    BIO_free(certificate_pem);
    BIO_free(key_pem);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return made;
}
