// A chart: one table of standings, kept as the JSON that is sent. Every open page asks for it again
// and again, and with thousands of rows, reading and writing it each time would fill the loop.
#pragma once

#include "base/buffer.h"
#include "contest/league.h"

// A zeroed chart holds nothing.
struct chart {
    bool is_drawn;
    int round;           // As in the store.
    struct buffer rows;  // JSON objects, back to back.
    struct buffer marks; // Whose each is, and where it lies.
};

void chart_draw(struct chart *chart, int round, const struct league_table *table);
void chart_erase(struct chart *chart);

// Appends an array of the first `most` rows, and of the member's own if that is further down.
void chart_write(const struct chart *chart, int most, int member, struct buffer *out);

// Equal wins with an equal rating share one: 1, 1, 3.
int chart_rank_of(const struct league_table *table, int place, int rank_above);
