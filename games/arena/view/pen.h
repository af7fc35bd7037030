// Writes short JSON into a fixed room. Readouts are written for every seat in every tick of a
// recorded match, where printf would cost more than the rules do.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct pen {
    char *text;
    size_t room, size; // What does not fit is left out, but counted.
};

#define PEN_ON(array) ((struct pen){(array), sizeof(array), 0})

static inline void pen_bytes(struct pen *pen, const char *bytes, size_t count) {
    if (pen->size + count < pen->room) {
        memcpy(pen->text + pen->size, bytes, count);
    }
    pen->size += count;
}

static inline void pen_write(struct pen *pen, const char *text) {
    pen_bytes(pen, text, strlen(text));
}

void pen_digits(struct pen *pen, int64_t number);

// These write `before` as it is, and then their value.
static inline void pen_number(struct pen *pen, const char *before, int64_t number) {
    pen_write(pen, before);
    pen_digits(pen, number);
}

void pen_string(struct pen *pen, const char *before, const char *text);

// Writes `after`, and gives the whole text, or NULL if it has not fitted.
const char *pen_finish(struct pen *pen, const char *after);
