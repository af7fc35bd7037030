// The steps of reading an IBSP file into a draft.
#pragma once

#include "assets/bsp/file.h"
#include "assets/space/draft.h"

// Brushes and patches. All brushes of a part that `is_trigger` are solid, whatever their shader.
bool bsp_add_solids(struct draft *draft, const struct bsp_file *file, const bool *is_trigger,
                    struct error *error);

// All of the look: surfaces, with their materials and lightmaps, and the light grid.
bool bsp_add_look(struct draft *draft, const struct bsp_file *file, struct error *error);

void bsp_add_lightmap(struct level_look *look, const struct bsp_lightmap *lightmap);
void bsp_add_grid(struct draft *draft, const struct bsp_file *file);

// From the file's light, where 64 leaves a picture as it is, to the look's.
void bsp_scale_light(const uint8_t light[3], uint8_t scaled[3]);
