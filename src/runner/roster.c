#include "runner/roster.h"

#include <stdlib.h>

#include "base/memory.h"

struct recruit {
    struct player player;
    bool kept;
};

int roster_count_sides(const struct plan *plan) {
    int teams = plan_team_count(plan);
    return teams > 0 ? teams : plan->seat_count;
}

bool roster_open(struct roster *roster, const struct plan *plan, const char *const *names,
                 int count, bool reuse, struct error *error) {
    int sides = roster_count_sides(plan);
    int copies = (plan->seat_count + sides - 1) / sides;
    int room = plan->seat_count > ROSTER_MAX_KEPT ? plan->seat_count : ROSTER_MAX_KEPT;
    *roster = (struct roster){
        .seat_count = plan->seat_count,
        .side_count = sides,
        .copies = copies,
        .recruit_count = count * copies + (count < sides ? plan->seat_count : 0),
        .stand_ins = count * copies,
        .room = reuse ? room : 0,
    };
    roster->recruits = memory_zeroed((size_t)roster->recruit_count * sizeof *roster->recruits);
    for (int i = 0; i < roster->recruit_count; i++) {
        const char *name = i < roster->stand_ins ? names[i / copies] : "house";
        if (!player_prepare(&roster->recruits[i].player, name, &plan->terms, &plan->game->rules,
                            error)) {
            return false;
        }
    }
    return true;
}

void roster_close(struct roster *roster) {
    for (int i = 0; i < roster->recruit_count; i++) {
        player_release(&roster->recruits[i].player);
    }
    free(roster->recruits);
}

static struct recruit *recruit_at(const struct roster *roster, int entrant, int seat) {
    int copy = (seat - 1) / roster->side_count;
    int place = entrant < 0 ? roster->stand_ins + seat - 1 : entrant * roster->copies + copy;
    return &roster->recruits[place];
}

static void bench_unless_seated(const struct roster *roster, struct player *player) {
    for (int i = 0; i < roster->seat_count; i++) {
        if (roster->seated[i] == player) {
            return;
        }
    }
    if (player && player->kind->sit_out) {
        player->kind->sit_out(player);
    }
}

void roster_seat(struct roster *roster, const int *entrants, struct fixture *fixture) {
    struct player *before[FRAY_MAX_SEATS];
    memcpy(before, roster->seated, sizeof before);
    fixture->players = roster->seated;
    fixture->reused = 0;
    for (int seat = 1; seat <= roster->seat_count; seat++) {
        int entrant = entrants[(seat - 1) % roster->side_count];
        struct recruit *recruit = recruit_at(roster, entrant, seat);
        if (!recruit->kept && entrant >= 0 && roster->room > 0) {
            recruit->kept = true;
            roster->room--;
        }
        roster->seated[seat - 1] = &recruit->player;
        fixture->reused |= recruit->kept ? seat_bit(seat) : 0;
    }
    for (int i = 0; i < roster->seat_count; i++) {
        bench_unless_seated(roster, before[i]);
    }
}

const char *roster_name(const struct roster *roster, int entrant) {
    return recruit_at(roster, entrant, 1)->player.name;
}
