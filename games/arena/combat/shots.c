#include "combat/shots.h"

#include <math.h>

#include "arena.h"
#include "combat/damage.h"
#include "view/effects.h"

enum {
    MAX_PIERCED = 4,
    MAX_TARGETS = 32,
};

// All the pellets that strike one target make one hit, with one knockback and one cry.
struct volley {
    fray_entity *shooter;
    const struct gun *gun;
    uint32_t seen_tick;
    struct hit hits[MAX_TARGETS];
    int hit_count;
};

fray_vector shot_direction(fray_context *fray, const fray_entity *player, const struct gun *gun) {
    fray_axes axes = fray_axes_of(player->angles);
    if (gun->spread == 0) {
        return axes.forward;
    }
    double around = fray_random_fraction(fray) * 360 * RADIANS_IN_DEGREE;
    double aside = sqrt(fray_random_fraction(fray)) * fray_tan(gun->spread * RADIANS_IN_DEGREE);
    fray_vector way = fray_along(axes.forward, axes.left, aside * fray_cos(around));
    return fray_unit(fray_along(way, axes.up, aside * fray_sin(around)));
}

static void count_hit(struct volley *volley, const fray_trace *trace, fray_vector direction) {
    int place = 0;
    while (place < volley->hit_count && volley->hits[place].target != trace->entity) {
        place++;
    }
    if (place == MAX_TARGETS) {
        return;
    }
    if (place == volley->hit_count) {
        volley->hits[volley->hit_count++] =
            hit_by_gun(volley->gun, volley->shooter, trace->entity, trace->end_position, direction);
    } else {
        volley->hits[place].damage += volley->gun->damage;
    }
}

static fray_trace fly_pellet(fray_context *fray, struct volley *volley) {
    fray_vector direction = shot_direction(fray, volley->shooter, volley->gun);
    fray_vector eye = player_eye(volley->shooter);
    fray_probe probe = {eye, fray_along(eye, direction, volley->gun->range),
                        .ignore = volley->shooter, .rewind = true, .tick = volley->seen_tick};
    for (int struck = 1;; struck++) {
        fray_trace trace = cast(fray, probe);
        bool lands = trace.fraction < 1 && damage_can_reach(trace.entity);
        if (lands && trace.entity != volley->shooter) { // A piercing shot can meet its past self.
            count_hit(volley, &trace, direction);
        }
        if (!lands || !volley->gun->pierces || !trace.entity->seat || struck == MAX_PIERCED) {
            return trace;
        }
        probe.start = trace.end_position;
        probe.ignore = trace.entity;
    }
}

void shot_fire(fray_context *fray, fray_entity *player, const struct gun *gun, uint32_t seen_tick) {
    struct volley *volley = fray_scratch(fray, sizeof *volley);
    volley->shooter = player;
    volley->gun = gun;
    volley->seen_tick = seen_tick;
    for (int pellet = 0; pellet < gun->pellets; pellet++) {
        fray_trace trace = fly_pellet(fray, volley);
        effect_pellet(fray, player, gun, pellet, &trace);
    }
    for (int i = 0; i < volley->hit_count; i++) {
        damage_deal(fray, volley->hits[i]);
    }
}
