// An entity as the engine holds it: what the game sees, the engine's books, then the game's data.
#pragma once

#include <stdalign.h>

#include "fray/entity.h"

enum {
    ENTITY_MAX_COUNT = 1 << 14,
    ENTITY_MAX_LENGTH = 1000000, // Of each coordinate, speed and angle.
    ENTITY_MAX_TEXT_SIZE = 4096,
    ENTITY_ID_SIZE = 20,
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
    PLACE_PART_COUNT,
};

struct place {
    fray_vector parts[PLACE_PART_COUNT];
};

struct entity_record {
    fray_entity entity; // First, so that each can be had from the other.
    const struct entity_class *class;
    enum presence presence;
    bool leaving; // The game is being told of its removal.

    fray_vector linked;      // Its origin when it last looked for triggers.
    struct place shown;      // As of the newest tick in the history.
    uint32_t shown_from;     // 1 + the first tick in the history that has it, or 0.
    char id[ENTITY_ID_SIZE]; // In the scene.

    uint32_t object;                     // 1 + the place of its object in a 3D level, or 0.
    uint32_t motion_flags, motion_pause; // What a player's `struct motion` has beside its fields.

    // These mean nothing outside a step.
    bool due;     // It was in the world when the entities began their turns.
    bool stirred; // It is on the grid's list of those to file again.
    struct entity_record *next_stirred;
    struct entity_record *next_filed, **filed_at; // In its bucket of the grid.
    struct meeting *meetings;                     // Those that have touched it in their turns.
    const struct entity_record *met_by;           // The last whose meetings it was found among.

    alignas(max_align_t) uint8_t data[];
};

static inline struct entity_record *record_of(const fray_entity *entity) {
    return (struct entity_record *)entity;
}

static inline bool handle_equal(fray_handle first, fray_handle second) {
    return first.index == second.index && first.generation == second.generation;
}

static inline struct place place_of(const fray_entity *entity) {
    return (struct place){{entity->origin, entity->mins, entity->maxs}};
}

static inline fray_box place_box(struct place place) {
    return (fray_box){fray_add(place.parts[PLACE_ORIGIN], place.parts[PLACE_MINS]),
                      fray_add(place.parts[PLACE_ORIGIN], place.parts[PLACE_MAXS])};
}

static inline fray_box entity_box(const fray_entity *entity) {
    return place_box(place_of(entity));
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
