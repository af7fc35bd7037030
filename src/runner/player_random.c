// `random`: picks evenly from the legal actions, or else draws from the action's declaration.
#include "runner/player.h"

#include "schema/value.h"

enum {
    MAX_DRAWS = 1000
};

// It also stands in for the house bot of a game that has none.
static bool recognize(const char *name, const struct rules *rules) {
    (void)rules;
    return strcmp(name, "random") == 0 || strcmp(name, "house") == 0;
}

static bool prepare(struct player *player, const struct rules *rules, struct error *error) {
    (void)rules;
    (void)error;
    player->own = ARENA_ARRAY(&player->arena, struct random, 1);
    return true;
}

static void begin(struct player *player) {
    seat_random_start(player->own, &match_setup(player->match)->key, player->seat);
}

static void ask(struct player *player, const fray_value *state) {
    (void)state;
    const fray_value *legal = match_legal(player->match, player->seat);
    if (legal && legal->count == 0) {
        player_miss(player, "there is no legal action");
        return;
    }
    const struct type *type = &match_setup(player->match)->rules->schema.player_action;
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
        player_answer(player, legal
                                  ? legal->items[random_below(player->own, legal->count)]
                                  : value_random(type, player->own, match_scratch(player->match)));
        if (!player->missed) {
            return;
        }
    }
    error_prefix(&player->miss, "none of %d random actions was allowed; the last: ", MAX_DRAWS);
}

static bool save(struct player *player, struct buffer *out, struct error *error) {
    (void)error;
    const struct random *random = player->own;
    buffer_varint(out, random->position);
    return true;
}

static bool load(struct player *player, struct span saved, struct error *error) {
    struct random *random = player->own;
    struct reader reader = reader_of(saved);
    random->position = reader_varint(&reader);
    return reader_finished(&reader) || error_set(error, ERROR_DAMAGED, "its section is damaged");
}

const struct player_kind RANDOM_PLAYER = {
    .recognize = recognize,
    .prepare = prepare,
    .begin = begin,
    .ask = ask,
    .save = save,
    .load = load,
};
