// The inside of a match, for the files of this folder.
#pragma once

#include "match/beat.h"
#include "match/match.h"

struct seat {
    fray_value state; // Absent until it is observed in this tick.
    fray_value legal;
    fray_command *commands;
    uint32_t missed;
};

struct match {
    fray_context context;
    struct standing standing;
    const fray_game *game;
    void *state;
    uint64_t excused;
    struct beat beat;
    fray_value options; // What its setup points to.
    struct arena arena; // Holds those that have changed.
    char label[MATCH_LABEL_SIZE];
    fray_input *inputs;  // By seat.
    struct seat seats[]; // By seat.
};

// The match of a context that is no house bot's or translator's.
static inline struct match *match_of(fray_context *context) {
    return (struct match *)(void *)context;
}

// A match whose game has not been called yet.
struct match *match_create(const struct match_setup *setup);

// Makes it such a one again, of as many seats. What its players may hold stays good: its address,
// its label, and the options that it has had.
void match_renew(struct match *match, const struct match_setup *setup);

// Gives such a match what match_save wrote.
void match_read_saved(struct match *match, struct span saved);

// Tells the game of something that the engine has done: from within a call that may change the
// state, or as a call of its own between ticks. The data is JSON.
void match_announce(struct match *match, const char *name, const char *json);
void match_proclaim(struct match *match, const char *name, const char *json);

// A call of the engine's own between ticks, in which the game may be told things, stands between
// these two. The match must not have finished.
void match_begin_interlude(struct match *match);
void match_end_interlude(struct match *match);
