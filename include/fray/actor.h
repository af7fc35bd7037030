// Reading a game's classes of entity, whether they are defined in code or as actors in JSON.
//
// Any call may use these, a house bot's too. What they return lasts until the end of the tick.
#pragma once

#include "fray/entity.h"

typedef struct fray_actor {
    const char *name;
    const char *parent;        // The class that it extends, or NULL.
    const fray_entity *entity; // What its entities start as. It has no handle.
    const fray_value *traits;  // In declared order.
} fray_actor;

// A class's definition. If there is none, that is a mistake, and the result is the world's.
fray_actor fray_actor_get(fray_context *fray, const char *name);

// The names of the actors that extend a class, directly or not, or of all actors for NULL. They are
// in the order of their files, but each after its parent. The list ends with NULL.
const char *const *fray_actor_names(fray_context *fray, const char *ancestor);

// An entity's traits, in declared order: its class's, with its `overrides` laid over them.
const fray_value *fray_entity_traits(fray_context *fray, const fray_entity *entity);
