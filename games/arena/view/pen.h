// Writes short JSON into a fixed room. Readouts are written for every seat in every tick of a
// recorded match, where printf would cost more than the rules do.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    LONGEST_LINE = 240,               // In bytes, of a map's text or a script's.
    LINE_ROOM = 6 * LONGEST_LINE + 3, // For that as JSON.
};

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
void pen_line(struct pen *pen, const char *before, const char *text); // Cut to LONGEST_LINE.

// How many bytes of a text fit a room, if it is cut between two characters.
size_t text_fit(const char *text, size_t room);

// Writes `after`, and gives the whole text, or NULL if it has not fitted.
const char *pen_finish(struct pen *pen, const char *after);
