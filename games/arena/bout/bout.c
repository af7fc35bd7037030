#include "bout/bout.h"

#include "arena.h"
#include "combat/damage.h"

void bout_begin(fray_context *fray) {
    state_of(fray)->bout.stage = STAGE_PLAY;
}

void bout_admit(fray_context *fray, void *state, fray_entity *player) {
    (void)state;
    player_spawn(fray, player);
    fray_set_score(fray, player->seat, data_of(player)->tally.frags);
}

bool bout_lets_harm(fray_context *fray, const fray_entity *attacker, const fray_entity *target) {
    (void)fray;
    return !attacker || !bout_allies(attacker, target);
}

void bout_count_death(fray_context *fray, const struct hit *hit) {
    fray_entity *scorer = hit->attacker && hit->attacker->seat ? hit->attacker : hit->target;
    data_of(hit->target)->tally.deaths++;
    data_of(scorer)->tally.frags += scorer == hit->target ? -1 : 1;
    fray_set_score(fray, scorer->seat, data_of(scorer)->tally.frags);
}

void bout_exit(fray_context *fray, fray_entity *player, const char *map) {
    (void)fray, (void)player, (void)map;
}

static bool has_reached(fray_context *fray, int64_t frags) {
    for (int seat = 1; seat <= fray_seat_count(fray); seat++) {
        if (data_of(fray_player(fray, seat))->tally.frags >= frags) {
            return true;
        }
    }
    return false;
}

void bout_end_tick(fray_context *fray, void *state, const fray_input *inputs) {
    (void)state;
    (void)inputs;
    int64_t frags = option_of(fray, OPTION_FRAG_LIMIT).integer;
    double minutes = option_of(fray, OPTION_TIME_LIMIT).number;
    if (frags > 0 && has_reached(fray, frags)) {
        fray_finish(fray, "the frag limit was reached");
    } else if (minutes > 0 && fray_tick(fray) + 1 >= minutes * 60 * TICK_RATE) {
        fray_finish(fray, "time is up");
    }
}
