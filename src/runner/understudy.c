#include "runner/understudy.h"

#include "schema/value.h"

bool understudy_begin(struct player *player, const struct rerun *rerun, int seat,
                      struct error *error) {
    player->seat = seat;
    player->match = rerun->match;
    player->log = rerun->log;
    if (player->kind->begin) {
        player->kind->begin(player);
    }
    return player_restore(player, &rerun->savegame.players[seat], error);
}

void understudy_ask(struct player *player) {
    player->kind->ask(player, match_observe(player->match, player->seat));
}

bool understudy_agrees(const struct player *player, const struct rerun *rerun) {
    const fray_value *recorded = rerun->replay->inputs[player->seat].action;
    const fray_value *answered = match_input(player->match, player->seat)->action;
    return recorded && answered ? value_equal(recorded, answered) : !recorded && !answered;
}

void understudy_correct(struct player *player, struct rerun *rerun) {
    player->missed = false;
    if (!rerun->replay->inputs[player->seat].action) {
        player_miss(player, "%s", buffer_string(&rerun->misses[player->seat]));
    }
}

const fray_value *understudy_end(struct player *player, const struct result *result) {
    bool observable =
        result->end != END_ABORTED && !(match_vacant(player->match) & seat_bit(player->seat));
    const fray_value *state = observable ? match_observe(player->match, player->seat) : NULL;
    if (player->kind->end) {
        player->kind->end(player, state, result);
    }
    return state;
}
