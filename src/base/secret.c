#include "base/secret.h"

#define OPENSSL_API_COMPAT 10101
#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

void secret_make(char *text, size_t size) {
    static const char LETTERS[] = "0123456789abcdefghjkmnpqrstvwxyz"; // None looks like another.
    if (getentropy(text, size) != 0) {
        abort(); // Only a kernel from before 2014 refuses.
    }
    for (size_t i = 0; i < size; i++) {
        text[i] = LETTERS[(uint8_t)text[i] % (sizeof LETTERS - 1)];
    }
    text[size] = '\0';
}

// Every call of a bot comes here. The newer interface spends longer on locks than on a token.
struct digest digest_of_bytes(const void *bytes, size_t size) {
    struct digest digest;
    SHA256_CTX context;
    SHA256_Init(&context);
    SHA256_Update(&context, bytes, size);
    SHA256_Final(digest.bytes, &context);
    return digest;
}

struct digest digest_of(const char *text) {
    return digest_of_bytes(text, strlen(text));
}

const char *digest_spell(struct digest digest, char digits[DIGEST_DIGITS + 1]) {
    for (size_t i = 0; i < sizeof digest.bytes; i++) {
        snprintf(digits + 2 * i, sizeof "00", "%02x", digest.bytes[i]);
    }
    return digits;
}

bool digest_read(const char *digits, struct digest *digest) {
    bool valid =
        strspn(digits, "0123456789abcdefABCDEF") == DIGEST_DIGITS && !digits[DIGEST_DIGITS];
    for (size_t i = 0; valid && i < sizeof digest->bytes; i++) {
        digest->bytes[i] = (uint8_t)strtol((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
    }
    return valid;
}

bool digest_equal(const struct digest *first, const struct digest *second) {
    return CRYPTO_memcmp(first->bytes, second->bytes, sizeof first->bytes) == 0;
}
