// Teleporters, and what happens to one who stands at the far end.
#include "combat/damage.h"
#include "map/fixtures.h"
#include "view/effects.h"

enum {
    QUAKE_3_FOR_SPECTATORS = 1
};

static const double HEADROOM = 18; // Mappers leave destinations a little way into the floor.
static const double OPEN_SECONDS = 0.2;

// In Quake, one with a name works only for a moment after each use.
static bool is_gated(const fray_context *fray, const fray_entity *teleporter) {
    return teleporter->name && teleporter->solid == FRAY_SOLID_TRIGGER &&
           map_dialect(fray) == DIALECT_QUAKE;
}

static fray_vector arrival_at(fray_context *fray, const fray_entity *destination) {
    fray_vector point = raised(destination->origin, keys_of(destination)->height);
    fray_trace down = cast(fray, (fray_probe){raised(point, HEADROOM), point, PLAYER_BOX,
                                              .mask = FRAY_CONTENTS_SOLID | FRAY_CONTENTS_CLIP});
    return down.starts_inside ? point : down.end_position;
}

static fray_vector velocity_at(const fray_entity *teleporter, const fray_entity *destination) {
    return fray_times(fray_axes_of(destination->angles).forward, fixture_speed(teleporter));
}

static bool describe_teleporter(fray_context *fray, const fray_entity *teleporter,
                                fray_passage *passage) {
    const fray_entity *destination = first_target(fray, teleporter);
    if (destination) {
        passage->kind = FRAY_PASSAGE_TELEPORTER;
        passage->end = arrival_at(fray, destination);
        passage->velocity = velocity_at(teleporter, destination);
    }
    return destination;
}

// A target_teleporter without a target is no mistake: mappers use them as destinations.
static void install_teleporter(fray_context *fray, fray_entity *teleporter) {
    if (teleporter->solid == FRAY_SOLID_TRIGGER && !keys_of(teleporter)->target) {
        map_warn(fray, teleporter, "does nothing, as it has no target");
    }
    if (has_flag_of(fray, DIALECT_QUAKE_3, teleporter, QUAKE_3_FOR_SPECTATORS)) {
        teleporter->solid = FRAY_SOLID_NOT;
    }
    if (!is_gated(fray, teleporter)) {
        declare_effect(fray, teleporter, teleporter);
    }
}

// If a script spares somebody, the two would be stuck in each other.
static void telefrag(fray_context *fray, fray_entity *teleporter, fray_entity *player) {
    fray_box body = box_of(player);
    fray_found there = fray_find(fray, &(fray_search){"player", .box = &body});
    bool is_crowded = false;
    for (uint32_t i = 0; i < there.count; i++) {
        fray_entity *victim = there.entities[i];
        if (victim != player) {
            damage_deal(fray, (struct hit){victim, player, teleporter, CAUSE_TELEFRAG, DAMAGE_FATAL,
                                           .point = victim->origin});
            is_crowded = is_crowded || player_has_body(fray, victim);
        }
    }
    if (is_crowded && player_has_body(fray, player)) {
        spawns_step_aside(fray, player);
    }
}

static void flash(fray_context *fray, const fray_entity *player) {
    noises_make(fray, NOISE_TELEPORT, player->origin, player);
    effect_appear(fray, player);
}

void map_teleport(fray_context *fray, fray_entity *player, fray_entity *teleporter,
                  struct arrival arrival) {
    flash(fray, player);
    player->origin = within_reach(arrival.origin);
    player->velocity = arrival.velocity;
    player->angles = arrival.angles;
    player->warps++;
    flash(fray, player);
    telefrag(fray, teleporter, player);
}

// Of several destinations, each is as likely.
static void teleport(fray_context *fray, fray_entity *teleporter, fray_entity *player) {
    fray_found ends = find_named(fray, keys_of(teleporter)->target);
    if (ends.count == 0) {
        return;
    }
    const fray_entity *destination = ends.entities[fray_random_below(fray, ends.count)];
    map_teleport(fray, player, teleporter,
                 (struct arrival){arrival_at(fray, destination),
                                  {0, destination->angles.y, 0},
                                  velocity_at(teleporter, destination)});
}

static void use_teleporter(fray_context *fray, fray_entity *teleporter, fray_entity *activator) {
    if (teleporter->solid == FRAY_SOLID_TRIGGER) {
        fixture_of(teleporter)->open_until = tick_after(fray, OPEN_SECONDS);
    } else if (activator && player_is_alive(activator)) {
        teleport(fray, teleporter, activator);
    }
}

void teleporter_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                      const fray_trace *trace) {
    (void)state, (void)trace;
    if (player_is_alive(other) &&
        (!is_gated(fray, self) || fray_tick(fray) < fixture_of(self)->open_until)) {
        teleport(fray, self, other);
    }
}

const struct role TELEPORTER = {"teleporter", install_teleporter, use_teleporter,
                                describe_teleporter};
