// The light that a compiler has left in an IBSP file: lightmaps, and the grid for models.
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "assets/bsp/bsp.h"
#include "base/memory.h"

_Static_assert((int)BSP_LIGHTMAP_SIDE == LOOK_LIGHTMAP_SIDE, "lightmaps are not resized");

static const double USUAL_STEP[3] = {64, 64, 128};

// What is too bright keeps its hue.
void bsp_scale_light(const uint8_t light[3], uint8_t scaled[3]) {
    int brightest = MAX(light[0], MAX(light[1], light[2]));
    for (int i = 0; i < 3; i++) {
        scaled[i] = (uint8_t)(brightest < 128 ? light[i] * 2 : light[i] * 255 / brightest);
    }
}

void bsp_add_lightmap(struct level_look *look, const struct bsp_lightmap *lightmap) {
    uint8_t *scaled = buffer_reserve(&look->lightmaps, sizeof *lightmap);
    for (size_t i = 0; i < COUNT_OF(lightmap->colors); i++) {
        bsp_scale_light(lightmap->colors[i], &scaled[3 * i]);
    }
    look->lightmaps.size += sizeof *lightmap;
}

// Its points are the whole multiples of its step that lie within the world. Returns whether the
// file has just so many.
static bool lay_out(struct light_grid *grid, const struct bsp_file *file, fray_properties world) {
    const fray_property *size = fray_find_property(world, "gridsize");
    const char *text = size ? size->text : "";
    double steps[3];
    double origin[3];
    double total = 1;
    for (int axis = 0; axis < 3; axis++) {
        char *end;
        double step = strtod(text, &end);
        text = end;
        steps[axis] = step >= 1 ? step : USUAL_STEP[axis];
        double first = ceil(file->models[0].mins[axis] / steps[axis]);
        double count = floor(file->models[0].maxs[axis] / steps[axis]) - first + 1;
        origin[axis] = first * steps[axis];
        if (!(count >= 1 && count <= file->grid_count && fabs(origin[axis]) <= SPACE_MAX_LENGTH &&
              steps[axis] <= SPACE_MAX_LENGTH)) {
            return false;
        }
        grid->counts[axis] = (uint32_t)count;
        total *= count;
    }
    grid->origin = (fray_vector){origin[0], origin[1], origin[2]};
    grid->step = (fray_vector){steps[0], steps[1], steps[2]};
    return total == file->grid_count;
}

// About half of a model faces the directed light. Returns false for a point within a wall.
static bool light_at(const struct bsp_grid_point *point, uint8_t color[3]) {
    uint8_t light[3];
    for (int i = 0; i < 3; i++) {
        light[i] = (uint8_t)((2 * point->ambient[i] + point->directed[i]) / 3);
    }
    if ((light[0] | light[1] | light[2]) == 0) {
        return false;
    }
    bsp_scale_light(light, color);
    return true;
}

// A point within a wall borrows from a neighbour, or models would darken as they neared the wall.
static void light_point(const struct light_grid *grid, const struct bsp_file *file, size_t number,
                        uint8_t color[3]) {
    const size_t strides[] = {(size_t)grid->counts[0] * grid->counts[1], grid->counts[0], 1};
    bool is_lit = light_at(&file->grid[number], color);
    for (size_t i = 0; i < 6 && !is_lit; i++) {
        size_t neighbour = i % 2 ? number - strides[i / 2] : number + strides[i / 2];
        is_lit = neighbour < file->grid_count && light_at(&file->grid[neighbour], color);
    }
}

void bsp_add_grid(struct draft *draft, const struct bsp_file *file) {
    struct light_grid grid = {0};
    if (!lay_out(&grid, file, draft->world)) {
        if (file->grid_count > 0) {
            asset_warn(draft->reading, "models are lit plainly: the light grid does not fit");
        }
        return;
    }
    size_t size = (size_t)file->grid_count * 3;
    uint8_t *colors = memset(buffer_reserve(&grid.colors, size), 0, size);
    for (size_t i = 0; i < file->grid_count; i++) {
        light_point(&grid, file, i, &colors[3 * i]);
    }
    grid.colors.size = size;
    draft->look.grid = grid;
}
