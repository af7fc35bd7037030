// Credits: the scripts that a match has run, with the files that they have required.
#pragma once

#include "base/reader.h"
#include "base/secret.h"
#include "match/match.h"

enum {
    CREDITS_MAX_SIZE = 4096 // Each takes 34 bytes and its name.
};

struct credit {
    struct span name; // As people are shown it.
    struct digest digest;
    bool off; // It was switched off.
};

// In the order in which they first ran. It holds no pointer, and nothing reads beyond `size`.
struct credits {
    uint32_t size;
    uint32_t unlisted; // How many more there were no room for.
    uint8_t bytes[CREDITS_MAX_SIZE];
};

// The file of the script that was so many after the first to run, or NULL.
const struct file *credits_file(const struct match *match, size_t place);

// Whether it is ranked, and has met a script that has not been approved.
bool credits_lack_approval(const struct match *match);

void credits_of_match(struct credits *credits, const struct match *match);
void credits_copy(struct credits *to, const struct credits *from);

static inline bool credits_are_empty(const struct credits *credits) {
    return credits->size == 0 && credits->unlisted == 0;
}

// Start with a reader of the first. The second returns false at the end.
struct reader credits_reader(const struct credits *credits);
bool credit_read(struct reader *reader, struct credit *credit);

void credits_encode(struct buffer *out, const struct credits *credits);
void credits_decode(struct reader *reader, struct credits *credits);

// Appends members to an open JSON object, unless there are no credits.
void credits_write_json(struct buffer *out, const struct credits *credits);
