// Formats: who plays whom. Each is a file, and a row of the table in format.c.
//
// What a format deals must follow from the key and the results alone, and never from the order in
// which they arrive.
#pragma once

#include <string.h>

#include "base/random.h"
#include "contest/ledger.h"

// Without a wish for more or fewer, an entrant plays about this many matches.
enum {
    FORMAT_USUAL_MATCHES = 100
};

// What a format works with.
struct schedule {
    int entrant_count;
    int side_count; // In a match, and so the matches of a whole heat.
    int width;      // Entrants in a match: fewer than the sides only if there are no more.
    struct random_key key;
    struct career *careers; // For byes and titles.
    struct arena arena;

    int amount;     // What it counts is the format's to say. If it is 0, `open` chooses.
    uint64_t total; // Matches. Set by `open`.
    void *own;      // The format's.
};

struct format {
    const char *name;
    void (*open)(struct schedule *schedule);

    // Fills in a heat that can be played now, if there is one. It comes with the schedule's width
    // and a whole rotation of matches. What is put in `note` is handed to `settle`.
    bool (*deal)(struct schedule *schedule, struct heat *heat, void **note);

    // When all of a heat's matches are over. Its entrants may be in another order. May be NULL.
    void (*settle)(struct schedule *schedule, const struct heat *heat, void *note);
};

extern const struct format ROUND_ROBIN_FORMAT, BRACKET_FORMAT, LADDER_FORMAT;

const struct format *format_find(const char *name, struct error *error);
const char *const *format_names(struct arena *arena); // Ended by NULL.

// Each use of chance has a stream of its own, so that none depends on what was drawn before it.
enum lot {
    LOT_SEATS,
    LOT_BYES,
    LOT_TABLES,
    LOT_COUNT
};

void schedule_start_lot(const struct schedule *schedule, enum lot lot, uint64_t number,
                        struct random *random);
void schedule_shuffle(const struct schedule *schedule, enum lot lot, uint64_t number, int *items,
                      int count);

// Draws the order in which the entrants take turns at a bye.
const int *schedule_draw_rota(struct schedule *schedule);

// Lists all entrants, with the `byes` whose turn it is at the end.
void schedule_follow_rota(const struct schedule *schedule, const int *rota, uint64_t turn, int byes,
                          int *entrants);

static inline uint64_t divide_up(uint64_t number, uint64_t divisor) {
    return (number + divisor - 1) / divisor;
}
