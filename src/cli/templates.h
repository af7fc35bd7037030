// The files with which `fray new` starts a game, a mod or a client module.
#pragma once

#include "base/arena.h"

// A list of them ends with an empty one.
struct template {
    const char *source; // Among Fray's shared files.
    const char *copy;   // In the new folder.
};

// Makes the folder, unless it holds one of the copies already.
bool templates_make_room(const struct template *list, const char *folder, struct arena *arena,
                         struct error *error);

// In `words`, each placeholder is followed by what takes its place. It is ended by NULL.
bool templates_copy(const struct template *list, const char *folder, const char *const *words,
                    struct arena *arena, struct error *error);

// Takes the copies away after a failure, as they would stand in the way of another try.
void templates_remove(const struct template *list, const char *folder, struct arena *arena);

// The folder as it is typed in a shell, so that no bundled name could win over it.
const char *templates_path_to(const char *folder, struct arena *arena);
