#include "senses/sights.h"

#include "arena.h"
#include "messages.h"

enum {
    MAX_PLAYERS = 8,
    MAX_PROJECTILES = 8,
    MAX_ITEMS = 12, // Of the nearest so many in front, those in plain sight are told of.
    MAX_LANDMARKS = 12,
};

static const double ITEM_RANGE = 1024, PROJECTILE_RANGE = 1024;

// As `ItemKind` in messages.c.
enum item_kind {
    ITEM_HEALTH,
    ITEM_ARMOR,
    ITEM_AMMO,
    ITEM_WEAPON,
    ITEM_POWER,
};

// The nearest of what it is offered, in order.
struct shortlist {
    const fray_entity *viewer;
    fray_vector eye, forward; // With no `forward`, it takes what is behind too.
    double range_squared;
    uint32_t room, count;
    struct candidate {
        double distance_squared;
        fray_handle handle;
    } * candidates;
};

typedef fray_value describer(fray_context *fray, const fray_entity *viewer,
                             const fray_entity *entity);

static struct shortlist shortlist_open(fray_context *fray, const fray_entity *viewer, uint32_t room,
                                       double range) {
    return (struct shortlist){viewer,
                              player_eye(viewer),
                              fray_axes_of(viewer->angles).forward,
                              range * range,
                              room,
                              .candidates = fray_scratch(fray, room * sizeof(struct candidate))};
}

static void shortlist_offer(struct shortlist *list, fray_handle handle, fray_vector place) {
    fray_vector way = fray_subtract(place, list->eye);
    double distance_squared = fray_dot(way, way);
    if (distance_squared >= list->range_squared || fray_dot(way, list->forward) < 0) {
        return;
    }
    list->count += list->count < list->room;
    uint32_t at = list->count - 1;
    for (; at > 0 && list->candidates[at - 1].distance_squared > distance_squared; at--) {
        list->candidates[at] = list->candidates[at - 1];
    }
    list->candidates[at] = (struct candidate){distance_squared, handle};
    if (list->count == list->room) {
        list->range_squared = list->candidates[list->count - 1].distance_squared;
    }
}

// A player is seen if its head is, and anything else if its origin is.
static fray_value shortlist_tell(fray_context *fray, const struct shortlist *list, uint32_t most,
                                 describer *describe) {
    bool needs_sight = !fray_same(list->forward, (fray_vector){0});
    fray_value told = fray_list(fray, list->count < most ? list->count : most);
    told.count = 0;
    for (uint32_t i = 0; i < list->count && told.count < most; i++) {
        const fray_entity *entity = entity_of(fray, list->candidates[i].handle);
        if (entity && (!needs_sight || can_see(fray, list->eye, player_eye(entity)))) {
            told.items[told.count++] = describe(fray, list->viewer, entity);
        }
    }
    return told;
}

static fray_value describe_player(fray_context *fray, const fray_entity *viewer,
                                  const fray_entity *player) {
    (void)viewer;
    fray_value told = fray_record(fray, OTHER_FIELDS);
    told.items[OTHER_SEAT] = fray_int(player->seat);
    told.items[OTHER_ORIGIN] = vector_value(fray, player->origin);
    told.items[OTHER_VELOCITY] = vector_value(fray, player->velocity);
    told.items[OTHER_WEAPON] = fray_int(data_of(player)->kit.weapon);
    told.items[OTHER_POWERED] = fray_bool(data_of(player)->kit.power > 0);
    return told;
}

fray_value sights_of_players(fray_context *fray, const fray_entity *viewer, bool allies) {
    int seat_count = fray_seat_count(fray);
    struct shortlist list = shortlist_open(fray, viewer, (uint32_t)seat_count, __builtin_inf());
    for (int seat = 1; seat <= seat_count; seat++) {
        const fray_entity *other = fray_player(fray, seat);
        if (other != viewer && player_is_alive(other) && bout_allies(viewer, other) == allies) {
            shortlist_offer(&list, other->handle, other->origin);
        }
    }
    return shortlist_tell(fray, &list, MAX_PLAYERS, describe_player);
}

static fray_value describe_projectile(fray_context *fray, const fray_entity *viewer,
                                      const fray_entity *projectile) {
    (void)viewer;
    fray_value told = fray_record(fray, MISSILE_FIELDS);
    told.items[MISSILE_WEAPON] = fray_int(data_of(projectile)->kit.weapon);
    told.items[MISSILE_ORIGIN] = vector_value(fray, projectile->origin);
    told.items[MISSILE_VELOCITY] = vector_value(fray, projectile->velocity);
    return told;
}

fray_value sights_of_projectiles(fray_context *fray, const fray_entity *viewer) {
    struct shortlist list = shortlist_open(fray, viewer, MAX_PROJECTILES, PROJECTILE_RANGE);
    fray_found found = fray_find(fray, &(fray_search){.class_name = "projectile"});
    for (uint32_t i = 0; i < found.count; i++) {
        if (found.entities[i]->owner.index != viewer->handle.index) {
            shortlist_offer(&list, found.entities[i]->handle, found.entities[i]->origin);
        }
    }
    return shortlist_tell(fray, &list, MAX_PROJECTILES, describe_projectile);
}

static enum item_kind kind_of(const struct supply *supply) {
    if (supply->power > 0) {
        return ITEM_POWER;
    }
    if (supply->weapons) {
        return ITEM_WEAPON;
    }
    if (supply->armor > 0) {
        return ITEM_ARMOR;
    }
    return supply->health > 0 ? ITEM_HEALTH : ITEM_AMMO;
}

static fray_value describe_item(fray_context *fray, const fray_entity *viewer,
                                const fray_entity *item) {
    struct supply supply = supply_of(fray_entity_traits(fray, item));
    fray_value told = fray_record(fray, PICKUP_FIELDS);
    told.items[PICKUP_NAME] = fray_string(item->class_name);
    told.items[PICKUP_KIND] = fray_enum((int32_t)kind_of(&supply));
    told.items[PICKUP_ORIGIN] = vector_value(fray, item->origin);
    told.items[PICKUP_USEFUL] = fray_bool(kit_wants(fray, viewer, &supply));
    return told;
}

static void offer_stock(fray_context *fray, struct shortlist *list, bool landmarks) {
    const struct stock *stock = &state_of(fray)->stock;
    for (uint32_t i = 0; i < stock->count && i < STOCK_ROOM; i++) {
        const struct shelf *shelf = &stock->shelves[i];
        if (landmarks ? shelf->landmark : shelf->present) {
            shortlist_offer(list, shelf->item, (fray_vector){shelf->x, shelf->y, shelf->z});
        }
    }
}

fray_value sights_of_items(fray_context *fray, const fray_entity *viewer) {
    struct shortlist list = shortlist_open(fray, viewer, MAX_ITEMS, ITEM_RANGE);
    offer_stock(fray, &list, false);
    return shortlist_tell(fray, &list, MAX_ITEMS, describe_item);
}

fray_value sights_of_landmarks(fray_context *fray, const fray_entity *viewer) {
    struct shortlist list = shortlist_open(fray, viewer, MAX_LANDMARKS, __builtin_inf());
    list.forward = (fray_vector){0};
    offer_stock(fray, &list, true);
    return shortlist_tell(fray, &list, MAX_LANDMARKS, describe_item);
}
