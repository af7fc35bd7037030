// Lava, slime, want of air, hard landings, and drifting off into the void.
#include "arena.h"
#include "combat/damage.h"

static const double BREATH_SECONDS = 12, GASP_SECONDS = 1, GASP_DAMAGE = 10;
static const double BURN_SECONDS = 0.25;
static const double LAVA_DAMAGE = 10, SLIME_DAMAGE = 2; // For each level of immersion.
static const double HARD_LANDING = 750, LANDING_DAMAGE = 5;

static void harm(fray_context *fray, fray_entity *player, enum cause cause, double damage) {
    damage_deal(fray, (struct hit){player, .cause = cause, damage, .point = player->origin});
}

static void burn(fray_context *fray, fray_entity *player) {
    struct player *life = &data_of(player)->player;
    if (!(player->liquid & (FRAY_CONTENTS_LAVA | FRAY_CONTENTS_SLIME)) ||
        !take_turn(fray, &life->burn_tick, BURN_SECONDS)) {
        return;
    }
    bool is_lava = player->liquid & FRAY_CONTENTS_LAVA;
    harm(fray, player, is_lava ? CAUSE_LAVA : CAUSE_SLIME,
         (is_lava ? LAVA_DAMAGE : SLIME_DAMAGE) * player->water_level);
}

static void breathe(fray_context *fray, fray_entity *player) {
    struct player *life = &data_of(player)->player;
    if (player->water_level < FRAY_WATER_LEVEL_EYES || life->breath_until == 0) {
        life->breath_until = tick_after(fray, BREATH_SECONDS);
    } else if (fray_tick(fray) >= life->breath_until) {
        life->breath_until = tick_after(fray, GASP_SECONDS);
        harm(fray, player, CAUSE_DROWNING, GASP_DAMAGE);
    }
}

void hazards_swallow(fray_context *fray, fray_entity *player) {
    int warps = player->warps;
    harm(fray, player, CAUSE_VOID, DAMAGE_FATAL);
    if (player_has_body(fray, player) && player->warps == warps) {
        player->velocity = (fray_vector){0};
        player->warps++;
        spawns_place(fray, player);
    }
}

void hazards_strike(fray_context *fray, fray_entity *player) {
    burn(fray, player);
    breathe(fray, player);
    if (fray_length(player->origin) > FURTHEST) { // Without gravity, it need never fall.
        hazards_swallow(fray, player);
    }
    if (player->landing_speed > HARD_LANDING && player->water_level == FRAY_WATER_LEVEL_DRY) {
        harm(fray, player, CAUSE_LANDING, LANDING_DAMAGE);
    }
}
