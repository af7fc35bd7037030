#include "runner/rehearsal.h"

#include <jansson.h>
#include <stdlib.h>

#include "base/json_fault.h"
#include "base/memory.h"
#include "match/translator.h"
#include "runner/player.h"

static const char *const NONSENSE[] = {"", "<html>", "null", "7", "\"up\"", "[]", "{}"};

struct rehearsal {
    struct match *match;
    struct player players[FRAY_MAX_SEATS + 1];
    struct translator *translators[FRAY_MAX_SEATS + 1]; // By seat; 0 is the greeting's.
    struct error finding;
};

static bool check_body(const fray_request *request, struct error *error) {
    json_error_t cause;
    json_t *json = json_loads(request->body, JSON_DECODE_ANY | JSON_ALLOW_NUL, &cause);
    bool sound = json || error_set(error, ERROR_GAME, "the body for '%s' is not JSON: %s",
                                   request->path, json_fault_text(&cause));
    json_decref(json);
    return sound;
}

static bool try_nonsense(struct translator *translator, const fray_exchange *exchange,
                         struct error *error) {
    for (size_t i = 0; i < COUNT_OF(NONSENSE); i++) {
        struct span body = {(const uint8_t *)NONSENSE[i], strlen(NONSENSE[i])};
        fray_value ignored;
        if (!translator_reply(translator, exchange, body, &ignored, error) &&
            error->code == ERROR_GAME) {
            return error_append(error, "\n  The reply was '%s': refuse it with a reason.",
                                NONSENSE[i]);
        }
    }
    return true;
}

static bool try_exchange(struct rehearsal *rehearsal, fray_occasion occasion, int seat) {
    struct match *match = rehearsal->match;
    struct translator *translator = rehearsal->translators[seat];
    struct error *error = &rehearsal->finding;
    fray_exchange exchange = {.occasion = occasion};
    if (occasion != FRAY_GREETING) {
        exchange = (fray_exchange){occasion, seat, "00000000-0000-4000-8000-000000000000",
                                   match_observe(match, seat),
                                   .turn_ms = match_setup(match)->rules->turn_ms};
    }
    fray_request request;
    if (match_failure(match) ||
        !translator_request(translator, match_tick(match), &exchange, &request, error)) {
        return false;
    }
    bool is_read = occasion == FRAY_GREETING || occasion == FRAY_TURN;
    return !request.path || ((!request.body || check_body(&request, error)) &&
                             (!is_read || try_nonsense(translator, &exchange, error)));
}

static bool try_seats(struct rehearsal *rehearsal, fray_occasion occasion, uint64_t seats) {
    for (int seat = 1; seat <= match_setup(rehearsal->match)->seat_count; seat++) {
        if (seats & seat_bit(seat) && !try_exchange(rehearsal, occasion, seat)) {
            return false;
        }
    }
    return true;
}

static bool play_tick(struct rehearsal *rehearsal) {
    struct match *match = rehearsal->match;
    uint64_t asked;
    if (!match_ask(match, &asked) || !try_seats(rehearsal, FRAY_TURN, asked)) {
        return false;
    }
    for (int seat = 1; seat <= match_setup(match)->seat_count; seat++) {
        if (asked & seat_bit(seat)) {
            RANDOM_PLAYER.ask(&rehearsal->players[seat], match_observe(match, seat));
        }
    }
    return match_step(match);
}

static bool play(struct rehearsal *rehearsal, uint32_t max_ticks) {
    struct match *match = rehearsal->match;
    bool sound =
        try_exchange(rehearsal, FRAY_GREETING, 0) && try_seats(rehearsal, FRAY_START, UINT64_MAX);
    while (sound && !match_standing(match)->finished && match_tick(match) < max_ticks) {
        sound = play_tick(rehearsal);
    }
    return sound && try_seats(rehearsal, FRAY_END, UINT64_MAX);
}

void rehearsal_play(const struct audit *audit, struct result *result) {
    struct rehearsal *rehearsal = memory_zeroed(sizeof *rehearsal);
    struct match_setup setup = {.rules = &audit->game->rules,
                                .options = audit->options,
                                .key = random_key_of(audit->seed),
                                .seat_count = audit->seat_count};
    struct match *match = rehearsal->match = match_start(&setup);
    for (int seat = 0; seat <= setup.seat_count; seat++) {
        struct player *player = &rehearsal->players[seat];
        rehearsal->translators[seat] = translator_create(&setup, seat);
        player_prepare(player, "random", NULL, setup.rules, &rehearsal->finding);
        player->seat = seat;
        player->match = match;
        RANDOM_PLAYER.begin(player);
    }
    if (play(rehearsal, audit->max_ticks) || match_failure(match)) {
        result_of_match(result, match);
    } else {
        result_of_abort(result, setup.seat_count, 0, match_tick(match), rehearsal->finding.message);
    }
    for (int seat = 0; seat <= setup.seat_count; seat++) {
        player_release(&rehearsal->players[seat]);
        translator_free(rehearsal->translators[seat]);
    }
    match_free(match);
    free(rehearsal);
}
