// Jump pads and winds, which set a player's velocity.
#include <math.h>

#include "map/fixtures.h"
#include "view/effects.h"

enum {
    QUAKE_ONCE = 1
};

static const double TRIGGER_SPEED_UNIT = 10; // A trigger's `speed` counts in tens.
static const double LEAST_RISE = 1;
static const double MOST_SPEED = 10000;
static const double SOUND_SECONDS = 0.5;

// The throw whose highest point is the apex.
static fray_vector throw_to(fray_context *fray, fray_vector start, fray_vector apex) {
    fray_vector way = fray_subtract(apex, start);
    double seconds = sqrt(2 * fmax(way.z, LEAST_RISE) / map_gravity(fray));
    fray_vector velocity = {way.x / seconds, way.y / seconds, map_gravity(fray) * seconds};
    return fray_times(velocity, fmin(1, MOST_SPEED / fray_length(velocity)));
}

static fray_vector velocity_of(fray_context *fray, const fray_entity *pad) {
    if (keys_of(pad)->target) {
        return throw_to(fray, middle_of(pad), fixture_of(pad)->away);
    }
    double unit = pad->solid == FRAY_SOLID_TRIGGER ? TRIGGER_SPEED_UNIT : 1;
    return fray_times(fray_entity_direction(fray, pad), fixture_speed(pad) * unit);
}

// Returns whether it has an apex above it, or needs none.
static bool take_aim(fray_context *fray, const fray_entity *pad) {
    const fray_entity *apex = first_target(fray, pad);
    if (apex) {
        fixture_of(pad)->away = apex->origin;
    }
    return apex ? apex->origin.z >= middle_of(pad).z + LEAST_RISE : !keys_of(pad)->target;
}

static bool describe_pad(fray_context *fray, const fray_entity *pad, fray_passage *passage) {
    bool works = take_aim(fray, pad);
    passage->kind = FRAY_PASSAGE_PAD;
    passage->velocity = velocity_of(fray, pad);
    return works;
}

static void install_pad(fray_context *fray, fray_entity *pad) {
    fixture_of(pad)->off = !take_aim(fray, pad);
    if (fixture_of(pad)->off && pad->solid == FRAY_SOLID_TRIGGER && first_target(fray, pad)) {
        map_warn(fray, pad, "does nothing, as its target is not above it");
    }
    if (!has_flag_of(fray, DIALECT_QUAKE, pad, QUAKE_ONCE)) {
        declare_effect(fray, pad, pad);
    }
}

static void use_pad(fray_context *fray, fray_entity *pad, fray_entity *activator) {
    struct fixture *fixture = fixture_of(pad);
    if (fixture->off || !activator || !player_is_alive(activator)) {
        return;
    }
    activator->velocity = velocity_of(fray, pad);
    fixture->off =
        pad->solid == FRAY_SOLID_TRIGGER && has_flag_of(fray, DIALECT_QUAKE, pad, QUAKE_ONCE);
    if (take_turn(fray, &fixture->quiet_until, SOUND_SECONDS)) {
        noises_make(fray, NOISE_JUMP, activator->origin, activator);
        effect_sound(fray, "sounds/pad.wav", activator->origin);
    }
}

void pad_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
               const fray_trace *trace) {
    (void)state, (void)trace;
    if (player_is_alive(other)) {
        fray_entity_use(fray, self, other);
    }
}

const struct role PAD = {"pad", install_pad, use_pad, describe_pad};
