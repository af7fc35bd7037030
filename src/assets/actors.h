// Actors: classes of entity that are defined in JSON. docs/actors.md has the layout.
#pragma once

#include "base/files.h"
#include "schema/value.h"

enum {
    ACTORS_MAX_COUNT = 4096,
    ACTORS_MAX_DEPTH = 32,     // Of an actor's ancestors.
    ACTORS_MAX_SIZE = 8 << 20, // Of all as JSON, each with what it inherits.
};

// What a game lets its actors say. Each list ends with NULL, and may be NULL.
struct actor_terms {
    const char *const *files;   // Each is laid over those before it.
    const char *const *classes; // Those in code, which an actor may extend or add to.
    const char *const *fields;  // The names of an entity's fields, whose values the caller checks.
    const struct type *traits;  // A record of what else an actor may have, or NULL.
};

struct actor {
    const char *name;      // If a class in code has it too, the actor adds to that class.
    const char *parent;    // The actor or the class that it extends, or NULL.
    struct json_t *fields; // An object of entity fields, with those of its ancestors.
    struct json_t *traits; // The same for its traits, whose values are valid.
};

// Zeroed, it has none.
struct actors {
    struct actor *list; // Each comes after its parent.
    size_t count;
    struct actor_sources *sources;
};

// Reads the files as rules, resolves inheritance and checks the outcome. Free the actors
// afterwards, even if this fails.
bool actors_load(struct actors *actors, struct files *files, const struct actor_terms *terms,
                 struct error *error);
void actors_free(struct actors *actors);

const struct actor *actors_find(const struct actors *actors, const char *name);

// Starts an error's message with the file and the line that gave an actor this field, which may be
// an ancestor's, or that define the actor, for a NULL field. Returns false.
bool actors_blame(const struct actors *actors, const struct actor *actor, const char *field,
                  struct error *error);

// Moves the traits out of an object, into a new one that the caller releases.
struct json_t *actors_take_traits(struct json_t *fields, const struct type *traits);
