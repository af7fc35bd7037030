// Who may harm whom, and what a death counts for.
#include "arena.h"
#include "combat/damage.h"
#include "scripts/hooks.h"

bool bout_lets_harm(fray_context *fray, const fray_entity *attacker, const fray_entity *target) {
    return bout_is_in(fray, STAGE_PLAY) && (!attacker || !bout_allies(attacker, target) ||
                                            option_of(fray, OPTION_FRIENDLY_FIRE).boolean);
}

// A script may have made it anything.
static void count_up(int32_t *count, int32_t more) {
    *count = (int32_t)clamped((double)*count + more, INT32_MIN, INT32_MAX);
}

// A seat's score is its side's frags over all levels, so the engine ranks a team's seats as one.
void score_add(fray_context *fray, const fray_entity *player, int32_t points) {
    count_up(&data_of(player)->tally.frags, points);
    if (!fray_team(fray, player->seat)) {
        fray_set_score(fray, player->seat, fray_score(fray, player->seat) + points);
    }
}

void score_add_to_team(fray_context *fray, int team, int32_t points) {
    count_up(&state_of(fray)->bout.team_frags[team], points);
    for (int seat = 1; seat <= fray_seat_count(fray); seat++) {
        if (fray_team(fray, seat) == team) {
            fray_set_score(fray, seat, fray_score(fray, seat) + points);
        }
    }
}

void bout_count_death(fray_context *fray, const struct hit *hit) {
    if (!bout_is_in(fray, STAGE_PLAY)) {
        return;
    }
    fray_entity *attacker = unless_gone(fray, hit->attacker);
    fray_entity *scorer = attacker && attacker->seat ? attacker : hit->target;
    int32_t points = scorer == hit->target || bout_allies(scorer, hit->target) ? -1 : 1;
    struct frag frag = {attacker, hit->target, scorer, (int32_t)hit->cause, points, points};
    count_up(&data_of(hit->target)->tally.deaths, 1);
    if (fray_call_hook(fray, HOOK_FRAG, &frag)) {
        int team = fray_team(fray, scorer->seat);
        score_add(fray, scorer, frag.points);
        if (team) {
            score_add_to_team(fray, team, frag.team_points);
        }
    }
}

int32_t score_best_frags(fray_context *fray) {
    int32_t best = 0;
    for (int seat = 1; seat <= fray_seat_count(fray); seat++) {
        int team = fray_team(fray, seat);
        int32_t frags = team ? state_of(fray)->bout.team_frags[team]
                             : data_of(fray_player(fray, seat))->tally.frags;
        best = frags > best ? frags : best;
    }
    return best;
}
