// Those who only watch: spectators, and everybody in an intermission.
#include "arena.h"
#include "view/effects.h"

// Nobody escapes a fight by watching it: one who was hurt so lately dies first.
static const double FLIGHT_SECONDS = 5;

// Quake III aims the view at a target, where Quake gives angles.
static fray_vector angles_of_view(fray_context *fray, const fray_entity *point) {
    const fray_level_object *object = fray_entity_object(fray, point);
    const fray_property *key = object ? fray_find_property(object->properties, "target") : NULL;
    const fray_level_object *target =
        key && *key->text ? fray_level_find_object(fray_current_level(fray), key->text) : NULL;
    if (!target) {
        return (fray_vector){point->angles.x, point->angles.y, 0};
    }
    return angles_along(fray_subtract(target->origin, point->origin));
}

// Without a point for the purpose, it is what a player would see on spawning.
void onlookers_choose_view(fray_context *fray) {
    struct bout *bout = &state_of(fray)->bout;
    fray_found points = fray_find(fray, &(fray_search){.class_name = "info_intermission"});
    double height = points.count > 0 ? 0 : STANDING_EYE;
    points = points.count > 0 ? points : spawns_find(fray);
    const fray_entity *point = points.count > 0
                                   ? points.entities[fray_random_below(fray, points.count)]
                                   : fray_player(fray, 1);
    bout->view_origin = raised(point->origin, height);
    bout->view_angles = angles_of_view(fray, point);
}

static void disembody(fray_entity *player, fray_move_type movetype) {
    player->movetype = movetype;
    player->solid = FRAY_SOLID_NOT;
    player->velocity = (fray_vector){0};
    player->light = 0;
    data_of(player)->player.firing = false;
}

// It stays visible, without a look, as a camera needs an item to follow.
void onlookers_freeze(fray_context *fray, fray_entity *player) {
    const struct bout *bout = &state_of(fray)->bout;
    disembody(player, FRAY_MOVE_TYPE_NONE);
    player->visible = true;
    player->model = NULL;
    player->origin = bout->view_origin;
    player->angles = bout->view_angles;
    player->eye = 0;
    player->warps++;
}

static void take_flight(fray_entity *player) {
    disembody(player, FRAY_MOVE_TYPE_SPECTATE);
    player->visible = false;
    data_of(player)->health = 0;
    data_of(player)->kit.power = 0;
}

void onlookers_admit(fray_context *fray, fray_entity *player) {
    player_spawn(fray, player);
    take_flight(player);
}

// It comes back no sooner than the dead do, and as it left, but for its power-up.
void onlookers_withdraw(fray_context *fray, fray_entity *player) {
    struct data *data = data_of(player);
    if (player_has_body(fray, player)) {
        data->player.death_tick = fray_tick(fray);
    } else {
        data->health = 0;
    }
    data->kit.power = 0;
    bout_keep_outfit(fray, player);
    take_flight(player);
}

static void spectate(fray_context *fray, fray_entity *player) {
    uint32_t hurt_until = data_of(player)->player.hurt_until;
    if (hurt_until > 0 && fray_tick(fray) - hurt_until < FLIGHT_SECONDS * TICK_RATE) {
        player_kill(fray, state_of(fray), player);
    }
    if (player->movetype != FRAY_MOVE_TYPE_SPECTATE) { // Or it was about to join, and has not.
        onlookers_withdraw(fray, player);
    }
    effect_message(fray, player->seat, "You are watching. Type join in the console to play.");
}

void onlookers_command(fray_context *fray, void *state, int seat, const char *name,
                       const char *argument) {
    (void)state;
    (void)argument;
    fray_entity *player = fray_player(fray, seat);
    struct tally *tally = &data_of(player)->tally;
    bool was_spectating = tally->spectating;
    tally->spectating = strcmp(name, "spectate") == 0;
    if (tally->spectating == was_spectating || bout_is_in(fray, STAGE_INTERMISSION)) {
        return;
    }
    if (tally->spectating) {
        spectate(fray, player);
    } else if (!bout_is_in(fray, STAGE_PLAY) || player_may_return(fray, player)) {
        player_respawn(fray, player);
    } else {
        effect_message(fray, seat, "You will be back in a moment.");
    }
}
