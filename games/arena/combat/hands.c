#include "combat/hands.h"

#include "arena.h"
#include "combat/projectiles.h"
#include "combat/shots.h"
#include "messages.h"
#include "scripts/hooks.h"
#include "view/effects.h"

static const double DRAWING_SECONDS = 0.2;

void hands_draw(fray_context *fray, fray_entity *player, const struct gun *gun) {
    struct data *data = data_of(player);
    if (data->kit.weapon != (int32_t)gun->weapon && kit_can_fire(&data->kit, gun)) {
        uint32_t drawn = tick_after(fray, DRAWING_SECONDS);
        data->kit.weapon = (int32_t)gun->weapon;
        data->player.ready_tick = drawn > data->player.ready_tick ? drawn : data->player.ready_tick;
    }
}

static void draw(fray_context *fray, fray_entity *player, enum weapon weapon) {
    if (weapon && (int32_t)weapon != data_of(player)->kit.weapon) {
        struct gun gun = gun_of(fray, weapon);
        hands_draw(fray, player, &gun);
    }
}

// Scripts may change the gun for this one shot.
static bool may_fire(fray_context *fray, struct firing *firing) {
    bool allowed = fray_call_hook(fray, HOOK_FIRE, firing);
    data_of(firing->player)->player.ready_tick = tick_after(fray, firing->gun.delay);
    return allowed && player_is_alive(firing->player);
}

static void fire(fray_context *fray, fray_entity *player, const struct gun *gun,
                 uint32_t seen_tick) {
    struct data *data = data_of(player);
    data->kit.ammo[gun->weapon] -= gun->ammo_limit > 0 && data->kit.ammo[gun->weapon] > 0;
    data->player.shielded_until = 0;
    noises_make(fray, NOISE_SHOT, player->origin, player);
    effect_shot(fray, player, gun);
    if (gun->projectile[0]) {
        projectile_fire(fray, player, gun);
    } else {
        shot_fire(fray, player, gun, seen_tick);
    }
}

void hands_obey(fray_context *fray, fray_entity *player, const fray_command *command) {
    struct data *data = data_of(player);
    draw(fray, player, (enum weapon)command->action.items[ACTION_WEAPON].integer);
    data->player.firing = command->action.items[ACTION_FIRE].boolean;
    if (!data->player.firing || fray_tick(fray) < data->player.ready_tick) {
        return;
    }
    struct firing firing = {player, gun_of(fray, (enum weapon)data->kit.weapon)};
    if (kit_can_fire(&data->kit, &firing.gun) && may_fire(fray, &firing)) {
        fire(fray, player, &firing.gun, command->seen_tick);
    }
    if (!kit_can_fire(&data->kit, &firing.gun)) {
        draw(fray, player, kit_best_weapon(fray, &data->kit));
    }
}
