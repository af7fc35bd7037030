// A booking: all that a worker must know to play a room's match.
#pragma once

#include "base/reader.h"
#include "match/context.h"

// How a live match keeps time.
struct tempo {
    bool real_time;    // Ticks run at the game's rate, and wait for nobody.
    int snapshot_rate; // If so, how often a second people are sent the scene.
    int pace_ms;       // Otherwise, the least time between them.
    bool steady; // Whether they wait for a person's first action only, and then hold the last.
    int turn_ms, person_ms; // A remote bot's time to answer, and a person's. 0 is no limit.
};

enum guest {
    GUEST_PERSON,
    GUEST_BOT,
    GUEST_SUBSTITUTE, // A house bot, until the seat is taken by one of those two.
    GUEST_HOUSE,
    GUEST_RANDOM,
    GUEST_UPLOAD,
};

// What uploaded bots are held to.
struct upload_terms {
    int turn_ms, memory_mib, log_kib;
};

struct booking {
    const char *seed;
    const char *options; // JSON.
    uint32_t max_ticks;
    struct tempo tempo;
    struct upload_terms uploads;
    struct script_policy scripts;
    bool trial; // Whether the upload in TRIAL_SEAT is to be judged.
    bool public, drop_in;
    bool revised;         // Whether it follows the saves of its map.
    uint64_t vacant;      // The seats that start without a player, as seat_bit.
    struct span savegame; // The file that it goes on from, or empty.
    int seat_count;
    struct {
        enum guest guest;
        const char *name;
        const char *path;        // Of an upload, else empty.
    } seats[FRAY_MAX_SEATS + 1]; // By seat.
};

void booking_encode(struct buffer *out, const struct booking *booking);
bool booking_decode(struct span bytes, struct booking *booking, struct arena *arena);

// Whether its parts agree with each other and with the game. Decoding checks neither.
bool booking_suits(const struct booking *booking, const fray_game *game);

// The seats that start with a person, as seat_bit.
uint64_t booking_pages(const struct booking *booking);
