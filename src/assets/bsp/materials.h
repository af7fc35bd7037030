// The materials of an IBSP file, and what else its surfaces take from their shaders.
#pragma once

#include "assets/bsp/coat.h"
#include "assets/bsp/file.h"

// Adds the materials that surfaces need. Returns the first coat of each of the file's shaders, or
// NULL for one that is not drawn.
const struct coat *const *materials_add(struct draft *draft, const struct bsp_file *file);
