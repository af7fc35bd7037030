// A player's life: spawning, moving, pain and death.
#pragma once

#include <fray/fray.h>

#include "saved.h"

struct hit;

static const fray_box PLAYER_BOX = {{-16, -16, -24}, {16, 16, 32}}; // When it stands.
static const double STANDING_EYE = 22;

// Of one life. Each tick is the first in which the thing is so, or no longer so.
struct player {
    uint32_t ready_tick;     // Its weapon can fire.
    uint32_t shielded_until; // Others cannot shoot it.
    uint32_t breath_until, burn_tick;
    uint32_t hurt_until; // The tick after its latest damage.
    uint32_t death_tick; // Or that in which it began to spectate.
    saved_bool firing, has_goal;
    fray_vector hurt_from;
    fray_vector goal; // Of its latest action.
};

static inline fray_vector player_eye(const fray_entity *player) {
    return (fray_vector){player->origin.x, player->origin.y, player->origin.z + player->eye};
}

// Whether an entity is a player who is neither dead nor a spectator.
bool player_is_alive(const fray_entity *entity);

// The same, but also for one whom a script has given another movetype, as to hold it still.
bool player_has_body(fray_context *fray, const fray_entity *entity);

// Whether it is out of the fight, and may come back if it asks to.
bool player_may_return(fray_context *fray, const fray_entity *player);

// Begins a life at a spawn point, with the kit that all start with.
void player_spawn(fray_context *fray, fray_entity *player);

// The same, but seen, heard, shielded, and told to scripts.
void player_respawn(fray_context *fray, fray_entity *player);

// Keeps others' weapons from it for a while, or until it fires.
void player_shield(fray_context *fray, fray_entity *player);

// What damage_deal does to a player in the end.
void player_suffer(fray_context *fray, const struct hit *hit);
void player_die(fray_context *fray, const struct hit *hit);

// After player_die: leaves its weapon, and scores its death. Scripts hear of both.
void player_mourn(fray_context *fray, const struct hit *hit);

fray_think player_kill, player_fall;
void player_move(fray_context *fray, void *state, fray_entity *player, const fray_command *command);
void player_end_turn(fray_context *fray, void *state, fray_entity *player, const fray_input *input);

// hazards.c: what liquids and hard landings do to a living player in a tick.
void hazards_strike(fray_context *fray, fray_entity *player);

// The same file: kills it, or if a script will not have that, puts it back in the map.
void hazards_swallow(fray_context *fray, fray_entity *player);

// pose.c: shows it as it moves.
void pose_update(fray_context *fray, fray_entity *player);
