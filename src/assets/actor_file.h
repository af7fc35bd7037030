// One JSON file of actors, checked on its own, and the places in it.
#pragma once

#include "assets/actors.h"

#define ACTOR_PARENT_KEY "extends"

struct actor_file {
    const struct file *file;
    struct json_t *root; // From each actor's name to its definition. The caller releases it.
};

// Checks all but the values of entity fields, and whether parents exist.
bool actor_file_read(struct actor_file *read, struct files *files, const char *name,
                     const struct actor_terms *terms, struct error *error);

// Starts an error's message with the file, and the line of the key at this path. Returns false.
bool actor_file_blame(const struct actor_file *read, const struct value_path *path,
                      struct error *error);

// Whether a list that ends with NULL, or is NULL, has a name.
bool actor_names_include(const char *const *names, const char *name);
