// `house`: the game's own bot.
#include "runner/player.h"

#include "match/guide.h"
#include "match/house.h"

static bool recognize(const char *name, const struct rules *rules) {
    return strcmp(name, "house") == 0 && rules->game->house;
}

static void begin(struct player *player) {
    guide_expect_bots(player->match);
    player->own = house_create(match_setup(player->match), player->seat);
}

static void ask(struct player *player, const fray_value *state) {
    fray_value action;
    struct error error;
    if (house_act(player->own, player->match, state, &action, &error)) {
        player_answer(player, action);
    } else {
        player_miss(player, "%s", error.message);
    }
}

static void end(struct player *player, const fray_value *state, const struct result *result) {
    (void)state;
    (void)result;
    house_free(player->own);
    player->own = NULL;
}

static bool save(struct player *player, struct buffer *out, struct error *error) {
    return house_save(player->own, out, error);
}

static bool load(struct player *player, struct span saved, struct error *error) {
    return house_load(player->own, saved, error);
}

const struct player_kind HOUSE_PLAYER = {
    .recognize = recognize,
    .begin = begin,
    .ask = ask,
    .end = end,
    .is_hosts_own = true,
    .save = save,
    .load = load,
};
