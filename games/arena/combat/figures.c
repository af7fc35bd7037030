#include "combat/figures.h"

#include <string.h>

enum {
    TRAIT_GUN,
    TRAIT_SUPPLY,
    TRAIT_BODY,
};

const char *const TRAITS[] = {
    "gun: Gun -- a weapon's figures: those of the actors melee, machine_gun and so on",
    "supply: Supply -- what an item gives, or what a player starts with",
    "body: Body -- how a player takes and deals damage",
    NULL,
};

const char *weapon_name(enum weapon weapon) {
    static const char *const NAMES[WEAPON_END] = {
        "melee",   "melee",     "machine_gun", "shotgun", "grenades",
        "rockets", "lightning", "rail",        "plasma",
    };
    return NAMES[weapon];
}

struct gun gun_of(fray_context *fray, enum weapon weapon) {
    const fray_value *field = fray_actor_get(fray, weapon_name(weapon)).traits[TRAIT_GUN].items;
    struct gun gun = {.weapon = weapon};
    gun.title = field++->text;
    gun.model = field++->text;
    gun.sound = field++->text;
    gun.pickup = field++->text;
    gun.rank = field++->integer;
    gun.delay = field++->number;
    gun.ammo_limit = field++->integer;
    gun.damage = field++->number;
    gun.knockback = field++->number;
    gun.pellets = field++->integer;
    gun.spread = field++->number;
    gun.range = field++->number;
    gun.pierces = field++->boolean;
    gun.projectile = field++->text;
    gun.speed = field++->number;
    gun.lift = field++->number;
    gun.fuse = field++->number;
    gun.splash_damage = field++->number;
    gun.splash_radius = field->number;
    return gun;
}

bool is_actor_of(fray_context *fray, const char *name, const char *ancestor) {
    const char *const *actor = fray_actor_names(fray, ancestor);
    while (*actor && strcmp(*actor, name) != 0) {
        actor++;
    }
    return *actor;
}

bool class_extends(fray_context *fray, const char *name, const char *ancestor) {
    while (name && strcmp(name, ancestor) != 0) {
        name = fray_actor_get(fray, name).parent;
    }
    return name;
}

static void check_class(fray_context *fray, enum weapon weapon, const char *figure,
                        const char *name, const char *ancestor) {
    if (name[0] && !is_actor_of(fray, name, ancestor)) {
        fray_fail(fray, "%s.gun.%s: '%.80s' is no actor that extends '%s'", weapon_name(weapon),
                  figure, name, ancestor);
    }
}

void figures_check(fray_context *fray) {
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        struct gun gun = gun_of(fray, weapon);
        check_class(fray, weapon, "pickup", gun.pickup, "item");
        check_class(fray, weapon, "projectile", gun.projectile, "projectile");
    }
}

static uint32_t weapons_among(const fray_value *numbers) {
    uint32_t weapons = 0;
    for (uint32_t i = 0; i < numbers->count; i++) {
        weapons |= weapon_bit((enum weapon)numbers->items[i].integer);
    }
    return weapons;
}

struct supply supply_of(const fray_value *traits) {
    const fray_value *field = traits[TRAIT_SUPPLY].items;
    struct supply supply = {0};
    supply.title = field++->text;
    supply.sound = field++->text;
    supply.health = field++->integer;
    supply.health_limit = field++->integer;
    supply.armor = field++->integer;
    supply.armor_limit = field++->integer;
    supply.weapons = weapons_among(field++);
    const fray_value *ammo = field++->items;
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        supply.ammo[weapon] = ammo++->integer;
    }
    supply.power = field++->number;
    supply.respawn = field++->number;
    supply.wait = field++->number;
    supply.landmark = field++->boolean;
    supply.cornered = field->boolean;
    return supply;
}

bool supply_is_empty(const struct supply *supply) {
    static const int NO_AMMO[WEAPON_END] = {0};
    return !supply->health && !supply->armor && !supply->weapons && supply->power == 0 &&
           memcmp(supply->ammo, NO_AMMO, sizeof NO_AMMO) == 0;
}

struct body body_of(fray_context *fray, const fray_entity *player) {
    const fray_value *field = fray_entity_traits(fray, player)[TRAIT_BODY].items;
    return (struct body){field[0].number, field[1].number, field[2].number, field[3].number};
}
