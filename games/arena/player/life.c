#include "player/player.h"

#include "arena.h"
#include "combat/damage.h"
#include "combat/hands.h"
#include "messages.h"
#include "scripts/hooks.h"
#include "view/effects.h"

enum {
    STRIDE_TICKS = 20,
    QUIET_SPEED = 160,
};

static const double SHORTEST_DEATH = 1, LONGEST_DEATH = 2.5; // In seconds.
static const double DEAD_EYE = -8;

bool player_is_alive(const fray_entity *entity) {
    return entity->seat && entity->movetype == FRAY_MOVE_TYPE_WALK && data_of(entity)->health > 0;
}

// Its health does not tell, as a script may write that.
static bool is_corpse(const fray_entity *player) {
    return !player_is_alive(player) &&
           (data_of(player)->player.death_tick > 0 || player->eye == DEAD_EYE);
}

bool player_has_body(fray_context *fray, const fray_entity *entity) {
    return entity->seat && data_of(entity)->health > 0 && data_of(entity)->tally.seasoned &&
           entity->movetype != FRAY_MOVE_TYPE_SPECTATE && !is_corpse(entity) &&
           !bout_is_in(fray, STAGE_INTERMISSION);
}

void player_spawn(fray_context *fray, fray_entity *player) {
    memset(&data_of(player)->player, 0, sizeof(struct player));
    player->movetype = FRAY_MOVE_TYPE_WALK;
    player->solid = FRAY_SOLID_BOX;
    player->visible = true;
    player->mins = PLAYER_BOX.mins;
    player->maxs = PLAYER_BOX.maxs;
    player->eye = STANDING_EYE;
    player->velocity = (fray_vector){0};
    player->water_level = FRAY_WATER_LEVEL_DRY; // Or its grave's lava would burn until it moves.
    player->liquid = 0;
    player->warps++;
    kit_renew(fray, player);
    spawns_place(fray, player);
    pose_update(fray, player);
}

void player_shield(fray_context *fray, fray_entity *player) {
    data_of(player)->player.shielded_until = tick_after(fray, body_of(fray, player).shield);
}

void player_respawn(fray_context *fray, fray_entity *player) {
    bool was_watching = player->movetype == FRAY_MOVE_TYPE_SPECTATE;
    player_spawn(fray, player);
    if (was_watching) {
        bout_restore_outfit(fray, player);
    }
    player_shield(fray, player);
    noises_make(fray, NOISE_TELEPORT, player->origin, player);
    effect_appear(fray, player);
    fray_call_hook(fray, HOOK_RESPAWN, (void *)&player);
}

void player_suffer(fray_context *fray, const struct hit *hit) {
    struct player *life = &data_of(hit->target)->player;
    life->hurt_until = fray_tick(fray) + 1;
    life->hurt_from = hit->attacker ? hit->attacker->origin : hit->target->origin;
    noises_make(fray, NOISE_PAIN, hit->target->origin, hit->target);
}

void player_die(fray_context *fray, const struct hit *hit) {
    fray_entity *player = hit->target;
    struct data *data = data_of(player);
    player->solid = FRAY_SOLID_NOT;
    player->movetype = FRAY_MOVE_TYPE_TOSS;
    player->eye = DEAD_EYE;
    data->kit.power = 0;
    data->player.firing = false;
    data->player.death_tick = fray_tick(fray);
    noises_make(fray, NOISE_DEATH, player->origin, player);
    pose_update(fray, player);
    effect_death(fray, hit);
    report_count_death(fray, hit);
}

void player_mourn(fray_context *fray, const struct hit *hit) {
    if (hit->cause != CAUSE_VOID && hit->cause != CAUSE_HURT && is_corpse(hit->target)) {
        item_drop_weapon(fray, hit->target);
    }
    bout_count_death(fray, hit);
}

void player_kill(fray_context *fray, void *state, fray_entity *player) {
    (void)state;
    damage_deal(fray, (struct hit){player, player, .cause = CAUSE_SUICIDE, DAMAGE_FATAL});
}

void player_fall(fray_context *fray, void *state, fray_entity *player) {
    (void)state;
    hazards_swallow(fray, player);
    if (!player_has_body(fray, player)) {
        player->movetype = FRAY_MOVE_TYPE_NONE;
        player->velocity = (fray_vector){0};
    }
}

static bool has_been_dead_for(fray_context *fray, const fray_entity *player, double seconds) {
    const struct data *data = data_of(player);
    return data->health == 0 && !data->tally.spectating && !bout_is_in(fray, STAGE_INTERMISSION) &&
           fray_tick(fray) - data->player.death_tick >= seconds * TICK_RATE;
}

bool player_may_return(fray_context *fray, const fray_entity *player) {
    return has_been_dead_for(fray, player, SHORTEST_DEATH);
}

void player_move(fray_context *fray, void *state, fray_entity *player,
                 const fray_command *command) {
    (void)state;
    const fray_value *action = command->action.items;
    struct player *life = &data_of(player)->player;
    life->has_goal = action[ACTION_GOAL].kind != FRAY_ABSENT;
    life->goal = life->has_goal ? vector_of(action[ACTION_GOAL]) : (fray_vector){0};
    if (player_is_alive(player)) {
        hands_obey(fray, player, command);
    } else if ((action[ACTION_FIRE].boolean || action[ACTION_JUMP].boolean) &&
               player_may_return(fray, player)) {
        player_respawn(fray, player);
    }
}

// One who creeps is not heard.
static void make_noise(fray_context *fray, const fray_entity *player) {
    if (player->jumped) {
        noises_make(fray, NOISE_JUMP, player->origin, player);
    } else if ((fray_tick(fray) + (uint32_t)player->seat) % STRIDE_TICKS == 0 &&
               player->ground.generation && fray_length(player->velocity) > QUIET_SPEED) {
        noises_make(fray, NOISE_STEP, player->origin, player);
    }
}

// A script may write `spectating` and `health`. Giving a corpse health does not revive it.
static void obey_fields(fray_context *fray, fray_entity *player) {
    struct data *data = data_of(player);
    if (player->movetype == FRAY_MOVE_TYPE_SPECTATE || bout_is_in(fray, STAGE_INTERMISSION)) {
        return;
    }
    if (data->tally.spectating) {
        onlookers_withdraw(fray, player);
    } else if (is_corpse(player)) {
        data->health = 0;
    } else if (data->health == 0) {
        damage_kill(fray, (struct hit){player, .cause = CAUSE_UNKNOWN});
    }
}

void player_end_turn(fray_context *fray, void *state, fray_entity *player,
                     const fray_input *input) {
    (void)state;
    (void)input;
    obey_fields(fray, player);
    report_follow(fray, player);
    if (player_is_alive(player)) {
        make_noise(fray, player);
        kit_wear(fray, player);
        pose_update(fray, player);
        waypoint_update(fray, player);
        hazards_strike(fray, player);
    } else if (has_been_dead_for(fray, player, LONGEST_DEATH)) {
        player_respawn(fray, player);
    }
}
