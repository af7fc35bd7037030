// Entities as things to run into, in a 3D level.
#pragma once

#include "match/entity_table.h"
#include "physics/trace.h"

static inline bool entities_in_3d(const struct entities *entities) {
    return entities->level && entities->level->part_count > 0;
}

// The fixed world, then by index the solids near a box that have some of these contents. An
// obstacle's id is its entity's index. `mover` may be NULL; else it, its owner and all that it owns
// are left out. The result lasts until the next call, or until the game is called.
struct space entities_space(struct entities *entities, const fray_box *reach, uint32_t mask,
                            const fray_entity *mover);

// The contents that stop an entity's own moves.
uint32_t entity_stopped_by(const fray_entity *entity);

// Calls the `touch` of a mover, and then of what it has run into at this velocity.
void entities_touch(struct entities *entities, struct entity_record *mover,
                    const struct trace *trace, fray_vector velocity);

// After the engine has moved it from `start` to its origin: tells the triggers on the way.
void entities_pass(struct entities *entities, struct entity_record *mover, fray_vector start);
