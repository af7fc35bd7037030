// The functions of fray/level.h that only look at a level.
#include "assets/level.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "fray/math.h"

const char *const LEVEL_SHAPE_NAMES[] = {"point",    "rect", "ellipse", "polygon",
                                         "polyline", "tile", "text"};
const char *const LEVEL_LAYER_NAMES[] = {"tiles", "objects", "picture"};

struct level_grid level_grid_union(struct level_grid first, struct level_grid second) {
    struct level_grid both = {.left = MIN(first.left, second.left),
                              .top = MIN(first.top, second.top)};
    both.columns = MAX(first.left + first.columns, second.left + second.columns) - both.left;
    both.rows = MAX(first.top + first.rows, second.top + second.rows) - both.top;
    return both;
}

fray_vector level_turn(fray_vector point, double degrees) {
    double sine = fray_sin(degrees * M_PI / 180);
    double cosine = fray_cos(degrees * M_PI / 180);
    if (fmod(degrees, 90) == 0) { // So that whole pixels stay whole.
        sine = round(sine);
        cosine = round(cosine);
    }
    return (fray_vector){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine, 0};
}

static int compare_name(const void *name, const void *property) {
    return strcmp(name, ((const fray_property *)property)->name);
}

const fray_property *fray_find_property(fray_properties properties, const char *name) {
    return properties.count == 0 ? NULL
                                 : bsearch(name, properties.items, properties.count,
                                           sizeof *properties.items, compare_name);
}

const fray_level_layer *fray_level_find_layer(const fray_level *level, const char *name) {
    for (uint32_t i = 0; i < level->layer_count; i++) {
        if (strcmp(level->layers[i].name, name) == 0) {
            return &level->layers[i];
        }
    }
    return NULL;
}

const fray_level_object *fray_level_find_object(const fray_level *level, const char *name) {
    for (uint32_t i = 0; i < level->object_count; i++) {
        if (strcmp(level->objects[i].name, name) == 0) {
            return &level->objects[i];
        }
    }
    return NULL;
}

static fray_cell cell_of(const fray_level *shown, const fray_level_layer *layer, int column,
                         int row) {
    const struct level *level = level_of(shown);
    const struct level_grid *grid = &level->grids[layer - shown->layers];
    bool inside = column >= grid->left && column < grid->left + grid->columns && row >= grid->top &&
                  row < grid->top + grid->rows;
    uint32_t cell =
        inside ? grid->cells[(row - grid->top) * grid->columns + column - grid->left] : 0;
    return (fray_cell){
        .tile = cell ? level->tiles[cell / CELL_TILE - 1] : NULL,
        .layer = cell ? layer : NULL,
        .column = column,
        .row = row,
        .flip_diagonal = cell & CELL_FLIP_DIAGONAL,
        .flip_x = cell & CELL_FLIP_X,
        .flip_y = cell & CELL_FLIP_Y,
    };
}

fray_cell fray_level_cell(const fray_level *level, const fray_level_layer *layer, int column,
                          int row) {
    if (layer) {
        return cell_of(level, layer, column, row);
    }
    fray_cell cell = {.column = column, .row = row};
    for (uint32_t i = level->layer_count; i > 0 && !cell.tile; i--) {
        cell = cell_of(level, &level->layers[i - 1], column, row);
    }
    return cell;
}

// What is not a number is far outside.
static int place_of(double length, double cell_size) {
    return (int)fmin(fmax(floor(length / cell_size), INT32_MIN), INT32_MAX);
}

static fray_cell cell_under(const fray_level *level, const fray_level_layer *layer,
                            fray_vector point) {
    return cell_of(level, layer, place_of(point.x - layer->offset.x, level->cell_size.x),
                   place_of(point.y - layer->offset.y, level->cell_size.y));
}

fray_cell fray_level_cell_at(const fray_level *level, const fray_level_layer *layer,
                             fray_vector point) {
    if (layer) {
        return cell_under(level, layer, point);
    }
    for (uint32_t i = level->layer_count; i > 0; i--) {
        fray_cell cell = cell_under(level, &level->layers[i - 1], point);
        if (cell.tile) {
            return cell;
        }
    }
    return (fray_cell){.column = place_of(point.x, level->cell_size.x),
                       .row = place_of(point.y, level->cell_size.y)};
}

// A ray to the right crosses the outline an odd number of times.
static bool polygon_contains(const fray_vector *points, uint32_t count, double x, double y) {
    bool inside = false;
    for (uint32_t i = 0; i < count; i++) {
        fray_vector from = points[i];
        fray_vector to = points[(i + 1) % count];
        inside ^= (from.y > y) != (to.y > y) &&
                  x < from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    }
    return inside;
}

bool fray_level_object_contains(const fray_level_object *object, fray_vector point) {
    double x = point.x - object->position.x;
    double y = point.y - object->position.y;
    fray_vector half = {object->size.x / 2, object->size.y / 2, 0};
    if (object->points) {
        return object->shape == FRAY_OBJECT_POLYGON &&
               polygon_contains(object->points, object->point_count, x, y);
    }
    fray_vector own = level_turn((fray_vector){x - half.x, y - half.y, 0}, -object->rotation);
    bool in_box = own.x >= -half.x && own.x < half.x && own.y >= -half.y && own.y < half.y;
    if (!in_box || object->shape != FRAY_OBJECT_ELLIPSE) {
        return in_box;
    }
    return (own.x / half.x) * (own.x / half.x) + (own.y / half.y) * (own.y / half.y) <= 1;
}
