// Builds a clip from hulls.
#pragma once

#include "assets/space/hull.h"
#include "base/arena.h"
#include "physics/clip.h"

// A zeroed one is ready.
struct clip_builder {
    struct buffer leaves; // struct clip_node, each with its part in place of its `end`.
    struct buffer planes; // struct clip_plane.
};

void clip_builder_add(struct clip_builder *builder, uint32_t part, const struct hull *hull,
                      uint32_t contents);

// Every part that was named must be below `part_count`. The same hulls give the same bytes.
struct clip clip_builder_finish(struct clip_builder *builder, uint32_t part_count,
                                struct arena *arena);

void clip_builder_free(struct clip_builder *builder);
