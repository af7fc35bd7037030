// Traits: a class's declared figures of any type, which each heir and each entity may override.
#pragma once

#include "match/entity_rules.h"

// Lays a value that may be absent, in whole or in part, over a valid one, and checks the outcome.
// Records merge, and anything else replaces.
bool traits_override(const struct type *type, fray_value *value, fray_value given,
                     const struct value_path *path, struct arena *arena, struct error *error);

// The same for a JSON object of some traits. Errors call it `name`.
bool traits_override_json(const struct type *type, fray_value *traits, const char *json,
                          const char *name, struct arena *arena, struct error *error);

// Sets an entity's `overrides` from those of a level's properties that name traits.
bool traits_take_properties(fray_context *fray, fray_entity *entity, fray_properties properties,
                            struct error *error);

// Makes a valid value part of an entity's `overrides`, or with an absent one, takes that part out.
void traits_set(fray_context *fray, fray_entity *entity, int place, fray_value value);

static inline int traits_find(const struct entity_rules *rules, const char *name) {
    return type_find_member(rules->traits, name, strlen(name));
}
