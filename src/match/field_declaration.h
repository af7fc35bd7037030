// From a declaration to a field: of an entity, or of what passes between a game and a script.
#pragma once

#include "match/entity_field.h"

// Adds `vector` and `entity`, which no message can hold.
void field_add_types(struct schema *schema);

// Fills in all but the offset.
bool field_of_member(const struct member *member, struct entity_field *field, struct error *error);
size_t field_alignment(enum field_kind kind);

// `text` is NULL where the declaration has no default.
bool field_set_default(const struct entity_field *field, void *blank, const char *text,
                       struct arena *arena, struct error *error);
