// A texture of a .map: what its name says about a face, and about the brush that has it.
#pragma once

#include "assets/map/outline.h"

enum {
    TEXTURE_MAX_NAME_SIZE = 255,
    TEXTURE_MAX_COUNT = 1 << 13,
    TEXTURE_BUCKET_COUNT = 1024,
};

// A brush has the last of these that any of its sides has.
enum substance {
    SUBSTANCE_SOLID,
    SUBSTANCE_CLIP,
    SUBSTANCE_LIQUID,
    SUBSTANCE_MIST,   // It is only seen.
    SUBSTANCE_NOTE,   // It is meant for a compiler, and is left out.
    SUBSTANCE_ORIGIN, // It marks the point about which its entity turns.
};

// What a side asks for.
struct texture_use {
    struct span name;
    struct side_flags flags;
    double transparency; // Its entity's.
};

struct texture {
    struct texture_use use;
    const char *name; // In lower case, with * for star_ and + for plus_, and without _fbr.
    enum substance substance;
    uint32_t contents; // Beyond those of its substance.
    bool is_drawn, has_holes;
    double transparency;

    uint32_t material; // 1 + its place in the look, once it has one.
    struct texture *next;
};

// A zeroed one with an arena is ready.
struct textures {
    struct arena *arena;
    struct texture *buckets[TEXTURE_BUCKET_COUNT];
    uint32_t count;
};

// NULL if there are too many.
struct texture *textures_find(struct textures *textures, struct texture_use use);

// A name as a texture has it.
const char *texture_plain_name(struct span name, struct arena *arena);
