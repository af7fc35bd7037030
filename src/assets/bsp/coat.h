// Coats. A shader has many stages, and a material has one picture and a glow, so this chooses the
// stages that show most.
#pragma once

#include "assets/bsp/shaders.h"
#include "assets/space/draft.h"

// How a shader's surfaces are drawn: its material, and what is left to their vertices.
struct coat {
    uint32_t material;
    bool is_lit, takes_lightmap;
    double tint[3];  // Of its vertices' light; or if it is not lit, in place of that.
    double scale[2]; // Of places in its picture.
    bool is_decal;
    bool is_faded;           // By its vertices' alpha.
    const struct coat *next; // One that is laid over it, or NULL.
};

// Adds its materials to the look. Returns NULL if it shows nothing, as fog does.
const struct coat *coat_add(struct draft *draft, const struct shader *shader);
