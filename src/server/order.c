#include "server/order.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/json.h"
#include "match/addons/vocabulary.h"
#include "match/options.h"
#include "match/teams.h"
#include "server/form.h"
#include "server/seat.h"

static const char *const MEMBERS[] = {
    "game",      "seats",         "options", "public", "drop_in", "save",
    "names",     "seed",          "pace_ms", "steady", "turn_ms", "person_ms",
    "max_ticks", "snapshot_rate", "fill",    "mods",   NULL};

json_t *order_parse(struct span body, struct error *error) {
    json_t *form = form_parse(body, MEMBERS, error);
    if (form && !form_member(form, "save") && !json_is_string(form_member(form, "game"))) {
        error_set(error, ERROR_VALUE, "game: expected the name of one from /api/games");
        json_decref(form);
        return NULL;
    }
    return form;
}

static bool read_seats(struct order *order, const json_t *seats, struct arena *arena,
                       struct error *error) {
    if (!json_is_array(seats)) {
        return error_set(error, ERROR_VALUE,
                         "seats: expected a list, such as [\"remote\",\"house\"]");
    }
    order->seat_count = (int)json_array_size(seats);
    if (!rules_check_seat_count(&order->edition->rules, order->seat_count, error)) {
        return error_prefix(error, "seats: ");
    }
    for (int seat = 1; seat <= order->seat_count; seat++) {
        int kind;
        if (!form_read_choice(json_array_get(seats, (size_t)seat - 1),
                              arena_format(arena, "seat %d", seat), SEAT_KIND_NAMES, SEAT_UPLOAD,
                              &kind, error)) {
            return false;
        }
        order->seats[seat].kind = (enum seat_kind)kind;
    }
    return true;
}

static bool read_names(struct order *order, const json_t *names, struct arena *arena,
                       struct error *error) {
    if (names && (!json_is_array(names) || json_array_size(names) > (size_t)order->seat_count)) {
        return error_set(error, ERROR_VALUE,
                         "names: expected a list, of at most one for each seat");
    }
    for (size_t i = 0; i < json_array_size(names); i++) {
        const json_t *given = json_array_get(names, i);
        if (json_is_null(given)) {
            continue;
        }
        char *name = arena_allocate(arena, SEAT_NAME_SIZE);
        if (!seat_read_name(json_string_value(given), json_string_length(given), name, error)) {
            return error_prefix(error, "names, seat %zu: ", i + 1);
        }
        order->seats[i + 1].name = name;
    }
    return true;
}

static bool check_scripting(const struct order *order, const fray_value *options,
                            struct error *error) {
    const struct rules *rules = &order->edition->rules;
    return rules_check_scripting(rules, options, error) &&
           (order->by_host || rules_scripting(rules, options) != SCRIPTING_ELEVATED ||
            error_set(error, ERROR_VALUE, "only the admin may ask for scripting=elevated"));
}

static bool read_options(struct order *order, const json_t *given, struct arena *arena,
                         struct error *error) {
    const struct rules *rules = &order->edition->rules;
    char *text = given ? json_dumps(given, JSON_ENCODE_ANY) : NULL;
    fray_value options;
    bool valid = options_from_json(rules, text ? text : "{}", arena, &options, error) &&
                 check_scripting(order, &options, error);
    free(text);
    order->options = valid ? options_to_json(rules, &options, arena) : NULL;
    return valid;
}

static bool read_seed(struct order *order, const json_t *seed, struct arena *arena,
                      struct error *error) {
    order->seed = json_is_integer(seed) ? arena_format(arena, "%lld", json_integer_value(seed))
                                        : json_string_value(seed);
    return !seed || (order->seed && strlen(order->seed) <= ORDER_MAX_SEED) ||
           error_set(error, ERROR_VALUE, "seed: expected text of at most %d bytes", ORDER_MAX_SEED);
}

static bool is_for_people(const struct order *order) {
    bool people = order->public;
    for (int seat = 1; seat <= order->seat_count; seat++) {
        people |= order->seats[seat].kind == SEAT_HUMAN || order->seats[seat].kind == SEAT_OPEN;
    }
    return people;
}

static bool read_snapshot_rate(struct tempo *tempo, const fray_game *game, const json_t *form,
                               struct error *error) {
    if (!tempo->real_time) {
        return !form_member(form, "snapshot_rate") ||
               error_set(error, ERROR_VALUE, "snapshot_rate: this needs a match in real time");
    }
    tempo->snapshot_rate = game->snapshot_rate ? game->snapshot_rate : game->tick_rate;
    return form_read_number(form, "snapshot_rate", 1, game->tick_rate, &tempo->snapshot_rate,
                            error);
}

// A pace that is given turns a real-time game into one in lock-step.
static bool read_tempo(struct order *order, const json_t *form, struct error *error) {
    const struct rules *rules = &order->edition->rules;
    int own_pace_ms = rules->game->pace_ms;
    struct tempo *tempo = &order->tempo;
    *tempo = (struct tempo){.real_time = rules->game->tick_rate && !form_member(form, "pace_ms"),
                            .turn_ms = rules->turn_ms,
                            .person_ms = ORDER_PERSON_MS};
    if (!tempo->real_time && is_for_people(order)) {
        tempo->pace_ms = own_pace_ms ? own_pace_ms : ORDER_PACE_MS;
    }
    if (!form_read_number(form, "pace_ms", 0, RULES_MAX_PACE_MS, &tempo->pace_ms, error)) {
        return false;
    }
    tempo->steady = own_pace_ms && tempo->pace_ms;
    return read_snapshot_rate(tempo, rules->game, form, error) &&
           form_read_number(form, "turn_ms", 0, RULES_MAX_TURN_MS, &tempo->turn_ms, error) &&
           form_read_number(form, "person_ms", 0, RULES_MAX_TURN_MS, &tempo->person_ms, error) &&
           form_read_flag(form, "steady", &tempo->steady, error) &&
           (!tempo->steady || tempo->pace_ms ||
            error_set(error, ERROR_VALUE, "steady: this needs a pace_ms above 0"));
}

static bool read_drop_in(struct order *order, const json_t *form, struct error *error) {
    return form_read_flag(form, "drop_in", &order->drop_in, error) &&
           (!order->drop_in || rules_allow_drop_in(&order->edition->rules) ||
            error_set(error, ERROR_VALUE,
                      "players cannot drop in on %s: it needs join and leave, or entities",
                      order->edition->name));
}

static bool read_fill(struct order *order, const json_t *form, struct error *error) {
    return form_read_number(form, "fill", 0, order->seat_count, &order->fill, error) &&
           (!order->fill || order->drop_in ||
            error_set(error, ERROR_VALUE, "fill: this needs a match with drop_in"));
}

bool order_read(struct order *order, const json_t *form, struct arena *arena, struct error *error) {
    int max_ticks = (int)order->edition->rules.max_ticks;
    bool valid = read_drop_in(order, form, error) &&
                 read_seats(order, form_member(form, "seats"), arena, error) &&
                 read_fill(order, form, error) &&
                 read_names(order, form_member(form, "names"), arena, error) &&
                 read_options(order, form_member(form, "options"), arena, error) &&
                 read_seed(order, form_member(form, "seed"), arena, error) &&
                 form_read_flag(form, "public", &order->public, error) &&
                 form_read_number(form, "max_ticks", 0, INT32_MAX, &max_ticks, error) &&
                 read_tempo(order, form, error);
    order->max_ticks = (uint32_t)max_ticks;
    if (!valid) {
        error->code = ERROR_VALUE;
    }
    return valid;
}

static const char *names_as_json(const char *const *names, struct arena *arena) {
    struct buffer json = {0};
    buffer_byte(&json, '[');
    for (; *names; names++) {
        json_write_comma(&json);
        json_write_text(&json, *names);
    }
    buffer_byte(&json, ']');
    const char *text = arena_copy(arena, json.bytes, json.size);
    buffer_free(&json);
    return text;
}

struct stored_match order_describe(const struct order *order, struct arena *arena) {
    char secret[SECRET_SIZE + 1];
    secret_make(secret, SECRET_SIZE);
    struct stored_match match = {
        .game = order->edition->name,
        .version = order->edition->version,
        .mods = names_as_json(order->edition->mods, arena),
        .seed = arena_string(arena, order->seed ? order->seed : secret),
        .options = arena_string(arena, order->options),
        .public = order->public,
        .drop_in = order->drop_in,
        .fill = order->fill,
        .restored = order->restoration,
        .standing = order->standing,
        .created_ms = clock_epoch_ms(),
        .seat_count = order->seat_count,
        .team_count =
            teams_count_in_json(&order->edition->rules, order->options, order->seat_count),
        .seats = ARENA_ARRAY(arena, struct stored_seat, (size_t)order->seat_count + 1),
        .purpose = order->purpose,
        .round = order->round,
        .pairing = order->pairing,
        .creator = order->creator,
    };
    secret_make(secret, MATCH_ID_SIZE);
    snprintf(match.id, sizeof match.id, "%.*s", MATCH_ID_SIZE, order->id ? order->id : secret);
    for (int number = 1; number <= order->seat_count; number++) {
        const struct order_seat *seat = &order->seats[number];
        match.seats[number] = (struct stored_seat){
            seat->kind, seat->name ? arena_string(arena, seat->name) : SEAT_KIND_NAMES[seat->kind],
            .participant = seat->participant, .version = seat->version};
    }
    return match;
}
