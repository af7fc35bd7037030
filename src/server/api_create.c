// POST /api/matches: opens a room, once its game has been found.
#include "base/files_mods.h"
#include "base/json.h"
#include "server/contest/debug.h"
#include "server/contest/desk.h"
#include "server/contest/locker.h"
#include "server/form.h"
#include "server/handlers.h"
#include "server/library.h"
#include "server/maps.h"
#include "server/room.h"

struct creation {
    struct visit *visit;
    json_t *form;
    struct restoration restoration; // If the form names a savegame.
};

static void send_tokens(struct visit *visit, const struct stored_match *match,
                        const char *const *tokens) {
    struct buffer json = {0};
    buffer_format(&json, "{\"id\":\"%s\",\"seats\":[", match->id);
    for (int seat = 1; seat <= match->seat_count; seat++) {
        json_write_comma(&json);
        buffer_byte(&json, '{');
        if (tokens[seat]) {
            json_write_key(&json, "token");
            json_write_text(&json, tokens[seat]);
        }
        buffer_byte(&json, '}');
    }
    buffer_text(&json, "]}");
    visit_reply_json(visit, 200, &json);
}

static bool settle_map(const struct visit *visit, struct order *order, struct error *error) {
    const struct restoration *saved = order->restoration;
    return saved ? maps_settle_saved(visit->server, order->edition, &order->options,
                                     buffer_span(&saved->file), visit->arena, &order->map, error)
                 : maps_settle(visit->server, order->edition, &order->options, order->by_host,
                               visit->arena, &order->map, error);
}

// A participant finds the match among their own, by the first seat that has a token.
static bool take_order(struct visit *visit, const json_t *form, struct order *order,
                       struct error *error) {
    struct contest *contest = visit->server->contest;
    if (!order_read(order, form, visit->arena, error) || !settle_map(visit, order, error)) {
        return false;
    }
    int seat = 1;
    while (seat <= order->seat_count && !seat_kind_is_tethered(order->seats[seat].kind)) {
        seat++;
    }
    if (seat <= order->seat_count) {
        order->seats[seat].participant = order->creator;
    }
    return !contest ||
           (store_prune_created(contest->store, order->creator, CONTEST_KEPT_MATCHES - 1, error) &&
            locker_check_room(contest, 0, error));
}

static void open_room(const struct creation *creation, struct edition *edition) {
    struct visit *visit = creation->visit;
    const json_t *form = creation->form;
    struct order order = {.edition = edition,
                          .restoration = form_member(form, "save") ? &creation->restoration : NULL,
                          .by_host = visit->caller.admin,
                          .creator = visit->caller.participant};
    const char *tokens[FRAY_MAX_SEATS + 1];
    struct error error;
    const struct room *room = take_order(visit, form, &order, &error)
                                  ? room_open(visit->server, &order, visit->arena, tokens, &error)
                                  : NULL;
    if (room) {
        send_tokens(visit, &room->match, tokens);
    } else {
        visit_fail(visit, &error);
    }
}

// A caller who has gone would never have the tokens.
static void create(void *data, struct edition *edition, const struct error *failure) {
    struct creation *creation = data;
    struct visit *visit = creation->visit;
    if (!edition) {
        visit_fail(visit, failure);
    } else if (exchange_is_open(visit->exchange)) {
        open_room(creation, edition);
    }
    json_decref(creation->form);
    restoration_free(&creation->restoration);
    exchange_release(visit->exchange);
}

static void find_saved_game(struct creation *creation) {
    struct visit *visit = creation->visit;
    const struct stored_save *save = &creation->restoration.save;
    struct error error;
    if (!restoration_open(&creation->restoration, visit->server->store, creation->form,
                          visit->arena, &error)) {
        create(creation, NULL, &error);
        return;
    }
    struct shelved game = {save->game, save->version, save->game_file, save->location,
                           save->bundled};
    library_revive(visit->server->library, &game, create, creation);
}

static void find_game(struct creation *creation) {
    struct visit *visit = creation->visit;
    const char *mods[MODS_MAX_COUNT + 1];
    struct error error;
    if (!form_read_names(creation->form, "mods", MODS_MAX_COUNT, mods, &error)) {
        create(creation, NULL, &error);
        return;
    }
    const char *name = json_string_value(form_member(creation->form, "game"));
    library_find_modded(visit->server->library, name, mods, create, creation);
}

void handle_match_create(struct visit *visit) {
    if (visit->caller.participant &&
        (!debug_check_open(visit) || !desk_charge(visit, QUOTA_MATCHES))) {
        return;
    }
    struct error error;
    struct creation *creation = ARENA_ARRAY(visit->arena, struct creation, 1);
    *creation = (struct creation){visit, .form = order_parse(visit->body, &error)};
    if (!creation->form) {
        visit_fail(visit, &error);
        return;
    }
    exchange_retain(visit->exchange);
    if (form_member(creation->form, "save")) {
        find_saved_game(creation);
    } else {
        find_game(creation);
    }
}
