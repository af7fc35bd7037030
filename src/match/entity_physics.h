// How entities move in a 3D level, for the files that share that work.
#pragma once

#include "match/entity_space.h"

#define PHYSICS_DEFAULT_GRAVITY 800.0
#define PHYSICS_FLOOR_NORMAL 0.7  // The least z of a face that can be rested on.
#define PHYSICS_REST_SPEED 60.0   // What would rebound from a floor more slowly comes to rest.
#define PHYSICS_FALL_DEPTH 1024.0 // How far below the level the world ends.

// The game's `sv_gravity`, as it stands, times the world's `gravity`.
double physics_gravity(const struct entities *entities);

// An entity's `gravity`, within bounds.
double physics_gravity_share(const fray_entity *entity);

// Gives a part or a mesh that has no box its bounds.
void physics_fit_box(struct entities *entities, fray_entity *entity);

// In place of entities_move.
void physics_move(struct entities *entities, struct entity_record *mover, bool retouch);

// One tick of something that flies or falls, and of a pusher.
void flight_run(struct entities *entities, struct entity_record *mover);
void push_run(struct entities *entities, struct entity_record *pusher);

// For something that falls: changes its velocity as it meets a face, or brings it to rest.
void flight_rebound(struct entities *entities, struct entity_record *mover,
                    const struct trace *trace);

// For something that rested, and may have been moved: sets its `ground` again.
void flight_find_ground(struct entities *entities, struct entity_record *mover);

// Moves a pusher, and all that it carries or shoves. If something cannot give way, nothing moves:
// this calls `blocked`, and returns false.
bool shove_run(struct entities *entities, struct entity_record *pusher, fray_vector origin,
               fray_vector angles);
