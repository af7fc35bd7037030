// Items that come from a player. Each can be taken once, and expires.
#include "arena.h"
#include "scripts/hooks.h"

// It fits wherever its thrower does.
static const fray_box THROWN_BOX = {{-15, -15, -18}, {15, 15, 4}};
static const double THROW_SPEED = 280, THROW_LIFT = 200;

static fray_entity *make_drop(fray_context *fray, const fray_entity *player,
                              const char *class_name) {
    fray_entity *item = fray_entity_create(fray, class_name);
    item->origin = player->origin;
    data_of(item)->item.dropped = true;
    return item;
}

static void announce(fray_context *fray, fray_entity *item, fray_entity *player) {
    if (!fray_call_hook(fray, HOOK_DROP, &(struct handover){item, player})) {
        discard(fray, item);
    }
}

void item_drop_weapon(fray_context *fray, fray_entity *player) {
    const struct kit *kit = &data_of(player)->kit;
    struct gun gun = gun_of(fray, (enum weapon)kit->weapon);
    if (gun.pickup[0] && kit_can_fire(kit, &gun) && bout_is_in(fray, STAGE_PLAY)) {
        fray_entity *item = make_drop(fray, player, gun.pickup);
        item->solid = FRAY_SOLID_NOT;
        if (fray_entity_spawn(fray, item)) {
            announce(fray, item, player);
        }
    }
}

// The dead only let go of it.
fray_entity *item_throw(fray_context *fray, fray_entity *player, const char *class_name,
                        double seconds) {
    fray_entity *item = make_drop(fray, player, class_name);
    fray_vector ahead = fray_axes_of((fray_vector){0, player->angles.y, 0}).forward;
    item->velocity =
        raised(fray_times(ahead, player_is_alive(player) ? THROW_SPEED : 0), THROW_LIFT);
    item->movetype = FRAY_MOVE_TYPE_TOSS;
    item->mins = THROWN_BOX.mins;
    item->maxs = THROWN_BOX.maxs;
    data_of(item)->item.thrower = (uint32_t)player->seat;
    data_of(item)->item.thrown_tick = fray_tick(fray);
    if (fray_entity_spawn(fray, item)) {
        item_display(fray, item);
        item->next_think = seconds > 0 ? fray_time(fray) + seconds : FRAY_NEVER;
        announce(fray, item, player);
    }
    return unless_gone(fray, item);
}
