#include "runner/cast.h"

#include "runner/remote.h"

// A house bot or a random player, which puts off choosing until the step. A match is saved while it
// waits for that, and the savegame must not remember a turn that is still to be played.
struct dawdler {
    struct player_kind kind; // The player's own, but for `ask`.
    struct player *player;
    void (*choose)(struct player *player, const fray_value *state);
    const fray_value *state; // Of the turn that is open, or NULL.
};

static void put_off(struct player *player, const fray_value *state) {
    ((struct dawdler *)player->kind)->state = state;
}

static bool prepare_dawdler(struct dawdler *dawdler, struct player *player, const char *name,
                            const struct rules *rules, struct error *error) {
    if (!player_prepare(player, name, NULL, rules, error)) {
        return false;
    }
    *dawdler = (struct dawdler){*player->kind, player, .choose = player->kind->ask};
    dawdler->kind.ask = put_off;
    player->kind = &dawdler->kind;
    return true;
}

void cast_commit(struct cast *cast) {
    for (int seat = 1; seat <= cast->booking->seat_count; seat++) {
        struct dawdler *dawdler = &cast->dawdlers[seat];
        if (cast_is_remote(cast, seat)) {
            remote_commit(&cast->players[seat]);
        }
        if (dawdler->state) {
            dawdler->choose(dawdler->player, dawdler->state);
            dawdler->state = NULL;
        }
    }
}

static void send_verdict(struct cast *cast) {
    const char *language = stable_language(cast->stable, cast->booking->seats[TRIAL_SEAT].path);
    size_t begun = note_begin(
        cast->outbox,
        &(struct note){.kind = NOTE_VERDICT, .slot = cast->slot, .number = cast->trial.passed});
    buffer_sized_text(cast->outbox, language ? language : "");
    buffer_sized(cast->outbox, cast->trial.log.bytes, cast->trial.log.size);
    note_end(cast->outbox, begun);
}

void cast_report(struct cast *cast, const struct result *result) {
    if (cast->booking->trial && !result->host_failed) {
        trial_judge(&cast->trial, &cast->players[TRIAL_SEAT], result);
        send_verdict(cast);
    }
}

// A bot that has passed its trial may not build for a changed game, and then loses. But if a part
// of its language has gone, the host is to blame.
static bool prepare_upload(struct cast *cast, int seat, const struct rules *rules,
                           struct error *error) {
    bool tried = cast->booking->trial;
    if (!cast->has_uploads) {
        cast->terms = stable_begin(cast->stable, cast->booking);
        cast->has_uploads = true;
    }
    if (stable_prepare(cast->stable, &cast->players[seat], cast->booking->seats[seat].path,
                       &cast->terms, rules, tried ? trial_log(&cast->trial) : (struct log){0},
                       error)) {
        return true;
    }
    if (!tried && error->code == ERROR_NOT_FOUND) {
        error->code = ERROR_SYSTEM;
    }
    if (tried && error->code != ERROR_SYSTEM) {
        trial_refuse(&cast->trial, error);
        send_verdict(cast);
    }
    return !tried && error->code != ERROR_SYSTEM;
}

static bool prepare_player(struct cast *cast, int seat, const struct rules *rules,
                           struct error *error) {
    struct player *player = &cast->players[seat];
    enum guest guest = cast->booking->seats[seat].guest;
    if (guest == GUEST_UPLOAD) {
        return prepare_upload(cast, seat, rules, error);
    }
    if (guest == GUEST_HOUSE || guest == GUEST_RANDOM) {
        return prepare_dawdler(&cast->dawdlers[seat], player,
                               guest == GUEST_HOUSE ? "house" : "random", rules, error);
    }
    cast->remotes |= seat_bit(seat);
    remote_prepare(player, &(struct remote_setup){.person = guest == GUEST_PERSON,
                                                  .tempo = &cast->booking->tempo,
                                                  .outbox = cast->outbox,
                                                  .slot = cast->slot});
    cast->substituted |= guest == GUEST_SUBSTITUTE ? seat_bit(seat) : 0;
    return !cast->booking->drop_in ||
           prepare_dawdler(&cast->dawdlers[seat], &cast->substitutes[seat], "house", rules, error);
}

bool cast_prepare(struct cast *cast, const struct rules *rules, struct arena *arena,
                  struct error *error) {
    cast->players = ARENA_ARRAY(arena, struct player, (size_t)cast->booking->seat_count + 1);
    cast->substitutes = ARENA_ARRAY(arena, struct player, (size_t)cast->booking->seat_count + 1);
    cast->dawdlers = ARENA_ARRAY(arena, struct dawdler, (size_t)cast->booking->seat_count + 1);
    for (int seat = 1; seat <= cast->booking->seat_count; seat++) {
        if (!prepare_player(cast, seat, rules, error)) {
            return false;
        }
        cast->players[seat].name = cast->booking->seats[seat].name;
    }
    return true;
}

void cast_release(struct cast *cast) {
    for (int seat = 1; cast->players && seat <= cast->booking->seat_count; seat++) {
        player_release(&cast->players[seat]);
        player_release(&cast->substitutes[seat]);
    }
    buffer_free(&cast->trial.log);
}
