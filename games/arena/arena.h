// What all of arena shares: its options, and the data of the match and of each entity.
#pragma once

#include <fray/fray.h>

#include "bout/bout.h"
#include "combat/items.h"
#include "combat/kit.h"
#include "map/map.h"
#include "player/player.h"
#include "report/report.h"
#include "senses/noises.h"
#include "senses/waypoints.h"
#include "view/view.h"

enum {
    TICK_RATE = 60
};

#define RADIANS_IN_DEGREE 0.017453292519943295
#define REACH 1000000.0      // What the engine allows a coordinate.
#define FURTHEST (REACH / 2) // Where the void begins.

// Their places in the declaration, in game.c.
enum option {
    OPTION_MAP,
    OPTION_FRAG_LIMIT,
    OPTION_TIME_LIMIT,
    OPTION_TEAMS,
    OPTION_FRIENDLY_FIRE,
    OPTION_ROTATION,
    OPTION_EXITS,
    OPTION_COUNTDOWN,
    OPTION_INTERMISSION,
    OPTION_SKILL,
    OPTION_REPORT,
    OPTION_ACT_EVERY,
    OPTION_GRAVITY,
    OPTION_GAMETYPE,
};

// It begins anew with each level.
struct state {
    struct bout bout;
    struct stock stock;
    struct noises noises;
    struct guidance guidance[FRAY_MAX_SEATS];
    struct wiring wiring;
    struct view view;
    struct report report;
};

// Every entity has one. The fields that classes.c declares lie outside the union.
struct data {
    int32_t health;        // Whatever is solid and has some can be damaged.
    fray_vector objective; // Where the game would have a player go, or zero.
    struct kit kit;
    struct tally tally;
    struct keys keys;
    fray_handle leader;
    uint32_t role; // Of a fixture: see map/fixtures.h.
    union {        // Its class decides which.
        struct world world;
        struct player player;
        struct item item;
        struct fixture fixture;
    };
};

static inline struct state *state_of(fray_context *fray) {
    return fray_state(fray);
}

static inline struct data *data_of(const fray_entity *entity) {
    return entity->data;
}

static inline fray_value option_of(const fray_context *fray, enum option option) {
    return fray_options(fray)[option];
}

// Whether it has been removed since the pointer was got, as any hook or script may do.
static inline bool is_gone(const fray_context *fray, const fray_entity *entity) {
    return !fray_entity_exists(fray, entity->handle);
}

// The entity, or NULL if it is that or has gone.
static inline fray_entity *unless_gone(const fray_context *fray, fray_entity *entity) {
    return entity && !is_gone(fray, entity) ? entity : NULL;
}

// Removes it, unless it has gone already, or is the world or a player.
static inline void discard(fray_context *fray, fray_entity *entity) {
    if (entity->handle.index > 0 && !entity->seat && !is_gone(fray, entity)) {
        fray_entity_remove(fray, entity);
    }
}

// The handle's entity, or NULL if it has gone.
static inline fray_entity *entity_of(fray_context *fray, fray_handle handle) {
    return fray_entity_exists(fray, handle) ? fray_entity_get(fray, handle) : NULL;
}

static inline fray_handle handle_of(const fray_entity *entity) {
    return entity ? entity->handle : (fray_handle){0};
}

// A player's, in a set of seats.
static inline uint64_t bit_of(const fray_entity *player) {
    return UINT64_C(1) << (player->seat - 1);
}

static inline uint32_t tick_after(const fray_context *fray, double seconds) {
    return fray_tick(fray) + (uint32_t)__builtin_floor(seconds * TICK_RATE + 0.5);
}

// Whether a tick has come. If so, it is put off by some seconds, and at least to the next.
static inline bool take_turn(const fray_context *fray, uint32_t *tick, double seconds) {
    if (fray_tick(fray) < *tick) {
        return false;
    }
    *tick = tick_after(fray, __builtin_fmax(seconds, 1.0 / TICK_RATE));
    return true;
}

static inline double seconds_until(const fray_context *fray, uint32_t tick) {
    return tick > fray_tick(fray) ? (double)(tick - fray_tick(fray)) / TICK_RATE : 0;
}

static inline double clamped(double number, double low, double high) {
    return number < low ? low : number > high ? high : number;
}

static inline fray_vector within_reach(fray_vector point) {
    return (fray_vector){clamped(point.x, -REACH, REACH), clamped(point.y, -REACH, REACH),
                         clamped(point.z, -REACH, REACH)};
}

// As fray_cast, for what a script may have put at the end of the world, or turned inside out.
static inline fray_trace cast(fray_context *fray, fray_probe probe) {
    fray_vector size = fray_subtract(probe.box.maxs, probe.box.mins);
    probe.start = within_reach(probe.start);
    probe.end = within_reach(probe.end);
    probe.box = size.x < 0 || size.y < 0 || size.z < 0 ? (fray_box){0} : probe.box;
    return fray_cast(fray, &probe);
}

static inline bool can_see(fray_context *fray, fray_vector eye, fray_vector target) {
    return fray_can_see(fray, within_reach(eye), within_reach(target));
}

static inline fray_box box_of(const fray_entity *entity) {
    return (fray_box){fray_add(entity->origin, entity->mins),
                      fray_add(entity->origin, entity->maxs)};
}

static inline fray_vector middle_of(const fray_entity *entity) {
    return fray_along(entity->origin, fray_add(entity->mins, entity->maxs), 0.5);
}

static inline fray_vector raised(fray_vector point, double height) {
    return (fray_vector){point.x, point.y, point.z + height};
}

// The pitch and the yaw of one who looks that way.
static inline fray_vector angles_along(fray_vector way) {
    double pitch = fray_atan2(-way.z, fray_length((fray_vector){way.x, way.y, 0}));
    return fray_times((fray_vector){pitch, fray_atan2(way.y, way.x), 0}, 1 / RADIANS_IN_DEGREE);
}

static inline double distance_between(fray_vector first, fray_vector second) {
    return fray_length(fray_subtract(first, second));
}
