#include "runner/waiting.h"

#include "base/clock.h"

// Unused watches are left out, as poll() refuses more than a process may have descriptors.
void players_wait(struct player *const *players, int count, int64_t until, struct pollfd *also) {
    struct pollfd watches[FRAY_MAX_SEATS * PLAYER_WATCHES + 1];
    struct pollfd *origins[FRAY_MAX_SEATS * PLAYER_WATCHES + 1];
    nfds_t used = 0;
    if (also) {
        origins[used] = also;
        watches[used++] = *also;
    }
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < PLAYER_WATCHES; k++) {
            struct pollfd *watch = &players[i]->watches[k];
            watch->revents = 0;
            if (watch->fd >= 0) {
                origins[used] = watch;
                watches[used++] = *watch;
            }
        }
        until = players[i]->deadline < until ? players[i]->deadline : until;
    }
    if (poll(watches, used, clock_milliseconds_until(until)) < 0) {
        return;
    }
    for (nfds_t i = 0; i < used; i++) {
        origins[i]->revents = watches[i].revents;
    }
    for (int i = 0; i < count; i++) {
        if (players[i]->kind->wake) {
            players[i]->kind->wake(players[i]);
        }
    }
}
