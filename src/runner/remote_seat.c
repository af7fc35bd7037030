// What befalls a remote player from outside: another takes its seat, or its match is paused.
#include "runner/remote_private.h"

#include "base/clock.h"

// A remote bot's start cannot be told from its first turn, so that allowance goes to its bank.
void remote_open_bank(struct remote_player *remote) {
    int64_t turn_ms = remote_turn_ms(remote);
    bool has_bank = !remote->setup.person && !remote->flows && turn_ms > 0;
    remote->bank = has_bank ? (TERMS_START_MS + TERMS_BANK_TURNS * turn_ms) * CLOCK_MILLISECOND : 0;
}

void remote_renew(struct player *player) {
    struct remote_player *remote = player->own;
    remote->setup.person = remote->manner == MANNER_PERSON;
    remote->flows = remote->setup.tempo->real_time;
    remote->used = 0;
    remote_open_bank(remote);
    remote_forget(remote);
    remote->sequence = remote_walks(player) ? 0 : remote->sequence; // As the match's starts anew.
    player->missed = false;
}

void remote_excuse(struct player *player, int64_t time) {
    struct remote_player *remote = player->own;
    remote->asked_at += time;
    if (player->deadline != CLOCK_NEVER) {
        player->deadline += time;
    }
}

void remote_remind(struct player *player) {
    const struct remote_player *remote = player->own;
    if (player->busy && remote->manner == MANNER_PERSON) {
        remote_say_turn(player, NULL);
    }
}
