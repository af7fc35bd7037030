// What a remote player is told: a bot in protobuf, and a person's page in JSON.
#include "runner/remote_private.h"

#include "base/clock.h"
#include "base/json.h"
#include "runner/protocol.h"
#include "schema/value_json.h"

static size_t begin_note(const struct player *player, enum note_kind kind) {
    const struct remote_player *remote = player->own;
    struct note note = {
        .kind = kind, .slot = remote->setup.slot, .seat = player->seat, .tether = remote->tether};
    return note_begin(remote->setup.outbox, &note);
}

// What is left of the turn, which is never told as 0, as that is no limit.
static int time_left_ms(const struct player *player) {
    const struct remote_player *remote = player->own;
    const struct tempo *tempo = remote->setup.tempo;
    int whole = remote_turn_ms(remote);
    if (remote->flows) {
        int rate = match_setup(player->match)->rules->game->tick_rate;
        whole = tempo->real_time ? 1000 / rate : tempo->pace_ms;
    }
    int64_t left = whole - (clock_now() - remote->asked_at) / CLOCK_MILLISECOND;
    return left > 0 ? (int)left : whole > 0;
}

static struct turn turn_of(const struct player *player, const fray_value *state,
                           const char *last_miss) {
    const struct remote_player *remote = player->own;
    return (struct turn){
        .tick = match_tick(player->match),
        .seat = player->seat,
        .state_type = &match_setup(player->match)->rules->schema.player_state,
        .state = state,
        .time_ms = time_left_ms(player),
        .bank_ms = (int)(remote->bank / CLOCK_MILLISECOND),
        .used_ms = (int)(remote->used / CLOCK_MILLISECOND),
        .last_miss = last_miss,
    };
}

static void write_turn_json(struct buffer *out, const struct player *player,
                            const struct turn *turn) {
    const fray_value *legal = match_legal(player->match, player->seat);
    buffer_format(out, "{\"type\":\"turn\",\"tick\":%u,\"time_ms\":%d,\"state\":", turn->tick,
                  turn->time_ms);
    value_write_json(out, turn->state_type, turn->state);
    json_write_key(out, "legal");
    if (legal) {
        value_write_json(out, &match_setup(player->match)->rules->actions, legal);
    } else {
        buffer_text(out, "null");
    }
    buffer_byte(out, '}');
}

void remote_say_turn(struct player *player, const char *last_miss) {
    struct remote_player *remote = player->own;
    if (!remote->tether) {
        return;
    }
    struct turn turn = turn_of(player, remote->state, last_miss);
    size_t begun = begin_note(player, NOTE_TURN);
    if (remote->manner == MANNER_PERSON) {
        write_turn_json(remote->setup.outbox, player, &turn);
    } else {
        protocol_encode_turn(remote->setup.outbox, &turn);
        remote->owes = true;
        remote->sent_tick = turn.tick;
    }
    note_end(remote->setup.outbox, begun);
}

void remote_say_whether_asked(struct player *player) {
    struct remote_player *remote = player->own;
    unsigned truth = remote->state ? TOLD_ASKED : TOLD_RESTING;
    if (remote->tether && remote->flows && remote->told != truth) {
        size_t begun = begin_note(player, NOTE_TURN);
        buffer_format(remote->setup.outbox, "{\"type\":\"asked\",\"asked\":%s}",
                      remote->state ? "true" : "false");
        note_end(remote->setup.outbox, begun);
        remote->told = truth;
    }
}

void remote_say_rest(struct player *player) {
    const struct remote_player *remote = player->own;
    if (!remote->tether || remote->manner != MANNER_PERSON) {
        return;
    }
    struct buffer *out = remote->setup.outbox;
    size_t begun = begin_note(player, NOTE_TURN);
    buffer_format(out, "{\"type\":\"rest\",\"tick\":%u,\"miss\":", match_tick(player->match));
    if (player->missed) {
        json_write_text(out, player->miss.message);
    } else {
        buffer_text(out, "null");
    }
    buffer_byte(out, '}');
    note_end(out, begun);
}

// A bot that is refused still owes its answer.
void remote_say_refusal(struct player *player, const char *reason) {
    struct remote_player *remote = player->own;
    size_t begun = begin_note(player, NOTE_REFUSAL);
    buffer_text(remote->setup.outbox, reason);
    note_end(remote->setup.outbox, begun);
    remote->owes = remote->manner != MANNER_PERSON;
}

void remote_say_farewell(struct player *player, const fray_value *state,
                         const struct result *result) {
    const struct remote_player *remote = player->own;
    struct turn turn = turn_of(player, state, player->missed ? player->miss.message : NULL);
    turn.time_ms = 0;
    turn.result = result;
    size_t begun = begin_note(player, NOTE_FAREWELL);
    protocol_encode_turn(remote->setup.outbox, &turn);
    note_end(remote->setup.outbox, begun);
}
