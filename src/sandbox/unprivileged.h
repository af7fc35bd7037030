// Gives up root, whom limits on processes do not bind, before a sandbox is built.
#pragma once

#include "base/arena.h"
#include "sandbox/confinement.h"

// Makes the calling process `nobody`, with a view of the mounts of its own. Their sources may lie
// behind a door that is closed to that user, such as /root, so they are first bound to open places.
// Returns the mounts from there, or NULL.
const struct mount *unprivileged_become(const struct mount *mounts, struct arena *arena,
                                        struct error *error);
