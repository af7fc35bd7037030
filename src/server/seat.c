#include "server/seat.h"

#include <ctype.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"
#include "runner/protocol.h"
#include "server/room.h"

bool seat_is_present(const struct seat *seat, int64_t now) {
    return seat->tether && now < seat->tether->expires;
}

static void tell_worker(struct seat *seat, enum note_kind kind, uint32_t number,
                        struct span payload) {
    berth_send(&seat->room->berth, (struct note){.kind = kind,
                                                 .seat = seat->number,
                                                 .tether = seat->tether ? seat->tether_number : 0,
                                                 .number = number,
                                                 .payload = payload});
}

void seat_introduce(struct seat *seat) {
    seat->dropped = seat->dropped && !seat->tether;
    const struct tether *tether = seat->tether;
    tell_worker(seat, NOTE_ATTACH, tether ? tether->manner : 0,
                tether && tether->tidings ? (struct span){&tether->tidings, 1} : (struct span){0});
}

void seat_drop(struct seat *seat, const char *why) {
    seat->dropped = true;
    tell_worker(seat, NOTE_DROP, 0, span_of(why));
    seat_leave(seat);
}

static struct tether *let_go(struct seat *seat) {
    struct tether *tether = seat->tether;
    if (tether) {
        int64_t now = clock_now();
        seat->seen_at = tether->expires < now ? tether->expires : now;
        seat->tether = NULL;
        seat->room->server->metrics.players--;
        tether->seat = NULL;
    }
    return tether;
}

static void take_tether(struct seat *seat, struct tether *tether) {
    tether->seat = seat;
    seat->tether = tether;
    seat->has_connected = true;
    seat->loaded = tether->manner != MANNER_PERSON;
    seat->room->server->metrics.players++;
    if (seat->room->phase == PHASE_FINISHED) {
        seat_finish(seat);
    } else {
        seat_introduce(seat);
        room_review(seat->room);
    }
}

void seat_evict(struct seat *seat, const char *reason) {
    struct tether *tether = let_go(seat);
    if (tether) {
        tether->kind->evict(tether, reason);
    }
}

void seat_attach(struct seat *seat, struct tether *tether) {
    if (seat->given_up && seat->room->phase != PHASE_FINISHED) {
        tether->kind->evict(tether, "the seat has been given up");
        return;
    }
    seat_evict(seat, "another connection has taken the seat");
    seat->tether_number++;
    take_tether(seat, tether);
}

void seat_hand_over(struct seat *seat, struct tether *tether) {
    let_go(seat);
    take_tether(seat, tether);
}

void seat_repeat_turn(struct seat *seat) {
    seat->tether_number++;
    seat_introduce(seat);
}

void tether_detach(struct tether *tether) {
    struct seat *seat = tether->seat;
    if (seat) {
        let_go(seat);
        seat_introduce(seat);
        room_review(seat->room);
    }
}

void tether_loaded(struct tether *tether, const uint32_t *visit) {
    struct seat *seat = tether->seat;
    bool is_stale = seat && visit && seat_has_page(seat) && *visit != seat->room->visit;
    if (seat && !seat->loaded && !is_stale) {
        seat->loaded = true;
        seat_introduce(seat);
        room_review(seat->room);
    }
}

static void pass_on_action(struct seat *seat, struct span action, uint32_t tick,
                           enum note_kind input) {
    seat->has_acted = true;
    seat->room->server->metrics.turns++;
    bool in_real_time = seat->room->tempo.real_time;
    crew_count_action(seat->room->server->crew, in_real_time);
    bool can_wait = in_real_time && seat->tether->manner == MANNER_PERSON;
    tell_worker(seat, can_wait ? input : NOTE_ACTION, tick, action);
    if (seat->dropped) {
        seat->dropped = false;
        room_take_attendance(seat->room);
    }
}

// In a pause, a bot may still answer the Turn that it has, but a person's action is not taken. Nor
// is it while the clock is held: only a tick frees the memory that reading an action takes.
static void take_action(struct tether *tether, struct span action, uint32_t tick,
                        enum note_kind input) {
    struct seat *seat = tether->seat;
    if (!seat) {
        return;
    }
    bool stands_still = seat->room->pause || room_is_held(seat->room);
    if (seat->room->phase != PHASE_RUNNING) {
        tether->kind->refusal(tether, span_of("the match has not begun"));
    } else if (!stands_still || tether->manner != MANNER_PERSON) {
        pass_on_action(seat, action, tick, input);
    } else if (!seat->room->tempo.real_time) {
        tether->kind->refusal(tether,
                              span_of(seat->room->pause ? ROOM_IS_PAUSED : "it is not your turn"));
    }
}

void tether_act(struct tether *tether, struct span action, uint32_t tick) {
    take_action(tether, action, tick, NOTE_INPUT);
}

void tether_hold(struct tether *tether, struct span action, uint32_t tick) {
    take_action(tether, action, tick, NOTE_HELD_INPUT);
}

// Those that were on their way when a pause began have been predicted, so they wait for its end.
void tether_command(struct tether *tether, struct span commands, uint32_t tick) {
    struct seat *seat = tether->seat;
    if (!seat) {
        return;
    }
    seat->paused_size = seat->room->pause ? seat->paused_size + commands.size : 0;
    if (!seat->room->tempo.real_time) {
        tether->kind->refusal(tether, span_of("only a match in real time takes numbered commands"));
    } else if (seat->room->pause && seat->paused_size <= SEAT_MAX_PAUSED_SIZE) {
        pass_on_action(seat, commands, tick, NOTE_COMMANDS);
    } else {
        take_action(tether, commands, tick, NOTE_COMMANDS);
    }
}

void seat_hear(struct seat *seat, const struct note *note) {
    struct tether *tether = note->tether == seat->tether_number ? seat->tether : NULL;
    if (note->kind == NOTE_FAREWELL) {
        buffer_append(&seat->last_turn, note->payload.bytes, note->payload.size);
    } else if (tether && note->kind == NOTE_TURN) {
        tether->kind->turn(tether, note->payload);
    } else if (tether) {
        tether->kind->refusal(tether, note->payload);
    }
}

void seat_write_last_turn(struct buffer *out, const struct result *result, int seat) {
    protocol_encode_turn(out,
                         &(struct turn){.tick = result->ticks, .seat = seat, .result = result});
}

void seat_finish(struct seat *seat) {
    struct tether *tether = let_go(seat);
    if (!tether) {
        return;
    }
    if (seat->last_turn.size == 0) {
        seat_write_last_turn(&seat->last_turn, seat->room->match.result, seat->number);
    }
    seat->told |= tether->kind->finish(tether, buffer_span(&seat->last_turn));
}

bool seat_read_name(const char *text, size_t size, char name[SEAT_NAME_SIZE], struct error *error) {
    if (!text) {
        return error_set(error, ERROR_VALUE, "a name must be a string");
    }
    for (; size > 0 && isspace((unsigned char)text[0]); size--) {
        text++;
    }
    while (size > 0 && isspace((unsigned char)text[size - 1])) {
        size--;
    }
    if (!text_is_plain(text, size)) {
        return error_set(error, ERROR_VALUE, "a name must be UTF-8, without control characters");
    }
    if (size == 0 || text_character_count(text, size) > SEAT_MAX_NAME) {
        return error_set(error, ERROR_VALUE, "a name must have 1 to %d characters", SEAT_MAX_NAME);
    }
    snprintf(name, SEAT_NAME_SIZE, "%.*s", (int)size, text);
    return true;
}

void seat_rename(struct seat *seat, const char *name) {
    const struct room *room = seat->room;
    bool is_new =
        room->phase < PHASE_LOADING || (room->phase < PHASE_FINISHED && !seat->has_joined);
    if (*name && is_new && room->match.purpose == PURPOSE_ROOM) {
        snprintf(seat->name, sizeof seat->name, "%s", name);
    }
}
