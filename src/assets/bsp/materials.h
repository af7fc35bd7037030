// Materials for an IBSP file. A shader has many stages, and a material has one picture and a glow,
// so this chooses the stages that show most.
#pragma once

#include "assets/bsp/file.h"
#include "assets/space/draft.h"

// How a shader's surfaces are drawn: its material, and what is left to their vertices.
struct coat {
    bool is_drawn;
    uint32_t material;
    bool is_lit, takes_lightmap;
    double tint[3];  // Of its vertices' light; or if it is not lit, in place of that.
    double scale[2]; // Of places in its picture.
    bool is_decal;
};

// Adds the materials that surfaces need, and returns a coat for each of the file's shaders.
const struct coat *materials_add(struct draft *draft, const struct bsp_file *file);
