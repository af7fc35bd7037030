// Feeding: gives a player the turns that one seat had in a replay, and notes how it takes them.
#pragma once

#include "replay/rerun.h"
#include "runner/journal.h"
#include "runner/player.h"

enum {
    FEED_PATIENCE_MS = 5000
};

// What a seat did in a turn. One of the two is empty.
struct answer {
    struct buffer action; // JSON.
    struct buffer miss;   // The reason.
};

// Something that went wrong for the player.
struct mishap {
    struct error cause; // Its code is ERROR_NONE if there was none.
    uint32_t tick;
    struct buffer state; // What it had been given, as JSON; or empty.
};

enum feed_stage {
    FEED_STARTING,
    FEED_PLAYING,
    FEED_ENDING, // The final turn.
};

struct feed {
    // Set by the caller. The rest starts as zero.
    struct player *player; // Prepared.
    int seat;
    struct console console;                         // For the player's prints and misses.
    void (*report_wait)(void *data, uint32_t tick); // After FEED_PATIENCE_MS; the console's data.

    // How far it got.
    enum feed_stage stage;
    uint32_t tick;
    uint32_t turns, missed; // Of those that it lived through.

    // The turns in which it did otherwise than the seat did, and the first of them.
    uint32_t differences, difference_tick;
    struct answer recorded, answered;

    struct mishap first_miss, crash;
    bool as_recorded; // The seat missed the turn of the crash for the same reason.
};

// Blocks until the player has had the final turn, or has crashed, which is no failure of the feed.
// The rerun has not begun, and is good only for freeing afterwards.
bool feed_run(struct feed *feed, struct rerun *rerun, struct error *error);
void feed_free(struct feed *feed);
