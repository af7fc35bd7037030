// The assets that a match has precached: in order, for viewers and savegames, and by name.
#pragma once

#include "base/names.h"
#include "base/reader.h"

// A zeroed list is empty.
struct precached {
    struct buffer cues; // One for each asset. That of a model whose mesh is wanted has data.
    struct names all, meshes;
    struct arena arena;
};

bool precached_has(const struct precached *precached, const char *name, bool as_mesh);
void precached_add(struct precached *precached, const char *name, bool as_mesh);

// Adds the cues of a list that was saved.
void precached_load(struct precached *precached, struct span cues);

void precached_free(struct precached *precached);
