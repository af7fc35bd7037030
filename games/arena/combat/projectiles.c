#include "combat/projectiles.h"

#include <math.h>

#include "arena.h"
#include "combat/damage.h"
#include "combat/shots.h"
#include "scripts/hooks.h"
#include "view/effects.h"

static const double MUZZLE_REACH = 14;
static const double BLAST_LIFT = 24;  // A blast throws upward, as if it came from so much lower.
static const double SKID_SHARE = 0.7; // Of a grenade's speed, that is left after a bounce.

static fray_entity *player_behind(fray_context *fray, const fray_entity *projectile) {
    fray_entity *owner = entity_of(fray, projectile->owner);
    return owner && owner->seat ? owner : NULL;
}

static fray_entity *send_off(fray_context *fray, fray_entity *projectile, const fray_entity *owner,
                             const struct gun *gun, fray_vector direction) {
    projectile->velocity = raised(fray_times(direction, gun->speed), gun->lift);
    projectile->owner = handle_of(owner);
    projectile->next_think = fray_time(fray) + gun->fuse;
    data_of(projectile)->kit.weapon = (int32_t)gun->weapon;
    if (fray_entity_spawn(fray, projectile)) {
        fray_call_hook(
            fray, HOOK_LAUNCH,
            &(struct launching){projectile, player_behind(fray, projectile), gun->weapon});
    }
    return unless_gone(fray, projectile);
}

void projectile_fire(fray_context *fray, fray_entity *player, const struct gun *gun) {
    fray_vector direction = shot_direction(fray, player, gun);
    fray_vector eye = player_eye(player);
    fray_entity *projectile = fray_entity_create(fray, gun->projectile);
    fray_probe to_muzzle = {eye,
                            fray_along(eye, direction, MUZZLE_REACH),
                            {projectile->mins, projectile->maxs},
                            .ignore = player};
    projectile->origin = cast(fray, to_muzzle).end_position;
    projectile->angles = player->angles;
    send_off(fray, projectile, player, gun, direction);
}

fray_entity *projectile_launch(fray_context *fray, fray_entity *owner, const struct gun *gun,
                               fray_vector origin, fray_vector direction) {
    fray_entity *projectile = fray_entity_create(fray, gun->projectile);
    projectile->origin = origin;
    projectile->angles = angles_along(direction);
    return send_off(fray, projectile, owner, gun, direction);
}

// One that a script has simply spawned goes off as its class's weapon does, or else as a rocket.
void projectile_spawn(fray_context *fray, void *state, fray_entity *projectile) {
    (void)state;
    if (data_of(projectile)->kit.weapon) {
        return;
    }
    struct gun own = gun_of(fray, WEAPON_ROCKETS);
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        struct gun gun = gun_of(fray, weapon);
        own = class_extends(fray, projectile->class_name, gun.projectile) ? gun : own;
    }
    data_of(projectile)->kit.weapon = (int32_t)own.weapon;
    if (projectile->next_think == FRAY_NEVER) {
        projectile->next_think = fray_time(fray) + own.fuse;
    }
}

void projectiles_remove(fray_context *fray, const fray_entity *player) {
    fray_found found = fray_find(
        fray, &(fray_search){"projectile", player ? "owner" : NULL, .entity = handle_of(player)});
    for (uint32_t i = 0; i < found.count; i++) {
        discard(fray, found.entities[i]);
    }
}

static double distance_to_box(fray_vector point, const fray_entity *entity) {
    fray_vector from = fray_subtract(point, entity->origin);
    fray_vector nearest = {fmin(fmax(from.x, entity->mins.x), entity->maxs.x),
                           fmin(fmax(from.y, entity->mins.y), entity->maxs.y),
                           fmin(fmax(from.z, entity->mins.z), entity->maxs.z)};
    return distance_between(from, nearest);
}

// Walls shelter what a blast has no line to: neither its middle, its top, nor an edge at its waist.
static bool is_exposed(fray_context *fray, fray_vector blast, const fray_entity *entity) {
    static const fray_vector SPOTS[] = {{0, 0, 0},    {0, 0, 20},   {15, 15, 0},
                                        {15, -15, 0}, {-15, 15, 0}, {-15, -15, 0}};
    for (size_t i = 0; i < sizeof SPOTS / sizeof *SPOTS; i++) {
        fray_trace trace = cast(fray, (fray_probe){blast, fray_add(middle_of(entity), SPOTS[i]),
                                                   .mask = FRAY_CONTENTS_SOLID});
        if (trace.fraction == 1 || trace.entity == entity) {
            return true;
        }
    }
    return false;
}

// It fades with the distance to each box. What was struck has had the whole damage already.
static void splash(fray_context *fray, fray_entity *projectile, const struct gun *gun,
                   const fray_entity *struck) {
    fray_vector blast = projectile->origin;
    fray_found near =
        fray_find(fray, &(fray_search){.point = &blast, .radius = gun->splash_radius});
    for (uint32_t i = 0; i < near.count; i++) {
        fray_entity *target = near.entities[i];
        if (target != struck && damage_can_reach(target) && is_exposed(fray, blast, target)) {
            fray_vector away = fray_unit(raised(fray_subtract(target->origin, blast), BLAST_LIFT));
            struct hit hit =
                hit_by_gun(gun, entity_of(fray, projectile->owner), target, blast, away);
            hit.inflictor = projectile;
            hit.damage =
                gun->splash_damage * (1 - distance_to_box(blast, target) / gun->splash_radius);
            damage_deal(fray, hit);
        }
    }
}

// Without a trace, its fuse has run out.
static void explode(fray_context *fray, fray_entity *projectile, fray_entity *other,
                    const fray_trace *trace) {
    struct impact impact = {projectile,
                            player_behind(fray, projectile),
                            other,
                            projectile->origin,
                            trace ? trace->normal : (fray_vector){0, 0, 1},
                            gun_of(fray, (enum weapon)data_of(projectile)->kit.weapon)};
    if (!fray_call_hook(fray, HOOK_IMPACT, &impact) || is_gone(fray, projectile)) {
        return;
    }
    if (trace) {
        struct hit hit = hit_by_gun(&impact.gun, entity_of(fray, projectile->owner), other,
                                    projectile->origin, fray_unit(trace->velocity));
        hit.inflictor = projectile;
        damage_deal(fray, hit);
    }
    if (impact.gun.splash_radius > 0) {
        splash(fray, projectile, &impact.gun, other);
    }
    noises_make(fray, NOISE_BLAST, projectile->origin, entity_of(fray, projectile->owner));
    effect_blast(fray, projectile, &impact.gun, impact.normal);
    discard(fray, projectile);
}

void projectile_expire(fray_context *fray, void *state, fray_entity *projectile) {
    (void)state;
    explode(fray, projectile, NULL, NULL);
}

void projectile_touch(fray_context *fray, void *state, fray_entity *projectile, fray_entity *other,
                      const fray_trace *trace) {
    (void)state;
    if (!trace) { // A mod has made it a trigger.
        return;
    }
    if (trace->contents & FRAY_CONTENTS_SKY) {
        discard(fray, projectile);
    } else if (projectile->movetype == FRAY_MOVE_TYPE_BOUNCE && !damage_can_reach(other)) {
        projectile->velocity = fray_times(projectile->velocity, SKID_SHARE);
        effect_bounce(fray, projectile, trace);
    } else {
        explode(fray, projectile, other, trace);
    }
}
