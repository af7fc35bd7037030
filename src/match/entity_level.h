// A level's objects while they become entities, for the files that do that.
#pragma once

#include "match/entity_table.h"

struct placing {
    struct entities *entities;
    const fray_level *level;
    struct entity_record **records; // By object; NULL for one that is no entity.
    struct names *referents;        // The first record of each name; in 2D, of each id's digits.
};

// As addons_pardon, after a step of a level's beginning.
void entities_pardon_level(struct entities *entities);

// Whether a class is not missed: the game says so, or in 3D, only tools and clients use it.
bool map_class_is_unused(const struct entities *entities, const char *name);

// Each takes what keys it can, and warns of the rest.
void map_describe_world(const struct placing *placing);
void map_take_object(const struct placing *placing, uint32_t place);
