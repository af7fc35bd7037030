#include "combat/items.h"

#include <stdlib.h>
#include <string.h>

#include "arena.h"
#include "scripts/hooks.h"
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
static const double THROWER_SECONDS = 1;

static struct shelf *shelf_of(fray_context *fray, const fray_entity *entity) {
    uint32_t place = data_of(entity)->item.shelf - 1;
    struct shelf *shelf = place < STOCK_ROOM ? &state_of(fray)->stock.shelves[place] : NULL;
    return shelf && memcmp(&shelf->item, &entity->handle, sizeof shelf->item) == 0 ? shelf : NULL;
}

static void note_place(struct shelf *shelf, const fray_entity *item) {
    if (shelf) {
        shelf->x = (float)item->origin.x;
        shelf->y = (float)item->origin.y;
        shelf->z = (float)item->origin.z;
    }
}

static void shelve(fray_context *fray, fray_entity *item, bool landmark) {
    struct stock *stock = &state_of(fray)->stock;
    uint32_t place = 0;
    while (place < STOCK_ROOM && stock->shelves[place].item.generation) {
        place++;
    }
    if (place < STOCK_ROOM) {
        struct shelf *shelf = &stock->shelves[place];
        note_place(shelf, item);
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
    uint8_t own = data_of(item)->item.own_solid;
    fray_solid solid = own > 0 && own <= FRAY_SOLID_MESH + 1 ? own - 1 : FRAY_SOLID_TRIGGER;
    item->visible = present;
    item->solid = present ? solid : FRAY_SOLID_NOT;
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
    item->next_think = fray_time(fray);
    if (!fray_entity_object(fray, item)) {
        return;
    }
    item->origin = centered(fray, fray_entity_traits(fray, item), item->origin);
    const char *variant_name = variant_of(fray, item->class_name, data_of(item)->keys.spawnflags);
    if (variant_name) {
        fray_entity *variant = fray_entity_create(fray, variant_name);
        variant->origin = item->origin;
        variant->name = item->name;
        variant->overrides = item->overrides;
        data_of(variant)->keys = data_of(item)->keys;
        fray_entity_spawn(fray, variant);
        discard(fray, item);
    }
}

// Moves an item's origin down to the floor, and returns what that is part of, or NULL.
static const fray_entity *drop_to_floor(fray_context *fray, fray_vector *origin, int32_t flags) {
    static const fray_box FOOT = {{-6, -6, 0}, {6, 6, 0}};
    if (map_dialect(fray) != DIALECT_QUAKE && flags & QUAKE_3_SUSPENDED) {
        return NULL;
    }
    fray_vector start = raised(*origin, 4);
    fray_trace drop = cast(fray, (fray_probe){start, raised(start, -FURTHEST_DROP), FOOT,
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

// It keeps the `solid` that a script or a mod has given it. A dead player's weapon has none yet.
static void take_stock_of(fray_context *fray, fray_entity *item, bool landmark) {
    struct item *own = &data_of(item)->item;
    bool is_usual = item->solid == FRAY_SOLID_TRIGGER ||
                    (item->solid == FRAY_SOLID_NOT && own->dropped && !own->thrower);
    own->own_solid = is_usual ? 0 : (uint8_t)(item->solid + 1);
    own->settled = true;
    shelve(fray, item, landmark);
}

void item_display(fray_context *fray, fray_entity *item) {
    take_stock_of(fray, item, false);
    set_present(fray, item, true);
}

// One that a script has given a movetype finds its own way down, or stays up.
static void settle(fray_context *fray, fray_entity *item) {
    struct data *data = data_of(item);
    struct supply supply = supply_of(fray_entity_traits(fray, item));
    const fray_entity *floor = item->movetype == FRAY_MOVE_TYPE_NONE
                                   ? drop_to_floor(fray, &item->origin, data->keys.spawnflags)
                                   : NULL;
    if (floor && floor->movetype == FRAY_MOVE_TYPE_PUSH) { // It rides a lift or a train.
        item->movetype = FRAY_MOVE_TYPE_TOSS;
    }
    if (data->item.dropped) {
        item_display(fray, item);
        item->next_think = fray_time(fray) + DROPPED_SECONDS;
        return;
    }
    bool waits = supply.wait > 0 && state_of(fray)->bout.played == 0; // A latecomer does not.
    take_stock_of(fray, item, supply.landmark);
    set_present(fray, item, !waits);
    bool is_timed = waits && bout_is_in(fray, STAGE_PLAY);
    item->next_think = is_timed ? fray_time(fray) + supply.wait : FRAY_NEVER;
}

void items_begin_play(fray_context *fray) {
    fray_found items = fray_find(fray, &(fray_search){.class_name = "item"});
    for (uint32_t i = 0; i < items.count; i++) {
        fray_entity *item = items.entities[i];
        double wait = supply_of(fray_entity_traits(fray, item)).wait;
        if (wait > 0 && data_of(item)->item.settled && !item->visible) {
            item->next_think = fray_time(fray) + wait;
        }
    }
}

void item_think(fray_context *fray, void *state, fray_entity *item) {
    (void)state;
    if (!data_of(item)->item.settled) {
        settle(fray, item);
    } else if (data_of(item)->item.dropped) {
        fray_entity_remove(fray, item);
    } else if (!item->visible) {
        set_present(fray, item, true);
        effect_item_return(fray, item);
    }
}

void item_give(fray_context *fray, const fray_entity *item, fray_entity *player) {
    struct supply supply = supply_of(fray_entity_traits(fray, item));
    struct activation activation = {player, item->class_name, supply.power};
    if (supply.power > 0) {
        supply.power = fray_call_hook(fray, HOOK_ACTIVATE, &activation) ? activation.seconds : 0;
    }
    if (player_has_body(fray, player)) {
        kit_take(fray, player, &supply);
        noises_make(fray, NOISE_PICKUP, player->origin, player);
        effect_pickup(fray, player, &supply);
    }
}

static bool can_take(fray_context *fray, const fray_entity *item, const fray_entity *player) {
    const struct item *own = &data_of(item)->item;
    return player_is_alive(player) && item->visible && bout_is_in(fray, STAGE_PLAY) &&
           (own->thrower != (uint32_t)player->seat ||
            fray_tick(fray) - own->thrown_tick >= THROWER_SECONDS * TICK_RATE);
}

static void take(fray_context *fray, fray_entity *item, fray_entity *player, double respawn) {
    bool dropped = data_of(item)->item.dropped;
    data_of(item)->item.taken = true;
    set_present(fray, item, false);
    item->next_think = respawn > 0 && !dropped ? fray_time(fray) + respawn : FRAY_NEVER;
    item_give(fray, item, player);
    map_fire_targets(fray, item, player);
    if (!is_gone(fray, item)) {
        fray_call_hook(fray, HOOK_PICKED_UP, &(struct handover){item, player});
    }
    if (dropped) {
        discard(fray, item);
    }
}

// With a trace, one that was thrown has landed, or one that a script has made solid is run into.
void item_touch(fray_context *fray, void *state, fray_entity *item, fray_entity *other,
                const fray_trace *trace) {
    (void)state;
    if (trace && data_of(item)->item.thrower) {
        note_place(shelf_of(fray, item), item);
    }
    if (!can_take(fray, item, other)) {
        return;
    }
    struct supply supply = supply_of(fray_entity_traits(fray, item));
    if ((kit_wants(fray, other, &supply) || supply_is_empty(&supply)) &&
        fray_call_hook(fray, HOOK_PICKUP, &(struct handover){item, other}) &&
        !is_gone(fray, item) && can_take(fray, item, other)) {
        take(fray, item, other, supply.respawn);
    }
}
