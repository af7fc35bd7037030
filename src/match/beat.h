// The beat: with the option `act_every`, bots are asked only in ticks that are multiples of it. In
// the others, the match repeats each one's last command.
#pragma once

#include "base/reader.h"
#include "match/rules.h"

struct match;

// A zeroed one holds nothing.
struct beat {
    uint64_t people;        // The seats that are asked in every tick, as seat_bit.
    uint64_t holding;       // Those whose command is repeated.
    uint64_t resting;       // The bots that the game wants in this tick, and that are not asked.
    fray_command *commands; // By seat.
    struct arena arena;     // Holds those, from one beat to the next.
};

// The option's place, or -1 if the game has none that the engine knows.
int beat_find_option(const struct rules *rules);

// Of the seats that the game wants to act in this tick, those that are asked.
uint64_t beat_choose(struct match *match, uint64_t wanted);

// Just before a step: keeps the bots' commands on a beat, and brings them back off it.
void beat_carry(struct match *match);

// Only for a beat that holds something.
void beat_save(const struct match *match, struct buffer *out);
void beat_load(struct match *match, struct reader *reader);
