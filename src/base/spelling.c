#include "base/spelling.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 63
};

static size_t smaller(size_t first, size_t second) {
    return first < second ? first : second;
}

static bool same_letter(char first, char second) {
    return tolower((unsigned char)first) == tolower((unsigned char)second);
}

// Counts the letters to insert, delete, replace or swap with a neighbour, whatever their case.
static size_t edit_distance(const char *from, size_t from_size, const char *to, size_t to_size) {
    uint8_t table[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= from_size; i++) {
        for (size_t j = 0; j <= to_size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(table[i - 1][j], table[i][j - 1]) + 1;
                best = smaller(best, table[i - 1][j - 1] + !same_letter(from[i - 1], to[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(from[i - 1], to[j - 2]) &&
                same_letter(from[i - 2], to[j - 1])) {
                best = smaller(best, table[i - 2][j - 2] + 1U);
            }
            table[i][j] = (uint8_t)best;
        }
    }
    return table[from_size][to_size];
}

static void list_name(struct spelling *spelling, const char *name) {
    size_t used = strlen(spelling->offered);
    size_t room = sizeof spelling->offered - used;
    if (spelling->offered_more || strlen(name) + sizeof ", " > room) {
        spelling->offered_more = true;
        return;
    }
    snprintf(spelling->offered + used, room, "%s%s", used > 0 ? ", " : "", name);
}

void spelling_offer(struct spelling *spelling, const char *name) {
    list_name(spelling, name);
    size_t size = strlen(name);
    size_t typed_size = strlen(spelling->typed);
    if (size > LONGEST_NAME || typed_size > LONGEST_NAME) {
        return;
    }
    size_t distance = edit_distance(spelling->typed, typed_size, name, size);
    size_t dashes = strspn(name, "-"); // All flags have these, so they make none more alike.
    size_t slips = ((size > typed_size ? size : typed_size) - dashes + 1) / 3;
    if (distance <= slips && (!spelling->nearest[0] || distance < spelling->distance)) {
        memcpy(spelling->nearest, name, size + 1);
        spelling->distance = distance;
    }
}

void spelling_offer_all(struct spelling *spelling, const char *const *names) {
    for (; *names; names++) {
        spelling_offer(spelling, *names);
    }
}

bool spelling_advise(const struct spelling *spelling, struct error *error) {
    if (spelling->nearest[0]) {
        return error_append(error, "; did you mean '%s'?", spelling->nearest);
    }
    if (!spelling->offered[0]) {
        return error_append(error, "; there are none");
    }
    return error_append(error, "; the choices are %s%s", spelling->offered,
                        spelling->offered_more ? " and more" : "");
}
