#include "match/entity_sweep.h"

#include <math.h>

#include "assets/level.h"

// Boxes that overlap by less than this only touch, so that rounding opens no gap and makes no edge.
static const double SKIN = 1e-7;

#define AXES(vector) \
    { (vector).x, (vector).y, (vector).z }

static fray_vector vector_of(const double axes[SWEEP_AXES]) {
    return (fray_vector){axes[0], axes[1], axes[2]};
}

struct sweep sweep_start(const fray_entity *mover, fray_vector move) {
    return (struct sweep){AXES(mover->origin), AXES(move),    AXES(mover->mins),
                          AXES(mover->maxs),   .fraction = 1, .axis = -1};
}

fray_box sweep_reach(const struct sweep *sweep) {
    double low[SWEEP_AXES];
    double high[SWEEP_AXES];
    for (int axis = 0; axis < SWEEP_AXES; axis++) {
        double move = sweep->move[axis];
        low[axis] = sweep->start[axis] + sweep->mins[axis] + (move < 0 ? move : 0) - SKIN;
        high[axis] = sweep->start[axis] + sweep->maxs[axis] + (move > 0 ? move : 0) + SKIN;
    }
    return (fray_box){vector_of(low), vector_of(high)};
}

// A flat box belongs to the span that starts at it, so that none slips between two neighbours.
static bool spans_overlap(double low, double high, double other_low, double other_high) {
    if (low == high) {
        return other_low <= low && (low < other_high || low == other_low);
    }
    if (other_low == other_high) {
        return low <= other_low && other_low < high;
    }
    return low + SKIN < other_high && other_low + SKIN < high;
}

bool boxes_overlap(const fray_box *first, const fray_box *second) {
    return spans_overlap(first->mins.x, first->maxs.x, second->mins.x, second->maxs.x) &&
           spans_overlap(first->mins.y, first->maxs.y, second->mins.y, second->maxs.y) &&
           spans_overlap(first->mins.z, first->maxs.z, second->mins.z, second->maxs.z);
}

// The move is inside the obstacle from when it has entered on every axis until it leaves on one.
bool sweep_box(struct sweep *sweep, const fray_box *obstacle) {
    const double lows[] = AXES(obstacle->mins);
    const double highs[] = AXES(obstacle->maxs);
    double entry = -INFINITY;
    double exit = INFINITY;
    double stop = 0;
    int face = -1;
    for (int axis = 0; axis < SWEEP_AXES; axis++) {
        double start = sweep->start[axis];
        double move = sweep->move[axis];
        double low = lows[axis] - sweep->maxs[axis];
        double high = highs[axis] - sweep->mins[axis];
        if (move == 0) {
            if (!spans_overlap(start + sweep->mins[axis], start + sweep->maxs[axis], lows[axis],
                               highs[axis])) {
                return false;
            }
            continue;
        }
        double near = move > 0 ? low : high;
        double entering = (near - start) / move;
        exit = fmin(exit, ((move > 0 ? high : low) - start) / move);
        if (entering > entry) {
            entry = entering;
            face = axis;
            stop = near;
        }
    }
    bool starts_inside = entry < 0 && (face < 0 || fabs(stop - sweep->start[face]) > SKIN);
    entry = fmax(entry, 0);
    if (starts_inside || entry > exit || exit <= 0 || entry >= sweep->fraction) {
        return false;
    }
    sweep->fraction = entry;
    sweep->axis = face;
    sweep->stop = stop;
    return true;
}

static bool is_solid(fray_cell cell, const fray_property *of_layer) {
    const fray_property *own =
        cell.tile ? fray_find_property(cell.tile->properties, "solid") : NULL;
    const fray_property *solid = own ? own : of_layer;
    return cell.tile && solid && strcmp(solid->text, "true") == 0;
}

// The column or row that holds a length, kept within `count` of them from `first`.
static int clamped_cell(double length, double cell_size, int first, int count) {
    return (int)fmin(fmax(floor(length / cell_size), first), first + count - 1);
}

static bool sweep_layer(struct sweep *sweep, const fray_level *level, uint32_t place) {
    const fray_level_layer *layer = &level->layers[place];
    const struct level_grid *grid = &level_of(level)->grids[place];
    const fray_property *of_layer = fray_find_property(layer->properties, "solid");
    fray_vector size = level->cell_size;
    fray_box reach = sweep_reach(sweep);
    fray_vector low = fray_subtract(reach.mins, layer->offset);
    fray_vector high = fray_subtract(reach.maxs, layer->offset);
    int left = clamped_cell(low.x, size.x, grid->left, grid->columns);
    int right = clamped_cell(high.x, size.x, grid->left, grid->columns);
    int bottom = clamped_cell(high.y, size.y, grid->top, grid->rows);
    bool hit = false;
    for (int row = clamped_cell(low.y, size.y, grid->top, grid->rows); row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            if (is_solid(fray_level_cell(level, layer, column, row), of_layer)) {
                fray_box tile = {{column * size.x, row * size.y, -INFINITY},
                                 {(column + 1) * size.x, (row + 1) * size.y, INFINITY}};
                tile.mins = fray_add(tile.mins, layer->offset);
                tile.maxs = fray_add(tile.maxs, layer->offset);
                hit = sweep_box(sweep, &tile) || hit;
            }
        }
    }
    return hit;
}

bool sweep_tiles(struct sweep *sweep, const fray_level *level) {
    bool hit = false;
    for (uint32_t i = 0; i < level->layer_count; i++) {
        const struct level_grid *grid = &level_of(level)->grids[i];
        hit = (grid->columns > 0 && grid->rows > 0 && sweep_layer(sweep, level, i)) || hit;
    }
    return hit;
}

fray_vector sweep_end(const struct sweep *sweep) {
    double end[SWEEP_AXES];
    for (int axis = 0; axis < SWEEP_AXES; axis++) {
        end[axis] = axis == sweep->axis ? sweep->stop
                                        : sweep->start[axis] + sweep->move[axis] * sweep->fraction;
    }
    return vector_of(end);
}

fray_vector sweep_normal(const struct sweep *sweep) {
    double normal[SWEEP_AXES] = {0};
    normal[sweep->axis] = sweep->move[sweep->axis] > 0 ? -1 : 1;
    return vector_of(normal);
}
