// Secrets: text that nobody can guess, and digests that can be stored in its place.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    SECRET_SIZE = 26, // Characters of five bits each.
    DIGEST_DIGITS = 64,
};

// SHA-256. All zeros stands for none: no text has that digest.
struct digest {
    uint8_t bytes[32];
};

// Writes `size` random digits and lower-case letters, and a zero byte.
void secret_make(char *text, size_t size);

struct digest digest_of(const char *text);
struct digest digest_of_bytes(const void *bytes, size_t size);

// In lower-case hexadecimal. Returns `digits`.
const char *digest_spell(struct digest digest, char digits[DIGEST_DIGITS + 1]);

// The inverse, in either case. Any other text leaves the digest as it was.
bool digest_read(const char *digits, struct digest *digest);

static inline bool digest_is_none(const struct digest *digest) {
    return memcmp(digest, &(struct digest){0}, sizeof *digest) == 0;
}

// Takes the same time, wherever they differ.
bool digest_equal(const struct digest *first, const struct digest *second);
