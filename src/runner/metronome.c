#include "runner/metronome.h"

#include "base/clock.h"

static int64_t next_line(int64_t ticks_a_second, int64_t now) {
    int64_t lines =
        (1000 / METRONOME_GRID_MS + ticks_a_second - 1) / ticks_a_second * ticks_a_second;
    int64_t within = now % CLOCK_SECOND;
    return now - within + (within * lines + CLOCK_SECOND - 1) / CLOCK_SECOND * CLOCK_SECOND / lines;
}

struct metronome metronome_of_rate(int ticks_a_second, int64_t now) {
    return (struct metronome){.span = CLOCK_SECOND,
                              .beats = ticks_a_second,
                              .slack = METRONOME_CATCH_UP_MS * CLOCK_MILLISECOND,
                              .origin = next_line(ticks_a_second, now),
                              .on_grid = true};
}

struct metronome metronome_of_pace(int pace_ms, int64_t now) {
    int64_t span = pace_ms * CLOCK_MILLISECOND;
    return (struct metronome){.span = span, .beats = 1, .slack = span / 2, .origin = now};
}

int64_t metronome_deadline(const struct metronome *metronome) {
    return metronome->origin + (metronome->count + 1) * metronome->span / metronome->beats;
}

void metronome_advance(struct metronome *metronome, int64_t now) {
    if (now - metronome_deadline(metronome) > metronome->slack) {
        metronome->origin = metronome->on_grid ? next_line(metronome->beats, now) : now;
        metronome->count = 0;
    } else {
        metronome->count++;
    }
}
