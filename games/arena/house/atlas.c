#include "house/atlas.h"

#include <math.h>

#include "house/house.h"
#include "messages.h"

static const float NEVER = 1e9F;
static const double GRASP = 34, GRASP_HEIGHT = 44; // From a player's origin to an item's.
static const double SAME_SPOT = 4, SAME_FLOOR = 128;
static const double GOOD_VIEW = 400;
static const double FIRST_WEAPON = 150, LATER_WEAPON = 35, FULL_AMMO = 60, POWER = 200;

static const struct supply *supply_at(const struct atlas *atlas, const struct spot *spot) {
    return &atlas->wares[spot->ware % ATLAS_WARES].supply;
}

// Classes beyond its room are all taken for the last.
static uint8_t ware_of(struct bot *bot, const char *class_name) {
    struct atlas *atlas = &bot->memory->atlas;
    uint32_t hash = 0;
    for (const char *letter = class_name; *letter; letter++) {
        hash = hash * 131 + (uint8_t)*letter;
    }
    uint8_t place = 0;
    while (place < atlas->ware_count && place < ATLAS_WARES - 1 &&
           atlas->wares[place].name_hash != hash) {
        place++;
    }
    if (place == atlas->ware_count) {
        struct ware *ware = &atlas->wares[atlas->ware_count++];
        ware->name_hash = hash;
        ware->supply = supply_of(fray_actor_get(bot->fray, class_name).traits);
        ware->supply.title = ware->supply.sound = NULL;
    }
    return place;
}

static void mark(struct spot *spot, fray_vector origin, uint8_t ware, double back) {
    spot->x = (float)origin.x;
    spot->y = (float)origin.y;
    spot->z = (float)origin.z;
    spot->ware = ware;
    spot->back = (float)back;
}

void atlas_learn(struct bot *bot, double start) {
    struct atlas *atlas = &bot->memory->atlas;
    const fray_level *level = fray_current_level(bot->fray);
    const char *const *classes = fray_actor_names(bot->fray, "item");
    fray_vector sum = {0};
    while (atlas->spot_count < ATLAS_FINDS) {
        atlas->spots[atlas->spot_count++].back = NEVER;
    }
    for (uint32_t i = 0; i < level->object_count && atlas->spot_count < ATLAS_SPOTS; i++) {
        const char *const *name = classes;
        while (*name && strcmp(*name, level->objects[i].class_name) != 0) {
            name++;
        }
        if (*name && map_takes_part(bot->fray, &level->objects[i])) {
            struct placing placing = item_foresee(bot->fray, &level->objects[i]);
            uint8_t ware = ware_of(bot, placing.class_name);
            mark(&atlas->spots[atlas->spot_count++], placing.origin, ware,
                 start + atlas->wares[ware].supply.wait);
            sum = fray_add(sum, placing.origin);
        }
    }
    atlas->middle = fray_times(sum, 1 / fmax(atlas->spot_count - ATLAS_FINDS, 1));
}

static bool is_at(const struct spot *spot, fray_vector place, double width, double height) {
    return fabs(spot->x - place.x) < width && fabs(spot->y - place.y) < width &&
           fabs(spot->z - place.z) < height;
}

static void note(struct bot *bot, const fray_value *item) {
    struct atlas *atlas = &bot->memory->atlas;
    fray_vector origin = vector_of(item[PICKUP_ORIGIN]);
    for (uint32_t i = 0; i < atlas_size(atlas); i++) {
        struct spot *spot = &atlas->spots[i];
        if (is_at(spot, origin, SAME_SPOT, SAME_FLOOR)) {
            spot->z = (float)origin.z;
            spot->back = spot->misses ? spot->back : (float)bot->now;
            return;
        }
    }
    if (item[PICKUP_USEFUL].boolean) {
        struct spot *find = &atlas->spots[atlas->find_count++ % ATLAS_FINDS];
        mark(find, origin, ware_of(bot, item[PICKUP_NAME].text), bot->now);
        find->misses = 0;
    }
}

// It is always told of landmarks. If all have gone, it trusts only its eyes from then on.
static void notice_bareness(struct bot *bot) {
    struct atlas *atlas = &bot->memory->atlas;
    if (atlas->is_bare || bot->told[STATE_LANDMARKS].count > 0 || bot->memory->played == 0) {
        return;
    }
    for (uint32_t i = 0; i < atlas->ware_count && i < ATLAS_WARES; i++) {
        atlas->is_bare = atlas->is_bare || atlas->wares[i].supply.landmark;
    }
    for (uint32_t i = 0; atlas->is_bare && i < atlas_size(atlas); i++) {
        atlas->spots[i].back = NEVER;
    }
}

void atlas_look(struct bot *bot) {
    notice_bareness(bot);
    const fray_value *items = &bot->told[STATE_ITEMS];
    for (uint32_t i = 0; i < items->count; i++) {
        note(bot, items->items[i].items);
    }
}

static void expect(struct bot *bot, struct spot *spot, double share_of_respawn) {
    const struct atlas *atlas = &bot->memory->atlas;
    double respawn = supply_at(atlas, spot)->respawn;
    bool returns = respawn > 0 && spot - atlas->spots >= ATLAS_FINDS;
    spot->back = returns ? (float)(bot->now + respawn * share_of_respawn) : NEVER;
}

void atlas_take(struct bot *bot, fray_vector place) {
    struct atlas *atlas = &bot->memory->atlas;
    bool is_own = fray_same(place, bot->origin);
    for (uint32_t i = 0; i < atlas_size(atlas); i++) {
        struct spot *spot = &atlas->spots[i];
        if (is_at(spot, place, is_own ? GRASP : GRASP + 8, GRASP_HEIGHT) &&
            (!is_own || spot->back <= bot->now)) {
            expect(bot, spot, 1);
            spot->misses = 0;
            spot->visited = true;
        }
    }
}

bool atlas_sees_empty(struct bot *bot, struct spot *spot) {
    fray_vector way = fray_subtract(spot_origin(spot), bot->eye);
    const fray_value *items = &bot->told[STATE_ITEMS];
    for (uint32_t i = 0; i < items->count; i++) {
        if (is_at(spot, vector_of(items->items[i].items[PICKUP_ORIGIN]), SAME_SPOT, SAME_FLOOR)) {
            return false;
        }
    }
    bool is_empty =
        fray_length(way) < GOOD_VIEW &&
        fray_dot(way, fray_axes_of((fray_vector){bot->pitch, bot->yaw, 0}).forward) > 0 &&
        can_see(bot->fray, bot->eye, spot_origin(spot));
    if (is_empty) {
        expect(bot, spot, 0.6);
    }
    return is_empty;
}

void atlas_give_up(struct bot *bot, struct spot *spot) {
    spot->misses = spot->misses < UINT8_MAX ? spot->misses + 1 : UINT8_MAX;
    spot->back = (float)(bot->now + 20.0 * spot->misses * spot->misses);
}

static double gain(int amount, int more, int limit) {
    return clamped((double)limit - amount, 0, more);
}

static double worth_of(const struct bot *bot, const struct supply *supply, double strength) {
    double urgency = 0.7 + fmax(FULL_HEALTH - bot->health, 0) / 30;
    double worth = gain(bot->health, supply->health, supply->health_limit) * urgency +
                   gain(bot->kit.armor, supply->armor, supply->armor_limit) * 0.8 +
                   (supply->power > 0 ? POWER : 0);
    if (supply->weapons & ~(uint32_t)bot->kit.weapons) {
        worth += FIRST_WEAPON + (LATER_WEAPON - FIRST_WEAPON) * strength;
    }
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        int limit = bot->memory->armory.guns[weapon].ammo_limit;
        int ammo = bot->kit.ammo[weapon];
        if (supply->ammo[weapon] > 0 && ammo < limit) {
            double lack = 1 - (double)ammo / limit;
            double need = (uint32_t)bot->kit.weapons & weapon_bit(weapon) ? lack * lack : 0.1;
            worth += FULL_AMMO * need * gain(ammo, supply->ammo[weapon], limit) / limit *
                     (ammo == 0 && need == 1 ? 4 : 1);
        }
    }
    return worth;
}

void atlas_appraise(const struct bot *bot, double worths[ATLAS_WARES]) {
    const struct atlas *atlas = &bot->memory->atlas;
    double strength = armory_strength(bot);
    for (uint32_t i = 0; i < ATLAS_WARES; i++) {
        worths[i] = i < atlas->ware_count ? worth_of(bot, &atlas->wares[i].supply, strength) : 0;
    }
}
