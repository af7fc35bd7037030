// What a script leaves behind for the game: entities that must be sound, and not too much work.
#pragma once

#include "match/addons/addon.h"
#include "match/entity_table.h"

// Whether the engine can move and draw an entity, or a class's pattern, as a script has left one
// of its fields; or with NULL, all of them. If not, fails the context.
bool aftermath_check_entity(struct entities *entities, const struct entity_record *record,
                            const struct entity_field *field);

// A new entity belongs to the script that is acting, if one is.
void aftermath_note_maker(struct addons *addons, uint32_t index);

// Between two entities' turns: if the tick has taken too long, switches off the script that has
// made the most entities, and removes those.
void aftermath_shed_load(struct entities *entities);
