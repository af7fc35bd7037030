// An order: what a room is made from, and how the API spells it.
#pragma once

#include <jansson.h>

#include "runner/booking.h"
#include "server/edition.h"
#include "store/matches.h"

enum {
    ORDER_MAX_SEED = 256, // Bytes.
    ORDER_PACE_MS = 300,  // Where people look on, and the game declares no pace.
    ORDER_PERSON_MS = 120 * 1000,
};

struct order {
    struct edition *edition;
    const char *seed; // Or NULL for a secret one.
    const char *options;
    bool public, exhibition;
    struct tempo tempo;
    uint32_t max_ticks;
    int seat_count;
    struct {
        enum seat_kind kind;
        const char *name; // Or NULL.
    } seats[FRAY_MAX_SEATS + 1];
};

// The body of POST /api/matches, whose "game" is sure to be a string. Returns a new reference.
json_t *order_parse(struct span body, struct error *error);

// Fills in the rest of an order that has only its edition. It borrows from the form and the arena.
bool order_read(struct order *order, const json_t *form, struct arena *arena, struct error *error);
