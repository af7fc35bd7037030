#include "senses/observe.h"

#include <math.h>

#include "arena.h"
#include "messages.h"
#include "senses/sights.h"

enum {
    FAN_RAYS = 8
};

static const double FAN_REACH = 512;

static fray_value weapons_of(fray_context *fray, const struct kit *kit) {
    fray_value list = fray_list(fray, WEAPON_END);
    list.count = 0;
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        if ((uint32_t)kit->weapons & weapon_bit(weapon)) {
            fray_value arm = fray_record(fray, ARM_FIELDS);
            arm.items[ARM_NUMBER] = fray_int((int32_t)weapon);
            arm.items[ARM_AMMO] = fray_int(kit->ammo[weapon]);
            list.items[list.count++] = arm;
        }
    }
    return list;
}

static void tell_of_self(fray_context *fray, const fray_entity *player, fray_value *told) {
    const struct data *data = data_of(player);
    told[STATE_ORIGIN] = vector_value(fray, player->origin);
    told[STATE_VELOCITY] = vector_value(fray, player->velocity);
    told[STATE_HEALTH] = fray_int(data->health);
    told[STATE_YAW] = fray_float(player->angles.y);
    told[STATE_PITCH] = fray_float(player->angles.x);
    told[STATE_GROUNDED] = fray_bool(player->ground.generation != 0);
    told[STATE_WATER_LEVEL] = fray_int(player->water_level);
    told[STATE_SEAT] = fray_int(player->seat);
    told[STATE_TEAM] = fray_int(player->team);
    told[STATE_FRAGS] = fray_int(data->tally.frags);
    told[STATE_ARMOR] = fray_int(data->kit.armor);
    told[STATE_POWER] = fray_float(data->kit.power);
    told[STATE_WEAPON] = fray_int(data->kit.weapon);
    told[STATE_RELOAD] = fray_float(seconds_until(fray, data->player.ready_tick));
    told[STATE_WEAPONS] = weapons_of(fray, &data->kit);
}

// Level rays from the player's origin, which is higher than a step and lower than a crouch.
static fray_value fan_of(fray_context *fray, const fray_entity *player) {
    fray_value fan = fray_list(fray, FAN_RAYS);
    fray_vector way = fray_axes_of((fray_vector){0, player->angles.y, 0}).forward;
    for (int i = 0; i < FAN_RAYS; i++) {
        fray_probe ray = {player->origin, fray_along(player->origin, way, FAN_REACH),
                          .mask = FRAY_CONTENTS_SOLID | FRAY_CONTENTS_CLIP};
        fan.items[i] = fray_float(floor(cast(fray, ray).fraction * FAN_REACH + 0.5));
        way = fray_times((fray_vector){way.x - way.y, way.x + way.y, 0}, sqrt(0.5));
    }
    return fan;
}

static void tell_of_senses(fray_context *fray, const fray_entity *player, fray_value *told) {
    const struct player *life = &data_of(player)->player;
    uint32_t interval = (uint32_t)option_of(fray, OPTION_ACT_EVERY).integer;
    uint32_t since = fray_tick(fray) > interval ? fray_tick(fray) - interval : 0;
    told[STATE_ENEMIES] = sights_of_players(fray, player, false);
    if (player->team) {
        told[STATE_ALLIES] = sights_of_players(fray, player, true);
    }
    told[STATE_PROJECTILES] = sights_of_projectiles(fray, player);
    told[STATE_ITEMS] = sights_of_items(fray, player);
    told[STATE_LANDMARKS] = sights_of_landmarks(fray, player);
    told[STATE_SOUNDS] = noises_heard(fray, player, since);
    if (life->hurt_until > since) {
        told[STATE_HURT_FROM] = vector_value(fray, life->hurt_from);
    }
    told[STATE_DISTANCES] = fan_of(fray, player);
    told[STATE_WAYPOINT] = waypoint_of(fray, player);
}

fray_value observe(fray_context *fray, const void *state, int seat) {
    (void)state;
    const fray_entity *player = fray_player(fray, seat);
    fray_value told = fray_record(fray, STATE_FIELDS);
    tell_of_self(fray, player, told.items);
    if (player_is_alive(player)) {
        tell_of_senses(fray, player, told.items);
    }
    if (!fray_same(data_of(player)->objective, (fray_vector){0})) {
        told.items[STATE_OBJECTIVE] = vector_value(fray, data_of(player)->objective);
    }
    told.items[STATE_LEVEL] = fray_string(fray_current_level(fray)->name);
    told.items[STATE_PLAYED] = fray_float((double)state_of(fray)->bout.played / TICK_RATE);
    return told;
}
