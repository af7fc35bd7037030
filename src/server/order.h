// An order: what a room is made from, and how the API spells it.
#pragma once

#include <jansson.h>

#include "runner/booking.h"
#include "runner/map_option.h"
#include "server/edition.h"
#include "server/restoration.h"

enum {
    ORDER_MAX_SEED = 256, // Bytes.
    ORDER_PACE_MS = 300,  // Where people look on, and the game declares no pace.
    ORDER_PERSON_MS = 120 * 1000,
};

struct order_seat {
    enum seat_kind kind;
    const char *name; // Or NULL.
    int participant, version;
    const char *path, *digest; // Of an upload.
    const char *language;      // The same, once it has been tried.
};

struct room;

// Whoever has a room played for them. Such a room is not in the store, unless its patron keeps it.
struct patron {
    void (*hear_end)(void *data, struct room *room);
    void *data;

    // If it is played on another machine: takes the booking, and returns where the notes for that
    // machine go. The patron passes those that come back to the room's berth.
    struct buffer *(*book)(void *data, const struct room *room, const struct booking *booking);
};

struct order {
    struct edition *edition;
    const char *id, *seed; // Each is NULL for a secret one.
    const char *options;
    struct map_choice map; // If the options have been through maps_settle.
    bool by_host;          // Whether the admin or the command line asks for it.
    bool public, exhibition, drop_in;
    int fill;                              // As in a stored match.
    const char *standing;                  // The name of its standing room, or NULL. It must last.
    const struct restoration *restoration; // Or NULL.
    struct tempo tempo;
    uint32_t max_ticks;
    int seat_count;
    struct order_seat seats[FRAY_MAX_SEATS + 1];

    // In a contest.
    enum purpose purpose;
    int round;
    int64_t pairing;
    int creator; // A participant, or 0.
    struct upload_terms uploads;
    struct script_policy scripts;
    struct patron patron;
};

// The match as it is when it is made. It copies all but the edition's name and version.
struct stored_match order_describe(const struct order *order, struct arena *arena);

// The body of POST /api/matches, which has a "save", or else a "game" that is sure to be a string.
// Returns a new reference.
json_t *order_parse(struct span body, struct error *error);

// Fills in the rest of an order that has only its edition and `by_host`.
// It borrows from the form and the arena.
bool order_read(struct order *order, const json_t *form, struct arena *arena, struct error *error);
