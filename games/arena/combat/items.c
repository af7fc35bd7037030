#include "combat/items.h"

#include <stdlib.h>
#include <string.h>

#include "arena.h"
#include "view/effects.h"

enum {
    QUAKE_3_SUSPENDED = 1,
    QUAKE_SMALL_HEALTH = 1,
    QUAKE_MEGA_HEALTH = 2,
};

static const double CORNER_TO_MIDDLE = 16;
static const double HOVER = 18;
static const double FURTHEST_DROP = 4096;
static const double DROPPED_SECONDS = 20;

static struct shelf *shelf_of(fray_context *fray, const fray_entity *entity) {
    uint32_t place = data_of(entity)->item.shelf - 1;
    struct shelf *shelf = place < STOCK_ROOM ? &state_of(fray)->stock.shelves[place] : NULL;
    return shelf && memcmp(&shelf->item, &entity->handle, sizeof shelf->item) == 0 ? shelf : NULL;
}

static void shelve(fray_context *fray, fray_entity *item, bool landmark) {
    struct stock *stock = &state_of(fray)->stock;
    uint32_t place = 0;
    while (place < STOCK_ROOM && stock->shelves[place].item.generation) {
        place++;
    }
    if (place < STOCK_ROOM) {
        struct shelf *shelf = &stock->shelves[place];
        shelf->x = (float)item->origin.x;
        shelf->y = (float)item->origin.y;
        shelf->z = (float)item->origin.z;
        shelf->landmark = landmark;
        shelf->item = item->handle;
        stock->count = place < stock->count ? stock->count : place + 1;
        data_of(item)->item.shelf = place + 1;
    }
}

void stock_forget(fray_context *fray, const fray_entity *entity) {
    struct shelf *shelf = shelf_of(fray, entity);
    if (shelf) {
        memset(shelf, 0, sizeof *shelf);
    }
}

static void set_present(fray_context *fray, fray_entity *item, bool present) {
    struct shelf *shelf = shelf_of(fray, item);
    item->visible = present;
    item->solid = present ? FRAY_SOLID_TRIGGER : FRAY_SOLID_NOT;
    if (shelf) {
        shelf->present = present;
    }
}

// Quake has one class for three sizes of health.
static const char *variant_of(fray_context *fray, const char *class_name, int32_t flags) {
    if (map_dialect(fray) != DIALECT_QUAKE || strcmp(class_name, "item_health") != 0) {
        return NULL;
    }
    if (flags & QUAKE_MEGA_HEALTH) {
        return "item_health_mega";
    }
    return flags & QUAKE_SMALL_HEALTH ? "item_health_small" : NULL;
}

static fray_vector centered(fray_context *fray, const fray_value *traits, fray_vector origin) {
    bool is_corner = map_dialect(fray) == DIALECT_QUAKE && supply_of(traits).cornered;
    return is_corner ? fray_add(origin, (fray_vector){CORNER_TO_MIDDLE, CORNER_TO_MIDDLE, 0})
                     : origin;
}

// It settles in its first tick, when all the parts that it could lie on are there.
void item_spawn(fray_context *fray, void *state, fray_entity *item) {
    (void)state;
    item->origin = centered(fray, fray_entity_traits(fray, item), item->origin);
    const char *variant_name = variant_of(fray, item->class_name, data_of(item)->keys.spawnflags);
    if (variant_name) {
        fray_entity *variant = fray_entity_create(fray, variant_name);
        variant->origin = item->origin;
        variant->name = item->name;
        variant->overrides = item->overrides;
        data_of(variant)->keys = data_of(item)->keys;
        fray_entity_spawn(fray, variant);
        fray_entity_remove(fray, item);
    } else {
        item->next_think = fray_time(fray);
    }
}

// Moves an item's origin down to the floor, and returns what that is part of, or NULL.
static const fray_entity *drop_to_floor(fray_context *fray, fray_vector *origin, int32_t flags) {
    static const fray_box FOOT = {{-6, -6, 0}, {6, 6, 0}};
    if (map_dialect(fray) != DIALECT_QUAKE && flags & QUAKE_3_SUSPENDED) {
        return NULL;
    }
    fray_vector start = raised(*origin, 4);
    fray_trace drop =
        fray_cast(fray, &(fray_probe){start, raised(start, -FURTHEST_DROP), FOOT,
                                      .mask = FRAY_CONTENTS_SOLID | FRAY_CONTENTS_CLIP});
    if (drop.fraction == 1 || drop.starts_inside) {
        return NULL;
    }
    *origin = raised(drop.end_position, HOVER);
    return drop.entity;
}

struct placing item_foresee(fray_context *fray, const fray_level_object *object) {
    const fray_property *key = fray_find_property(object->properties, "spawnflags");
    int32_t flags = key ? (int32_t)strtol(key->text, NULL, 10) : 0;
    const char *variant_name = variant_of(fray, object->class_name, flags);
    struct placing placing = {
        variant_name ? variant_name : object->class_name,
        centered(fray, fray_actor_get(fray, object->class_name).traits, object->origin)};
    drop_to_floor(fray, &placing.origin, flags);
    return placing;
}

static void settle(fray_context *fray, fray_entity *item) {
    struct data *data = data_of(item);
    struct supply supply = supply_of(fray_entity_traits(fray, item));
    const fray_entity *floor = drop_to_floor(fray, &item->origin, data->keys.spawnflags);
    if (floor && floor->movetype == FRAY_MOVE_TYPE_PUSH) { // It rides a lift or a train.
        item->movetype = FRAY_MOVE_TYPE_TOSS;
    }
    data->item.settled = true;
    shelve(fray, item, supply.landmark && !data->item.dropped);
    double wait = data->item.dropped ? DROPPED_SECONDS : supply.wait;
    set_present(fray, item, data->item.dropped || wait == 0);
    item->next_think = wait > 0 ? fray_time(fray) + wait : FRAY_NEVER;
}

void item_think(fray_context *fray, void *state, fray_entity *item) {
    (void)state;
    if (!data_of(item)->item.settled) {
        settle(fray, item);
    } else if (data_of(item)->item.dropped) {
        fray_entity_remove(fray, item);
    } else {
        set_present(fray, item, true);
        effect_item_return(fray, item);
    }
}

void item_give(fray_context *fray, const fray_entity *item, fray_entity *player) {
    struct supply supply = supply_of(fray_entity_traits(fray, item));
    kit_take(fray, player, &supply);
    noises_make(fray, NOISE_PICKUP, player->origin, player);
    effect_pickup(fray, player, item, &supply);
}

void item_touch(fray_context *fray, void *state, fray_entity *item, fray_entity *other,
                const fray_trace *trace) {
    (void)state;
    if (trace || !player_is_alive(other) || !item->visible || !bout_is_in(fray, STAGE_PLAY)) {
        return;
    }
    struct supply supply = supply_of(fray_entity_traits(fray, item));
    if (!kit_wants(fray, other, &supply)) {
        return;
    }
    item_give(fray, item, other);
    if (data_of(item)->item.dropped) {
        fray_entity_remove(fray, item);
        return;
    }
    data_of(item)->item.taken = true;
    set_present(fray, item, false);
    item->next_think = supply.respawn > 0 ? fray_time(fray) + supply.respawn : FRAY_NEVER;
    map_fire_targets(fray, item, other);
}

void item_drop_weapon(fray_context *fray, const fray_entity *player) {
    const struct kit *kit = &data_of(player)->kit;
    struct gun gun = gun_of(fray, (enum weapon)kit->weapon);
    if (gun.pickup[0] && kit_can_fire(kit, &gun) && bout_is_in(fray, STAGE_PLAY)) {
        fray_entity *item = fray_entity_create(fray, gun.pickup);
        item->origin = player->origin;
        data_of(item)->item.dropped = true;
        fray_entity_spawn(fray, item);
    }
}
