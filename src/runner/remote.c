// A remote player's turns: its clock, its tether, and its answers.
#include "runner/remote_private.h"

#include "base/clock.h"
#include "runner/protocol.h"
#include "schema/protobuf.h"
#include "schema/value_json.h"

void remote_prepare(struct player *player, const struct remote_setup *setup) {
    player_start(player, setup->name, NULL);
    player->kind = &REMOTE_PLAYER;
    struct remote_player *remote = ARENA_ARRAY(&player->arena, struct remote_player, 1);
    remote->setup = *setup;
    remote->flows = setup->tempo->real_time;
    remote_open_bank(remote);
    player->own = remote;
}

static void release(struct player *player) {
    struct remote_player *remote = player->own;
    buffer_free(&remote->backlog);
    buffer_free(&remote->held);
}

static int64_t allowance(const struct remote_player *remote) {
    int network_ms = remote->setup.person ? 0 : REMOTE_NETWORK_MS;
    return (remote_turn_ms(remote) + network_ms) * CLOCK_MILLISECOND;
}

static void offer_turn(struct player *player) {
    const struct remote_player *remote = player->own;
    bool wanted = !remote->flows || remote->tidings & TIDINGS_TURNS;
    if (remote->state && !remote->owes && wanted) {
        remote_say_turn(player, player->missed ? player->miss.message : NULL);
    }
}

// After player_answer or player_miss, for a turn that was waited for.
static void close_turn(struct player *player) {
    struct remote_player *remote = player->own;
    remote->state = NULL;
    remote->used = clock_now() - remote->asked_at;
    int64_t overrun = remote->used - allowance(remote);
    if (overrun > 0) {
        remote->bank = overrun < remote->bank ? remote->bank - overrun : 0;
    }
    player->deadline = CLOCK_NEVER;
    remote->flows = remote->setup.person && remote->setup.tempo->steady;
    if (!remote->flows) {
        remote_say_rest(player);
    }
}

static void ask(struct player *player, const fray_value *state) {
    struct remote_player *remote = player->own;
    if (remote->dropped) {
        player_miss(player, "%s", remote->excuse.message);
        return;
    }
    remote->state = state;
    remote->tries = 0;
    remote->asked_at = clock_now();
    player->busy = !remote->flows;
    if (player->busy && remote_turn_ms(remote) > 0) {
        player->deadline = remote->asked_at + allowance(remote) + remote->bank;
    }
    offer_turn(player);
}

static void wake(struct player *player) {
    const struct remote_player *remote = player->own;
    if (!player->busy || clock_now() < player->deadline) {
        return;
    }
    if (remote->owes && remote->sent_tick != match_tick(player->match)) {
        player_miss(player, "still no answer to tick %u", remote->sent_tick);
    } else {
        player_miss(player, "no answer within the time limit of %d ms%s", remote_turn_ms(remote),
                    remote->tether ? "" : ": it is not connected");
    }
    close_turn(player);
}

static void end(struct player *player, const fray_value *state, const struct result *result) {
    remote_say_farewell(player, state, result);
}

// Whoever is connected counts, and not whom the seat was meant for.
static bool is_person(const struct player *player) {
    const struct remote_player *remote = player->own;
    return remote->tether ? remote->manner == MANNER_PERSON : remote->setup.person;
}

const struct player_kind REMOTE_PLAYER = {
    .release = release, .ask = ask, .wake = wake, .end = end, .is_person = is_person};

// The same tether in another manner goes on where it was.
static void attach(struct player *player, const struct note *note) {
    struct remote_player *remote = player->own;
    bool is_new = note->tether != remote->tether;
    remote->tether = note->tether;
    remote->manner = note->number;
    remote->tidings = note->payload.size > 0 ? note->payload.bytes[0] : TIDINGS_TURNS;
    remote->dropped = remote->dropped && !note->tether;
    if (is_new) {
        remote->owes = false;
        remote->told = TOLD_NOTHING;
        offer_turn(player);
    }
}

static void drop(struct player *player, struct span why) {
    struct remote_player *remote = player->own;
    remote->dropped = true;
    error_set(&remote->excuse, ERROR_REFUSED, "%.*s", (int)why.size, (const char *)why.bytes);
    remote_forget(remote);
    if (player->busy) {
        player_miss(player, "%s", remote->excuse.message);
        close_turn(player);
    }
}

// Checks it against the rules too, if the seat is being asked.
static bool read_action(struct player *player, struct span bytes, fray_value *action,
                        struct error *why) {
    const struct remote_player *remote = player->own;
    const struct type *type = remote_action_type(player);
    struct value_path path = {.name = type->name};
    struct arena *arena = match_scratch(player->match);
    if (arena_size(arena) >= 2 * (size_t)REMOTE_MAX_SCRATCH) { // As when no tick comes to free it.
        return error_set(why, ERROR_REFUSED, "too many actions have come since the last tick");
    }
    bool parsed = remote->manner == MANNER_PERSON
                      ? value_parse_json(type, (const char *)bytes.bytes, bytes.size, &path, arena,
                                         action, why)
                      : protobuf_decode(type, bytes, &path, arena, action, why);
    return parsed && (remote->state ? match_judge(player->match, player->seat, action, why)
                                    : value_validate(type, action, &path, arena, why));
}

static void miss(struct player *player, const char *reason) {
    struct remote_player *remote = player->own;
    bool was_awaited = player->busy;
    player_miss(player, "%s", reason);
    if (was_awaited) {
        close_turn(player);
    } else {
        remote_forget(remote);
    }
}

// Each try leaves something in the match's scratch memory, so even a person has only so many.
static void reject(struct player *player, const char *reason) {
    struct remote_player *remote = player->own;
    remote->tries++;
    bool may_retry = !match_failure(player->match) &&
                     arena_size(match_scratch(player->match)) < REMOTE_MAX_SCRATCH;
    if (may_retry && remote->manner <= MANNER_CALLS) {
        remote_say_refusal(player, reason);
    } else if (may_retry && remote->manner == MANNER_STREAM && player->busy &&
               remote->tries <= REMOTE_REPEATS) {
        remote_say_turn(player, reason);
    } else {
        miss(player, reason);
    }
}

static void adopt(struct player *player, const fray_value *action, uint32_t tick, bool held) {
    if (player->busy) {
        player_answer(player, *action);
        close_turn(player);
        remote_hold(player, action);
    } else if (held) {
        remote_keep_held(player, action, tick);
    } else {
        remote_keep(player, &(fray_command){.seen_tick = tick, .action = *action});
    }
}

static void take_answer(struct player *player, const struct note *note) {
    struct remote_player *remote = player->own;
    bool from_person = remote->manner == MANNER_PERSON;
    uint32_t now = match_tick(player->match);
    uint32_t tick = from_person ? note->number : remote->sent_tick;
    struct frame frame = from_person ? (struct frame){FRAME_MESSAGE, note->payload}
                                     : protocol_decode_answer(note->payload);
    fray_value action = {0};
    struct error why;
    remote->owes = false;
    remote->dropped = false;
    if (!remote->flows && !(player->busy && tick == now)) {
        if (from_person) {
            remote_say_refusal(player, player->busy ? "that turn is over" : "it is not your turn");
        }
    } else if (frame.flag == FRAME_PASS) {
        error_set(&why, ERROR_REFUSED, "%.*s", (int)frame.payload.size,
                  (const char *)frame.payload.bytes);
        miss(player, why.message);
    } else if (read_action(player, frame.payload, &action, &why)) {
        adopt(player, &action, tick < now ? tick : now, note->kind == NOTE_HELD_INPUT);
    } else {
        reject(player, why.message);
    }
    if (!from_person && tick != now) {
        offer_turn(player);
    }
}

// The rest of a message is dropped after a wrong action.
static void take_commands(struct player *player, const struct note *note) {
    struct remote_player *remote = player->own;
    struct reader reader = reader_of(note->payload);
    uint32_t now = match_tick(player->match);
    fray_command command = {.sequence = reader_bounded(&reader, REMOTE_MAX_NUMBER),
                            .seen_tick = note->number < now ? note->number : now};
    struct error why;
    bool taken =
        remote_walks(player) ||
        error_set(&why, ERROR_REFUSED, "only a game with movement takes numbered commands");
    remote->dropped = false;
    for (int count = 1; taken && (reader.left > 0 || reader.failed); count++) {
        struct span action = reader_sized(&reader);
        taken = !reader.failed && count <= REMOTE_MAX_BATCH
                    ? read_action(player, action, &command.action, &why)
                    : error_set(&why, ERROR_REFUSED,
                                "expected a number up to %d, then up to %d sized actions",
                                REMOTE_MAX_NUMBER, REMOTE_MAX_BATCH);
        if (taken) {
            remote_keep(player, &command);
            command.sequence++;
        }
    }
    if (!taken) {
        remote_say_refusal(player, why.message);
    }
}

void remote_hear(struct player *player, const struct note *note) {
    const struct remote_player *remote = player->own;
    if (note->kind == NOTE_ATTACH) {
        attach(player, note);
    } else if (note->kind == NOTE_DROP) {
        drop(player, note->payload);
    } else if (note->tether == remote->tether) {
        (note->kind == NOTE_COMMANDS ? take_commands : take_answer)(player, note);
    }
}
