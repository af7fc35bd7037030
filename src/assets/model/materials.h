// The materials of an .obj, from its .mtl files. What is wrong with them is only warned of.
#pragma once

#include "assets/model/model.h"

// How the polygons of one material look.
struct paint {
    struct model_vertex vertex; // All but its place in the picture.
    uint32_t surface;
};

// Adds those of the files that an `mtllib` line names to a list, which the caller frees.
void materials_read(struct model *model, const char *files, struct buffer *materials);

// Gives the model a surface for it, unless it has one that will do. NULL is plain white.
struct paint materials_use(struct model *model, const struct buffer *materials, const char *name);
