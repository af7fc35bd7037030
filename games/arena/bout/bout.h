// A bout: the match as it is played on one level, with its stages, its sides and its score.
#pragma once

#include <fray/fray.h>

#include "combat/kit.h"
#include "saved.h"

struct hit;

enum {
    MAX_TEAMS = 4,
    MAP_NAME_SIZE = 128,
    REASON_SIZE = 128,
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
    ENDING_SCRIPT,
};

struct bout {
    enum stage stage;
    uint32_t end_tick; // The first tick after this stage, or 0 if no clock ends it.
    uint32_t age;      // Ticks on this level.
    uint32_t played;   // Those of them in STAGE_PLAY.
    uint64_t loading;  // Bit `seat - 1`, for each player whose page has yet to show the level.
    uint64_t watchers; // The same, for those who were spectating as they last left.
    int32_t team_frags[MAX_TEAMS + 1]; // By team.

    // These are for the intermission.
    enum ending ending;
    char next_map[MAP_NAME_SIZE]; // Empty if the match ends with it.
    fray_vector view_origin, view_angles;

    // What each seat has brought from the last level, for when play begins, or has put aside to
    // spectate. Health is 0 for nothing.
    struct outfit {
        int32_t health;
        int16_t frags, deaths; // Of whoever has left the seat last, in case they come back.
        struct kit kit;
    } outfits[FRAY_MAX_SEATS + 1];
};

// The world entity's data.
struct world {
    char reason[REASON_SIZE]; // Why play has ended, if a script has put that in its own words.
};

// A player's part in the bout.
struct tally {
    int32_t frags, deaths; // On this level.
    saved_bool spectating;
    saved_bool seasoned; // It has been admitted before, to this level or an earlier one.
};

// bout.c: the stages.
void bout_begin(fray_context *fray);
fray_think bout_admit, bout_dismiss;
void bout_welcome(fray_context *fray, void *state, fray_entity *player, bool restored);
void bout_begin_tick(fray_context *fray, void *state);
void bout_end_tick(fray_context *fray, void *state, const fray_input *inputs);
bool bout_is_in(fray_context *fray, enum stage stage);
void bout_for_each_player(fray_context *fray, void (*act)(fray_context *, fray_entity *));

// Whatever a savegame has said.
static inline enum stage bout_stage(const struct bout *bout) {
    return bout->stage % (STAGE_INTERMISSION + 1);
}

// Puts a player's health and kit aside; and gives them back to it, once it has spawned.
void bout_keep_outfit(fray_context *fray, const fray_entity *player);
void bout_restore_outfit(fray_context *fray, fray_entity *player);

// ending.c

// A player has reached a level's exit, which leads to that map, or with NULL to the next.
void ending_by_exit(fray_context *fray, const char *map);

// A script wants play to end after this tick. The reason may be NULL.
void ending_call_for(fray_context *fray, const char *reason);

// Asks scripts about the bout's `ending`, and clears it if one would rather play on.
bool ending_is_agreed(fray_context *fray);

// To `next_map`, or to the end of the match.
void ending_move_on(fray_context *fray);

// score.c: sides and frags.
static inline bool bout_allies(const fray_entity *first, const fray_entity *second) {
    return first->team != 0 && first->team == second->team;
}

// Whether one player's weapon may harm another now. The attacker may be NULL.
bool bout_lets_harm(fray_context *fray, const fray_entity *attacker, const fray_entity *target);
void bout_count_death(fray_context *fray, const struct hit *hit);
void score_add(fray_context *fray, const fray_entity *player, int32_t points);
void score_add_to_team(fray_context *fray, int team, int32_t points);
int32_t score_best_frags(fray_context *fray); // Of any side, on this level.

// rotation.c: each sets `next_map`, and returns true, unless there is no such map.
bool rotation_choose(fray_context *fray, const char *map);
bool rotation_advance(fray_context *fray);

// onlookers.c: spectators, and everybody in an intermission.
void onlookers_choose_view(fray_context *fray);
void onlookers_freeze(fray_context *fray, fray_entity *player);
void onlookers_admit(fray_context *fray, fray_entity *player);
void onlookers_withdraw(fray_context *fray, fray_entity *player); // From the fight, to spectate.
void onlookers_command(fray_context *fray, void *state, int seat, const char *name,
                       const char *argument);

// spawns.c: all the points that are in use; and putting a player on its feet at a free one.
fray_found spawns_find(fray_context *fray);
void spawns_place(fray_context *fray, fray_entity *player);

// The same file: if it is inside another player, moves it to a free place nearby.
void spawns_step_aside(fray_context *fray, fray_entity *player);
