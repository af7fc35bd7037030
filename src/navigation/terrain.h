// Terrain: a level as a traveller meets it, with the passages that its game has declared.
#pragma once

#include "fray/navigation.h"
#include "physics/stride.h"

enum {
    TERRAIN_MAX_FEATURES = 1024
};

// A declared passage. It has no padding, and so can be hashed as it lies.
struct feature {
    fray_vector origin, angles;
    fray_box box;
    fray_vector start, end, velocity;
    double speed;
    uint32_t kind; // A fray_passage_kind.
    uint32_t part; // Or 0 for the box.
};

// Some of the features, in their places. An obstacle's id is 1 + its feature's index.
struct pieces {
    struct obstacle *obstacles;
    fray_box *bounds;
    uint32_t count;
};

struct terrain {
    const struct clip *clip;
    struct movement_rules rules;
    const struct feature *features;
    uint32_t feature_count;
    struct pieces solids, triggers; // Doors are open, and lifts at their start.
    struct obstacle *near;          // The last space.
    uint64_t work;                  // About how many traces have been made.
};

// The clip and the features are borrowed.
void terrain_open(struct terrain *terrain, const struct clip *clip,
                  const struct movement_rules *rules, const struct feature *features,
                  uint32_t count);
void terrain_close(struct terrain *terrain);

// Neither is ever 0, so both can be divided by.
static inline double terrain_speed(const struct terrain *terrain) {
    return greater(terrain->rules.options[MOVEMENT_MAX_SPEED], 1);
}

static inline double terrain_gravity(const struct terrain *terrain) {
    return greater(terrain->rules.options[MOVEMENT_GRAVITY], 1);
}

static inline double flat_distance(fray_vector first, fray_vector second) {
    return fray_length(vector_flat(fray_subtract(first, second)));
}

static inline fray_vector flat_direction(fray_vector from, fray_vector to) {
    return fray_unit(vector_flat(fray_subtract(to, from)));
}

fray_box terrain_bounds(const struct terrain *terrain, const struct feature *feature);
void terrain_move_solid(struct terrain *terrain, const struct feature *feature, fray_vector origin);

// The world and the solids near a box. It lasts until the next call of any function here.
struct space terrain_space(struct terrain *terrain, fray_box reach);

// A `posture` is 0 or MOTION_CROUCHED.
struct trace terrain_trace(struct terrain *terrain, fray_vector start, fray_vector end,
                           uint32_t posture);
struct trace terrain_ray(struct terrain *terrain, fray_vector start, fray_vector end,
                         uint32_t mask);

// Whether a player with its origin there would swim.
bool terrain_is_wet(struct terrain *terrain, fray_vector origin);

// Whether there is ground under the middle of a standing player, and not just under an edge.
bool terrain_is_firm(struct terrain *terrain, fray_vector origin);

// Lowers a body by up to `depth`. Returns whether it has come to stand.
bool terrain_settle(struct terrain *terrain, fray_vector *origin, double depth, uint32_t posture);

// The first thing that would happen to a body on a straight move.
struct mishap {
    bool harmful;
    const struct feature *gate; // A pad or a teleporter.
    fray_vector origin;         // Where either is met.
};

// Triggers count as `margin` wider. `ignored` may be NULL.
struct mishap terrain_mishap(struct terrain *terrain, fray_vector start, fray_vector end,
                             double margin, const struct feature *ignored);
bool terrain_touches(const struct terrain *terrain, const struct feature *trigger,
                     fray_vector start, fray_vector end);

enum stroll_end {
    STROLL_ARRIVED,
    STROLL_WALL,
    STROLL_BRINK, // The ground falls away by more than a step.
    STROLL_HARM,
    STROLL_GATE,
};

struct stroll {
    enum stroll_end end;
    fray_vector origin;
    const struct feature *gate;
    bool slid; // It had to go along a wall.
};

// Where a short walk to the place over or under `to` ends. It takes a few traces, where the real
// movement takes a hundred.
struct stroll terrain_stroll(struct terrain *terrain, fray_vector from, fray_vector to,
                             uint32_t posture);
