// The server's side of TLS: its certificate and key.
#pragma once

#include "base/buffer.h"
#include "base/secret.h"

// A name in every certificate that Fray makes. A client that pins one checks it against this name,
// and so can reach the server by any address.
#define TLS_PINNED_NAME "fray.invalid"

// Makes a self-signed certificate and its key, as PEM files, unless both exist.
bool tls_make_certificate(const char *certificate_path, const char *key_path, struct error *error);

// The certificate's file may hold a chain.
struct tls *tls_open(const char *certificate_path, const char *key_path, struct error *error);
void tls_free(struct tls *tls);

// The certificate as PEM, if it is self-signed, so that clients must pin it. Else nothing.
struct span tls_pin(const struct tls *tls);

// Of the certificate's public key, as clients pin that: its SubjectPublicKeyInfo in DER.
struct digest tls_key_digest(const struct tls *tls);
