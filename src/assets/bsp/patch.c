#include "assets/bsp/patch.h"

#include <math.h>
#include <sys/param.h>

#include "physics/geometry.h"

enum {
    MAX_STEPS = 16, // Along one arc.
    MAX_STOPS = BSP_MAX_PATCH_SIDE / 2 * MAX_STEPS + 1,
};

// One of a patch's two ways. Along it, each three control points make an arc.
struct way {
    size_t count, stride;
};

// A place along a way: so far through the arc that begins at a control point.
struct stop {
    size_t first;
    double share;
};

struct cutting {
    const struct bsp_vertex *controls;
    double tolerance;
    struct way across, down;
};

// A power of two, so that the corners of a coarser cut are among those of a finer one.
static int steps_of_arc(const struct cutting *cutting, size_t first, size_t stride) {
    const struct bsp_vertex *arc = &cutting->controls[first];
    fray_vector ends =
        fray_add(vector_of_floats(arc[0].position), vector_of_floats(arc[2 * stride].position));
    double bulge = fray_length(fray_along(ends, vector_of_floats(arc[stride].position), -2)) / 4;
    int steps = 1;
    while (steps < MAX_STEPS && bulge > cutting->tolerance * steps * steps) {
        steps *= 2;
    }
    return steps;
}

// Arcs that lie side by side get as many stops as the most curved of them needs.
static uint32_t lay_stops(const struct cutting *cutting, struct way way, struct way other,
                          struct stop stops[MAX_STOPS]) {
    uint32_t count = 0;
    for (size_t first = 0; first + 2 < way.count; first += 2) {
        int steps = 1;
        for (size_t i = 0; i < other.count; i++) {
            int needed = steps_of_arc(cutting, first * way.stride + i * other.stride, way.stride);
            steps = MAX(steps, needed);
        }
        for (int step = 0; step < steps; step++) {
            stops[count++] = (struct stop){first, (double)step / steps};
        }
    }
    stops[count++] = (struct stop){way.count - 3, 1};
    return count;
}

// How much each of an arc's control points counts, at a place on the chords of so many steps.
static void weigh(double share, int steps, double weights[3]) {
    double past = share * steps - floor(share * steps);
    double sag = past * (1 - past) / (steps * steps);
    weights[0] = (1 - share) * (1 - share) + sag;
    weights[1] = 2 * (share * (1 - share) - sag);
    weights[2] = share * share + sag;
}

// On an edge, it keeps to the chords which that edge would have on its own.
static void weigh_along(const struct cutting *cutting, struct way way, struct stop stop,
                        struct way other, struct stop beside, double weights[3]) {
    int steps = MAX_STEPS;
    if (beside.share == 0 || beside.share == 1) {
        size_t edge = beside.first + (beside.share == 1 ? 2 : 0);
        steps = steps_of_arc(cutting, stop.first * way.stride + edge * other.stride, way.stride);
    }
    weigh(stop.share, steps, weights);
}

static struct bsp_vertex vertex_at(const struct cutting *cutting, struct stop column,
                                   struct stop row) {
    double across[3];
    double down[3];
    weigh_along(cutting, cutting->across, column, cutting->down, row, across);
    weigh_along(cutting, cutting->down, row, cutting->across, column, down);
    struct {
        double position[3], normal[3], color[4], picture[2], lightmap[2];
    } sum = {0};
    for (size_t i = 0; i < 9; i++) {
        double weight = across[i % 3] * down[i / 3];
        const struct bsp_vertex *control =
            &cutting->controls[(row.first + i / 3) * cutting->down.stride + column.first + i % 3];
        for (int axis = 0; axis < 3; axis++) {
            sum.position[axis] += weight * control->position[axis];
            sum.normal[axis] += weight * control->normal[axis];
        }
        for (int channel = 0; channel < 4; channel++) {
            sum.color[channel] += weight * control->color[channel];
        }
        for (int axis = 0; axis < 2; axis++) {
            sum.picture[axis] += weight * control->picture[axis];
            sum.lightmap[axis] += weight * control->lightmap[axis];
        }
    }
    struct bsp_vertex vertex = {0};
    for (int axis = 0; axis < 3; axis++) {
        vertex.position[axis] = (float)sum.position[axis];
        vertex.normal[axis] = (float)sum.normal[axis];
    }
    for (int channel = 0; channel < 4; channel++) {
        vertex.color[channel] = (uint8_t)sum.color[channel];
    }
    for (int axis = 0; axis < 2; axis++) {
        vertex.picture[axis] = (float)sum.picture[axis];
        vertex.lightmap[axis] = (float)sum.lightmap[axis];
    }
    return vertex;
}

bool patch_cut(struct patch_net *net, const struct bsp_file *file, const struct bsp_surface *patch,
               double tolerance, struct error *error) {
    const struct cutting cutting = {&file->vertices[patch->vertices.first],
                                    tolerance,
                                    {patch->columns, 1},
                                    {patch->rows, patch->columns}};
    struct stop columns[MAX_STOPS];
    struct stop rows[MAX_STOPS];
    net->columns = lay_stops(&cutting, cutting.across, cutting.down, columns);
    net->rows = lay_stops(&cutting, cutting.down, cutting.across, rows);
    net->total += (size_t)net->columns * net->rows;
    if (net->total > BSP_MAX_VERTICES) {
        return error_set(error, ERROR_VALUE, "its patches need more than %d vertices",
                         BSP_MAX_VERTICES);
    }
    net->vertices.size = 0;
    for (uint32_t row = 0; row < net->rows; row++) {
        for (uint32_t column = 0; column < net->columns; column++) {
            struct bsp_vertex vertex = vertex_at(&cutting, columns[column], rows[row]);
            buffer_append(&net->vertices, &vertex, sizeof vertex);
        }
    }
    return true;
}

void patch_cell(const struct patch_net *net, uint32_t cell, uint32_t corners[4]) {
    corners[0] = cell + cell / (net->columns - 1);
    corners[1] = corners[0] + 1;
    corners[2] = corners[1] + net->columns;
    corners[3] = corners[0] + net->columns;
}
