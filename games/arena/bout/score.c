// Who may harm whom, and what a death counts for.
#include "arena.h"
#include "combat/damage.h"

bool bout_lets_harm(fray_context *fray, const fray_entity *attacker, const fray_entity *target) {
    return bout_is_in(fray, STAGE_PLAY) && (!attacker || !bout_allies(attacker, target) ||
                                            option_of(fray, OPTION_FRIENDLY_FIRE).boolean);
}

// A seat's score is its side's frags over all levels, so the engine ranks a team's seats as one.
static void award(fray_context *fray, const fray_entity *player, int32_t frags) {
    int team = fray_team(fray, player->seat);
    data_of(player)->tally.frags += frags;
    state_of(fray)->bout.team_frags[team] += team ? frags : 0;
    for (int seat = 1; seat <= fray_seat_count(fray); seat++) {
        if (team ? fray_team(fray, seat) == team : seat == player->seat) {
            fray_set_score(fray, seat, fray_score(fray, seat) + frags);
        }
    }
}

void bout_count_death(fray_context *fray, const struct hit *hit) {
    const fray_entity *scorer = hit->attacker && hit->attacker->seat ? hit->attacker : hit->target;
    if (bout_is_in(fray, STAGE_PLAY)) {
        data_of(hit->target)->tally.deaths++;
        award(fray, scorer, scorer == hit->target || bout_allies(scorer, hit->target) ? -1 : 1);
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
