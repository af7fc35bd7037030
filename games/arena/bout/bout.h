// A bout: the match as it is played on one level, with its stages, its sides and its score.
#pragma once

#include <fray/fray.h>

struct hit;

enum {
    MAX_TEAMS = 4,
    MAP_NAME_SIZE = 128,
};

// Bots alone know only the first.
enum stage {
    STAGE_PLAY,
    STAGE_WAITING, // For pages to load.
    STAGE_COUNTDOWN,
    STAGE_INTERMISSION,
};

enum ending {
    ENDING_NONE,
    ENDING_FRAGS,
    ENDING_TIME,
    ENDING_EXIT,
};

struct bout {
    enum stage stage;
    uint32_t end_tick; // The first tick after this stage, or 0 if no clock ends it.
    uint32_t age;      // Ticks on this level.
    uint32_t played;   // Those of them in STAGE_PLAY.
    uint64_t loading;  // Bit `seat - 1`, for each player whose page has yet to show the level.
    int32_t team_frags[MAX_TEAMS + 1]; // By team.

    // These are for the intermission.
    enum ending ending;
    char next_map[MAP_NAME_SIZE]; // Empty if the match ends with it.
    fray_vector view_origin, view_angles;
};

// A player's part in the bout.
struct tally {
    int32_t frags, deaths; // On this level.
    bool spectating;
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
fray_found spawns_find(fray_context *fray);
