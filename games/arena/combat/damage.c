#include "combat/damage.h"

#include <math.h>

#include "arena.h"
#include "scripts/hooks.h"
#include "view/effects.h"

static const double MAX_KNOCKING_DAMAGE = 200;

// What a script may make of a hit. A direction's length is 1, but for rounding.
static const double MOST_DAMAGE = 1e6, LONGEST_DIRECTION = 1.001;

const char *cause_name(enum cause cause) {
    static const char *const NAMES[CAUSE_END - CAUSE_TELEFRAG] = {
        "telefrag", "crush", "landing", "void", "lava", "slime", "drowning", "hurt", "suicide"};
    if (cause == CAUSE_UNKNOWN) {
        return "unknown";
    }
    return cause_is_weapon(cause) ? weapon_name((enum weapon)cause) : NAMES[cause - CAUSE_TELEFRAG];
}

struct hit hit_by_gun(const struct gun *gun, fray_entity *attacker, fray_entity *target,
                      fray_vector point, fray_vector direction) {
    return (struct hit){target,      attacker,       attacker, (enum cause)gun->weapon,
                        gun->damage, gun->knockback, point,    .direction = direction};
}

bool damage_can_reach(const fray_entity *entity) {
    return entity->handle.index > 0 && entity->solid != FRAY_SOLID_NOT &&
           data_of(entity)->health > 0;
}

// Nothing shields a player from the map, or from itself.
static bool is_immune(fray_context *fray, const struct hit *hit) {
    if (!hit->target->seat || !cause_is_weapon(hit->cause) || hit->attacker == hit->target) {
        return false;
    }
    return fray_tick(fray) < data_of(hit->target)->player.shielded_until ||
           !bout_lets_harm(fray, hit->attacker, hit->target);
}

// One's own blast hurts less and throws no less far, which is what a rocket jump needs.
static void multiply(fray_context *fray, struct hit *hit, double *knocking_damage) {
    bool is_shot = hit->attacker && hit->attacker->seat && cause_is_weapon(hit->cause);
    if (is_shot && data_of(hit->attacker)->kit.power > 0) {
        hit->damage *= body_of(fray, hit->attacker).power_damage;
    }
    *knocking_damage = fmin(hit->damage, MAX_KNOCKING_DAMAGE);
    if (is_shot && hit->attacker == hit->target) {
        hit->damage *= body_of(fray, hit->attacker).self_damage;
    }
}

static void knock_back(const struct hit *hit, double knocking_damage) {
    if (hit->target->movetype != FRAY_MOVE_TYPE_NONE &&
        hit->target->movetype != FRAY_MOVE_TYPE_PUSH) {
        hit->target->velocity = within_reach(
            fray_along(hit->target->velocity, hit->direction, hit->knockback * knocking_damage));
    }
}

static void absorb(fray_context *fray, struct hit *hit) {
    struct kit *kit = &data_of(hit->target)->kit;
    double whole = ceil(fmin(hit->damage, DAMAGE_FATAL));
    if (hit->target->seat && hit->cause != CAUSE_DROWNING && hit->cause != CAUSE_LANDING) {
        hit->absorbed = (int)fmin(ceil(whole * body_of(fray, hit->target).armor_share), kit->armor);
        kit->armor -= hit->absorbed;
    }
    hit->taken = (int)whole - hit->absorbed;
}

bool damage_announce(fray_context *fray, int hook, struct hit *hit) {
    if (!fray_is_hooked(fray, hook)) {
        return true;
    }
    hit->attacker = unless_gone(fray, hit->attacker);
    hit->inflictor = unless_gone(fray, hit->inflictor);
    return !is_gone(fray, hit->target) && fray_call_hook(fray, hook, hit);
}

static bool can_land(fray_context *fray, const struct hit *hit) {
    return hit->damage > 0 && damage_can_reach(hit->target) && !is_gone(fray, hit->target) &&
           !is_immune(fray, hit);
}

// A player is a corpse before any script hears of it, so that none can kill it twice.
static void wound(fray_context *fray, struct hit *hit) {
    struct data *data = data_of(hit->target);
    data->health = hit->taken < data->health ? data->health - hit->taken : 0;
    bool survives = data->health > 0;
    effect_hit(fray, hit);
    if (hit->target->seat) {
        (survives ? player_suffer : player_die)(fray, hit);
    }
    damage_announce(fray, HOOK_DAMAGED, hit);
    if (!survives && hit->target->seat) {
        player_mourn(fray, hit);
    }
    damage_announce(fray, survives ? HOOK_PAIN : HOOK_DIE, hit);
    if (!survives && !hit->target->seat && data->health == 0) {
        map_break(fray, hit);
    }
}

int damage_deal(fray_context *fray, struct hit hit) {
    if (!can_land(fray, &hit) || !damage_announce(fray, HOOK_DAMAGE, &hit) ||
        !can_land(fray, &hit)) {
        return 0;
    }
    hit.damage = fmin(hit.damage, MOST_DAMAGE);
    hit.direction =
        fray_length(hit.direction) > LONGEST_DIRECTION ? fray_unit(hit.direction) : hit.direction;
    double knocking_damage;
    multiply(fray, &hit, &knocking_damage);
    knock_back(&hit, knocking_damage);
    absorb(fray, &hit);
    wound(fray, &hit);
    return hit.taken;
}

void damage_kill(fray_context *fray, struct hit hit) {
    hit.damage = hit.taken = data_of(hit.target)->health;
    hit.point = hit.target->origin;
    wound(fray, &hit);
}
