// Volumes that fire their targets, that hurt, or that lead out of the level.
#include <stdlib.h>

#include "combat/damage.h"
#include "map/fixtures.h"

enum {
    QUAKE_UNTOUCHED = 1,
    HURT_STARTS_OFF = 1,
    HURT_SLOWLY = 16,
};

static const double SLOW_HURT_SECONDS = 1;

// One with health is an unseen box to shoot at.
static void install_trigger(fray_context *fray, fray_entity *trigger) {
    if (is_of_class(fray, trigger, "trigger_once")) {
        keys_of(trigger)->wait = -1;
    }
    if (data_of(trigger)->health > 0) {
        trigger->solid = FRAY_SOLID_BOX;
        mover_declare(fray, trigger, FRAY_PASSAGE_FIXTURE);
    } else if (has_flag_of(fray, DIALECT_QUAKE, trigger, QUAKE_UNTOUCHED)) {
        trigger->solid = FRAY_SOLID_NOT;
    }
    if (map_dialect(fray) == DIALECT_QUAKE && strtod(key_text(fray, trigger, "angle"), NULL) != 0) {
        fixture_of(trigger)->facing = fray_entity_direction(fray, trigger);
    }
    fray_found targets = find_named(fray, keys_of(trigger)->target);
    for (uint32_t i = 0; i < targets.count; i++) {
        if (targets.entities[i]->solid == FRAY_SOLID_NOT && keys_of(trigger)->wait >= 0) {
            declare_effect(fray, trigger, targets.entities[i]);
        }
    }
}

static void use_trigger(fray_context *fray, fray_entity *trigger, fray_entity *activator) {
    struct fixture *fixture = fixture_of(trigger);
    if (fixture->off || !take_turn(fray, &fixture->ready_tick, fixture_wait(fray, trigger))) {
        return;
    }
    if (keys_of(trigger)->wait < 0) {
        fixture->off = true;
        trigger->solid = FRAY_SOLID_NOT;
    }
    map_fire_targets(fray, trigger, activator);
}

void trigger_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                   const fray_trace *trace) {
    (void)state;
    const struct fixture *fixture = fixture_of(self);
    if (!trace && player_is_alive(other) && fray_tick(fray) >= fixture->ready_tick &&
        fray_dot(fray_axes_of(other->angles).forward, fixture->facing) >= 0) {
        fray_entity_use(fray, self, other);
    }
}

static void harm(fray_context *fray, fray_entity *source, fray_entity *player, double damage) {
    damage_deal(fray, (struct hit){player, .inflictor = source, CAUSE_HURT, damage,
                                   .point = player->origin});
}

static bool describe_hazard(fray_context *fray, const fray_entity *self, fray_passage *passage) {
    (void)fray, (void)self;
    passage->kind = FRAY_PASSAGE_HAZARD;
    return true;
}

static void use_hurt(fray_context *fray, fray_entity *hurt, fray_entity *activator) {
    (void)fray, (void)activator;
    hurt->solid = hurt->solid == FRAY_SOLID_NOT ? FRAY_SOLID_TRIGGER : FRAY_SOLID_NOT;
}

static void install_hurt(fray_context *fray, fray_entity *hurt) {
    if (has_flag(hurt, HURT_STARTS_OFF)) {
        hurt->solid = FRAY_SOLID_NOT;
    }
    if (has_flag(hurt, HURT_SLOWLY)) {
        keys_of(hurt)->wait = SLOW_HURT_SECONDS;
    }
    declare_effect(fray, hurt, hurt);
}

// It hurts each player once in a `wait`, so that nobody slips through behind another.
void hurt_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                const fray_trace *trace) {
    (void)state, (void)trace;
    if (!player_is_alive(other)) {
        return;
    }
    struct fixture *fixture = fixture_of(self);
    if (take_turn(fray, &fixture->ready_tick, fixture_wait(fray, self))) {
        fixture->seats = 0;
    }
    if (!(fixture->seats & bit_of(other))) {
        fixture->seats |= bit_of(other);
        harm(fray, self, other, keys_of(self)->dmg);
    }
}

static void use_killer(fray_context *fray, fray_entity *killer, fray_entity *activator) {
    if (activator && player_is_alive(activator)) {
        harm(fray, killer, activator, DAMAGE_FATAL);
    }
}

static void use_exit(fray_context *fray, fray_entity *way_out, fray_entity *activator) {
    if (activator && activator->seat) {
        ending_by_exit(fray, keys_of(way_out)->map);
        map_fire_targets(fray, way_out, activator);
    }
}

void exit_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                const fray_trace *trace) {
    (void)state, (void)trace;
    if (player_is_alive(other) &&
        take_turn(fray, &fixture_of(self)->ready_tick, fixture_wait(fray, self))) {
        fray_entity_use(fray, self, other);
    }
}

const struct role TRIGGER = {"trigger", install_trigger, .use = use_trigger};
const struct role HURT = {"hurt", install_hurt, use_hurt, describe_hazard};
const struct role KILLER = {"killer", .use = use_killer, describe_hazard};
const struct role EXIT = {"exit", .use = use_exit};
