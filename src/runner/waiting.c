#include "runner/waiting.h"

#include "base/clock.h"

void players_wait(struct player *const *players, int count, int64_t until) {
    struct pollfd watches[FRAY_MAX_SEATS][PLAYER_WATCHES];
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < PLAYER_WATCHES; k++) {
            const struct pollfd *watch = &players[i]->watches[k];
            watches[i][k] = (struct pollfd){watch->fd, watch->events, 0};
        }
        until = players[i]->deadline < until ? players[i]->deadline : until;
    }
    if (poll(watches[0], (nfds_t)count * PLAYER_WATCHES, clock_milliseconds_until(until)) < 0) {
        return;
    }
    for (int i = 0; i < count; i++) {
        if (players[i]->kind->wake) {
            memcpy(players[i]->watches, watches[i], sizeof players[i]->watches);
            players[i]->kind->wake(players[i]);
        }
    }
}
