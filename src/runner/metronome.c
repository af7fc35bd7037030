#include "runner/metronome.h"

#include "base/clock.h"

struct metronome metronome_of_rate(int ticks_a_second, int64_t now) {
    return (struct metronome){.span = CLOCK_SECOND,
                              .beats = ticks_a_second,
                              .slack = METRONOME_CATCH_UP_MS * CLOCK_MILLISECOND,
                              .origin = now};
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
        metronome->origin = now;
        metronome->count = 0;
    } else {
        metronome->count++;
    }
}
