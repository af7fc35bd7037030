#include "runner/pause.h"

#include "base/clock.h"
#include "runner/remote.h"

void pause_excuse(struct pause *pause, struct cast *cast) {
    if (!pause->on) {
        return;
    }
    int64_t now = clock_now();
    for (int seat = 1; seat <= cast->booking->seat_count; seat++) {
        if (cast_is_remote(cast, seat)) {
            remote_excuse(&cast->players[seat], now - pause->excused_until);
        }
    }
    pause->excused_until = now;
}

// A person's page counts down by itself, so it is told again how long it has.
void pause_hear(struct pause *pause, struct cast *cast, const struct note *note) {
    *pause = (struct pause){note->number, clock_now()};
    for (int seat = 1; !pause->on && seat <= cast->booking->seat_count; seat++) {
        if (cast_is_remote(cast, seat)) {
            remote_remind(&cast->players[seat]);
        }
    }
}
