// A bout: the match as it is played on one level, with its stages, its sides and its score.
#pragma once

#include <fray/fray.h>

struct hit;

struct bout {
    uint32_t first_tick;
};

// A player's score.
struct tally {
    int32_t frags, deaths;
};

void bout_begin(fray_context *fray);
fray_think bout_admit;
void bout_end_tick(fray_context *fray, void *state, const fray_input *inputs);

static inline bool bout_allies(const fray_entity *first, const fray_entity *second) {
    return first->team != 0 && first->team == second->team;
}

// Whether one player's weapon may harm another now. The attacker is NULL if it has left.
bool bout_lets_harm(fray_context *fray, const fray_entity *attacker, const fray_entity *target);
void bout_count_death(fray_context *fray, const struct hit *hit);

// A player has reached a level's exit, which leads to that map, or with NULL to the next.
void bout_exit(fray_context *fray, fray_entity *player, const char *map);

// spawns.c: puts a player on its feet at a free spawn point.
void spawns_place(fray_context *fray, fray_entity *player);
