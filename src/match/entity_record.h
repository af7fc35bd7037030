// An entity as the engine holds it: what the game sees, the engine's books, then the game's data.
#pragma once

#include <stdalign.h>

#include "fray/entity.h"
#include "physics/geometry.h"

enum {
    ENTITY_MAX_COUNT = 1 << 14,
    ENTITY_MAX_LENGTH = 1000000, // Of each coordinate, speed and angle.
    ENTITY_MAX_TEXT_SIZE = 4096,
    ENTITY_ID_SIZE = 20,
    ENTITY_MAX_BUMPS = 4, // In one tick.
};

// Saves store these.
enum presence {
    PRESENCE_FREE,
    PRESENCE_RETIRED, // Freed, but not reused before the next step: the game may point to it.
    PRESENCE_WAITING, // Made, but not spawned. So is the player of a vacant seat.
    PRESENCE_ACTIVE,
};

// Where an entity is: all that rewinding restores.
enum place_part {
    PLACE_ORIGIN,
    PLACE_MINS,
    PLACE_MAXS,
    PLACE_ANGLES, // Of a solid that turns; else zero.
    PLACE_PART_COUNT,
};

struct place {
    fray_vector parts[PLACE_PART_COUNT];
};

// What a pusher has been sent to. Saves store these.
enum goal_kind {
    GOAL_NONE,
    GOAL_ORIGIN,
    GOAL_ANGLES,
};

// The engine's hooks. Those up to ON_ARRIVED are about an entity. Saves store these.
enum occasion {
    ON_SPAWN,
    ON_FREE,
    ON_THINK,
    ON_TOUCH,
    ON_USE,
    ON_BLOCKED,
    ON_ARRIVED,
    ON_START,
    ON_TICK,
    ON_STOP,
    ON_COMMAND, // From here on, hooks have details.
    OCCASION_COUNT,
    BEHAVIOR_COUNT = ON_START,
};

// An entity's ties to scripts, each by its number or 0.
struct ties {
    uint8_t attached;                  // By the key `script`.
    uint8_t stand_ins[BEHAVIOR_COUNT]; // Whose function it has in place of its own.
};

// One link of a record's `meetings`, in scratch memory.
struct meeting {
    struct entity_record *other;
    struct meeting *next;
};

struct entity_record {
    fray_entity entity; // First, so that each can be had from the other.
    const struct entity_class *class;
    enum presence presence;
    bool leaving;   // The game is being told of its removal.
    uint8_t hooked; // A bit for each occasion on which a script may have a say.
    struct ties ties;
    bool lent; // It is among the loans.

    fray_vector linked;      // Its origin when it last looked for triggers.
    struct place shown;      // As of the newest tick in the history.
    uint32_t shown_from;     // 1 + the first tick in the history that has it, or 0.
    uint64_t last_change;    // Its number in the history, or 0.
    char id[ENTITY_ID_SIZE]; // In the scene.

    // These mean nothing outside a step.
    bool due;     // It was in the world when the entities began their turns.
    bool stirred; // It is on the grid's list of those to file again.
    struct entity_record *next_stirred;
    struct entity_record *next_filed, **filed_at; // In its bucket of the grid.
    struct meeting *meetings;                     // Those that have touched it in their turns.
    const struct entity_record *met_by;           // The last whose meetings it was found among.

    // These are for a 3D level. HIDDEN_FIELDS lists them, to be saved.
    fray_vector goal;
    enum goal_kind goal_kind;
    bool stalled;                        // As a pusher, it was blocked in its last turn.
    uint32_t object;                     // 1 + the place of its object in the level, or 0.
    uint32_t motion_flags, motion_pause; // What a player's `struct motion` has beside its fields.

    alignas(max_align_t) uint8_t data[];
};

static inline struct entity_record *record_of(const fray_entity *entity) {
    return (struct entity_record *)entity;
}

static inline bool record_is_active(const struct entity_record *record) {
    return record->presence == PRESENCE_ACTIVE;
}

static inline bool handle_equal(fray_handle first, fray_handle second) {
    return first.index == second.index && first.generation == second.generation;
}

static inline bool entities_ignore_each_other(const fray_entity *first, const fray_entity *second) {
    return first == second || handle_equal(first->owner, second->handle) ||
           handle_equal(second->owner, first->handle);
}

static inline bool record_is_hooked(const struct entity_record *record, enum occasion occasion) {
    return record->hooked >> occasion & 1;
}

static inline bool entity_feels_touch(const fray_entity *entity) {
    return entity->touch || record_is_hooked(record_of(entity), ON_TOUCH);
}

static inline bool entity_is_listening(const fray_entity *entity) {
    return entity->solid == FRAY_SOLID_TRIGGER && entity_feels_touch(entity);
}

static inline struct place place_of(const fray_entity *entity) {
    return (struct place){{entity->origin, entity->mins, entity->maxs,
                           entity->solid >= FRAY_SOLID_PART ? entity->angles : (fray_vector){0}}};
}

// The upright box that holds it.
static inline fray_box place_box(const struct place *place) {
    fray_box box = {place->parts[PLACE_MINS], place->parts[PLACE_MAXS]};
    if (!fray_same(place->parts[PLACE_ANGLES], (fray_vector){0})) {
        fray_axes axes = fray_axes_of(place->parts[PLACE_ANGLES]);
        box = box_turned(box, &axes);
    }
    return box_moved(box, place->parts[PLACE_ORIGIN]);
}

static inline fray_box entity_box(const fray_entity *entity) {
    return box_moved((fray_box){entity->mins, entity->maxs}, entity->origin);
}

static inline bool vector_is_in_bounds(fray_vector vector) {
    fray_vector size = vector_abs(vector);
    return size.x <= ENTITY_MAX_LENGTH && size.y <= ENTITY_MAX_LENGTH &&
           size.z <= ENTITY_MAX_LENGTH;
}

// What flies off for ever comes to rest at the edge of what a scene can show. NaN stays as it is.
static inline double length_within_bounds(double length) {
    if (length < -ENTITY_MAX_LENGTH) {
        return -ENTITY_MAX_LENGTH;
    }
    return length > ENTITY_MAX_LENGTH ? ENTITY_MAX_LENGTH : length;
}

static inline fray_vector vector_within_bounds(fray_vector vector) {
    return (fray_vector){length_within_bounds(vector.x), length_within_bounds(vector.y),
                         length_within_bounds(vector.z)};
}

// So that what spins for ever stays within bounds.
static inline fray_vector angles_within_a_turn(fray_vector angles) {
    return (fray_vector){__builtin_fmod(angles.x, 360), __builtin_fmod(angles.y, 360),
                         __builtin_fmod(angles.z, 360)};
}

// Gives it a box of this size, centred on its origin.
static inline void entity_set_size(fray_entity *entity, fray_vector size) {
    entity->maxs = fray_times(size, 0.5);
    entity->mins = fray_subtract((fray_vector){0}, entity->maxs);
}

// Whether they share a point, if only on their faces. No processor could predict a branch on one
// of these comparisons.
static inline bool boxes_meet(const fray_box *first, const fray_box *second) {
    int met = (first->mins.x <= second->maxs.x) + (second->mins.x <= first->maxs.x) +
              (first->mins.y <= second->maxs.y) + (second->mins.y <= first->maxs.y);
    return met == 4 && first->mins.z <= second->maxs.z && second->mins.z <= first->maxs.z;
}
