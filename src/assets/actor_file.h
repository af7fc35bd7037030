// One JSON file of actors, checked on its own. Its root leads from each one's name to its
// definition.
#pragma once

#include "assets/actors.h"
#include "assets/json_file.h"

#define ACTOR_PARENT_KEY "extends"

// Checks all but the values of entity fields, and whether parents exist.
bool actor_file_read(struct json_file *read, struct files *files, const char *name,
                     const struct actor_terms *terms, struct error *error);
