// A level's objects while they become entities, for the two files that do that.
#pragma once

#include "match/entity_table.h"

struct placing {
    struct entities *entities;
    const fray_level *level;
    struct entity_record **records; // By object; NULL for one that is no entity.
};

// For a 3D level: whether only tools and clients use a class, so that no game misses it.
bool map_class_is_for_tools(const char *name);

// Each takes what keys it can, and warns of the rest.
void map_describe_world(const struct placing *placing);
void map_take_object(const struct placing *placing, uint32_t place);
