// What doors, lifts and buttons share: they go from rest to away, wait, and come back.
#include <math.h>

#include "combat/damage.h"
#include "map/fixtures.h"
#include "view/effects.h"

static const double CRUSH_SECONDS = 0.1;

// A script may have removed it, or taken over how it moves.
void mover_go(fray_context *fray, fray_entity *mover, fray_vector origin, double speed) {
    mover->next_think = FRAY_NEVER;
    if (mover->movetype == FRAY_MOVE_TYPE_PUSH && !is_gone(fray, mover)) {
        fray_entity_move_to(fray, mover, within_reach(origin), fmax(fabs(speed), 1));
    }
}

// A script may give any entity any `leader`, but only doors are ever joined.
fray_entity *mover_leader(fray_context *fray, fray_entity *mover) {
    fray_entity *leader = entity_of(fray, data_of(mover)->leader);
    return leader && role_of(leader) == &DOOR ? leader : mover;
}

fray_found mover_team(fray_context *fray, fray_entity *mover) {
    if (data_of(mover)->leader.generation && role_of(mover) == &DOOR) {
        return fray_find(fray, &(fray_search){"door", "leader", .entity = data_of(mover)->leader});
    }
    fray_found alone = {(fray_entity **)fray_scratch(fray, sizeof(fray_entity *)), 1};
    alone.entities[0] = mover;
    return alone;
}

double mover_length(const fray_entity *mover, fray_vector direction) {
    fray_vector size = fray_subtract(mover->maxs, mover->mins);
    return fray_dot(size, (fray_vector){fabs(direction.x), fabs(direction.y), fabs(direction.z)});
}

fray_vector mover_slid(fray_context *fray, const fray_entity *mover) {
    fray_vector way = fray_entity_direction(fray, mover);
    return fray_along(mover->origin, way, mover_length(mover, way) - keys_of(mover)->lip);
}

void mover_add_sensor(fray_context *fray, const fray_entity *mover, fray_box box) {
    fray_entity *sensor = fray_entity_create(fray, "sensor");
    sensor->mins = box.mins;
    sensor->maxs = box.maxs;
    fixture_of(sensor)->other = mover->handle;
    fray_entity_spawn(fray, sensor);
}

void mover_declare(fray_context *fray, const fray_entity *mover, fray_passage_kind kind) {
    declare_passage(fray, &(fray_passage){kind, mover, mover->origin, fixture_of(mover)->away,
                                          .speed = fmax(fabs(fixture_speed(mover)), 1)});
}

void mover_send(fray_context *fray, fray_entity *mover, enum journey journey) {
    fray_found team = mover_team(fray, mover);
    for (uint32_t i = 0; i < team.count; i++) {
        fray_entity *member = team.entities[i];
        struct fixture *fixture = fixture_of(member);
        fixture->journey = (int32_t)journey;
        mover_go(fray, member, journey == JOURNEY_LEAVING ? fixture->away : fixture->rest,
                 fixture_speed(member));
    }
    if (role_of(mover) != &BUTTON) {
        effect_sound(fray, "sounds/door_start.wav", middle_of(mover));
    }
}

void mover_linger(fray_context *fray, fray_entity *mover) {
    bool stays = keys_of(mover)->wait < 0 || door_toggles(fray, mover);
    mover->next_think = stays ? FRAY_NEVER : fray_time(fray) + fixture_wait(fray, mover);
}

// Quake's doors have fired their targets as they set off.
void mover_arrive(fray_context *fray, void *state, fray_entity *self) {
    (void)state;
    struct fixture *fixture = fixture_of(self);
    fray_entity *leader = mover_leader(fray, self);
    fixture->journey = fixture->journey == JOURNEY_LEAVING ? JOURNEY_AWAY : JOURNEY_RESTING;
    if (self == leader && role_of(self) != &BUTTON) {
        effect_sound(fray, "sounds/door_stop.wav", middle_of(self));
    }
    if (fixture->journey == JOURNEY_AWAY) {
        mover_linger(fray, leader);
        if (role_of(self) != &DOOR || map_dialect(fray) == DIALECT_QUAKE_3) {
            map_fire_targets(fray, self, entity_of(fray, fixture->activator));
        }
    }
}

// The wait begins anew when the slowest of joined doors arrives.
void mover_think(fray_context *fray, void *state, fray_entity *self) {
    (void)state;
    fray_found team = mover_team(fray, self);
    for (uint32_t i = 0; i < team.count; i++) {
        if (fixture_of(team.entities[i])->journey == JOURNEY_LEAVING) {
            return;
        }
    }
    mover_send(fray, self, JOURNEY_RETURNING);
}

static void crush(fray_context *fray, fray_entity *mover, fray_entity *victim, double damage) {
    damage_deal(fray, (struct hit){victim, .inflictor = mover, CAUSE_CRUSH, damage,
                                   .point = victim->origin});
}

void mover_crush(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                 const fray_trace *trace) {
    (void)state, (void)trace;
    if (take_turn(fray, &fixture_of(self)->quiet_until, CRUSH_SECONDS)) {
        crush(fray, self, other, keys_of(self)->dmg);
    }
}

void mover_flatten(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                   const fray_trace *trace) {
    (void)state, (void)trace;
    crush(fray, self, other, DAMAGE_FATAL);
}

void mover_block(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                 const fray_trace *trace) {
    mover_crush(fray, state, self, other, trace);
    if (player_is_alive(other) && !door_crushes(fray, self)) {
        bool is_leaving = fixture_of(self)->journey == JOURNEY_LEAVING;
        mover_send(fray, self, is_leaving ? JOURNEY_RETURNING : JOURNEY_LEAVING);
    }
}

void sensor_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                  const fray_trace *trace) {
    (void)state, (void)trace;
    fray_entity *mover = entity_of(fray, fixture_of(self)->other);
    if (mover && player_is_alive(other)) {
        (role_of(mover) == &LIFT ? lift_sense : door_sense)(fray, mover, other);
    }
}

static void install_wall(fray_context *fray, fray_entity *wall) {
    mover_declare(fray, wall, FRAY_PASSAGE_FIXTURE);
}

const struct role WALL = {"wall", .install = install_wall};
