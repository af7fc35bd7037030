#include "navigation/graph.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"

enum {
    MAX_CANDIDATES = 6
};

static const double MAX_COORDINATE = 1e7;

// Where a spot may be, from a point.
struct range {
    int cells;
    double across, above, below;
    double climb_weight; // How much a unit of height counts, in a spot that is above the point.
};

static const struct range WITHIN_REACH = {1, 52, 40, 88, 0.7};
static const struct range IN_WATER = {1, 52, 1024, 1024, 0.7};
static const struct range ON_A_LEVEL = {4, 160, 40, 40, 2};
static const struct range NEARBY = {3, 128, 64, 512, 2};
static const struct range FAR_OFF = {10, 400, 128, 2048, 2};

struct candidate {
    uint32_t spot;
    double score;
};

struct graph *graph_create(void) {
    struct graph *graph = memory_zeroed(sizeof *graph);
    mesh_open(&graph->fine);
    mesh_open(&graph->coarse);
    return graph;
}

void graph_free(struct graph *graph) {
    if (graph) {
        mesh_free(&graph->fine);
        mesh_free(&graph->coarse);
        search_free(&graph->search);
        free(graph->timetable);
        free(graph->row_regions);
        free(graph);
    }
}

static int cell_along(double coordinate) {
    double cells = (clamped(coordinate, -MAX_COORDINATE, MAX_COORDINATE) + MAX_COORDINATE);
    return (int)(cells / GRAPH_CELL + 0.5) - (int)(MAX_COORDINATE / GRAPH_CELL);
}

struct cell cell_of(fray_vector point) {
    return (struct cell){cell_along(point.x), cell_along(point.y)};
}

fray_vector cell_centre(struct cell cell, double z) {
    return (fray_vector){(double)cell.x * GRAPH_CELL, (double)cell.y * GRAPH_CELL, z};
}

static size_t column_of(struct cell cell) {
    return (size_t)cell.y % GRAPH_COLUMNS * GRAPH_COLUMNS + (size_t)cell.x % GRAPH_COLUMNS;
}

void graph_file_spot(struct graph *graph, uint32_t spot) {
    uint32_t *column = &graph->columns[column_of(cell_of(mesh_origin(&graph->fine, spot)))];
    mesh_spot(&graph->fine, spot)->next = *column;
    *column = spot;
}

uint32_t graph_next_in(const struct graph *graph, struct cell cell, uint32_t after) {
    const struct mesh *mesh = &graph->fine;
    uint32_t spot = after ? mesh_spot(mesh, after)->next : graph->columns[column_of(cell)];
    fray_vector centre = cell_centre(cell, 0);
    for (; spot; spot = mesh_spot(mesh, spot)->next) {
        fray_vector apart = vector_abs(fray_subtract(mesh_origin(mesh, spot), centre));
        if (apart.x < GRAPH_CELL && apart.y < GRAPH_CELL) {
            break;
        }
    }
    return spot;
}

uint32_t around_next(struct around *around) {
    struct cell *done = &around->done;
    for (; done->y <= 2 * around->cells; done->y++, done->x = 0) {
        for (; done->x <= 2 * around->cells; done->x++) {
            struct cell cell = {around->middle.x - around->cells + done->x,
                                around->middle.y - around->cells + done->y};
            around->spot = graph_next_in(around->graph, cell, around->spot);
            if (around->spot) {
                return around->spot;
            }
        }
    }
    return 0;
}

uint32_t graph_open_spot_at(const struct graph *graph, fray_vector point) {
    for (uint32_t spot = 0; (spot = graph_next_in(graph, cell_of(point), spot));) {
        if (spot_is_open(mesh_spot(&graph->fine, spot)) &&
            __builtin_fabs(mesh_origin(&graph->fine, spot).z - point.z) <= STRIDE_STEP_HEIGHT) {
            return spot;
        }
    }
    return 0;
}

// Keeps the best few in order.
static void offer(struct candidate *best, struct candidate candidate) {
    for (int i = 0; i < MAX_CANDIDATES && candidate.spot; i++) {
        if (!best[i].spot || candidate.score < best[i].score) {
            struct candidate displaced = best[i];
            best[i] = candidate;
            candidate = displaced;
        }
    }
}

static void gather(const struct graph *graph, fray_vector point, const struct range *range,
                   struct candidate *best) {
    struct around around = {graph, cell_of(point), .cells = range->cells};
    for (uint32_t spot; (spot = around_next(&around));) {
        fray_vector origin = mesh_origin(&graph->fine, spot);
        double across = flat_distance(origin, point);
        double rise = origin.z - point.z;
        if (across <= range->across && rise <= range->above && -rise <= range->below &&
            !(mesh_spot(&graph->fine, spot)->flags & SPOT_GATE)) {
            double height = rise > 0 ? rise * range->climb_weight : -rise;
            offer(best, (struct candidate){spot, across + height});
        }
    }
}

// The nearest in range that no wall hides.
static uint32_t find(const struct graph *graph, struct terrain *terrain, fray_vector point,
                     const struct range *range) {
    struct candidate best[MAX_CANDIDATES] = {0};
    gather(graph, point, range, best);
    for (int i = 0; i < MAX_CANDIDATES && best[i].spot; i++) {
        fray_vector origin = mesh_origin(&graph->fine, best[i].spot);
        bool is_beside =
            spot_is_open(mesh_spot(&graph->fine, best[i].spot)) && best[i].score < GRAPH_CELL;
        if (is_beside ||
            terrain_ray(terrain, origin, raised(point, 1), FRAY_MASK_PLAYER).fraction > 0.95) {
            return best[i].spot;
        }
    }
    return range == &FAR_OFF ? best[0].spot : 0;
}

uint32_t graph_spot_at(struct graph *graph, struct terrain *terrain, fray_vector point) {
    struct memo *memo = &graph->memos[hash_bytes(&point, sizeof point) % GRAPH_MEMO_SIZE];
    if (!memo->spot || !fray_same(memo->point, point)) {
        uint32_t spot = find(graph, terrain, point, &WITHIN_REACH);
        if (!spot && terrain_is_wet(terrain, point)) {
            spot = find(graph, terrain, point, &IN_WATER);
        }
        *memo = (struct memo){point, spot + 1};
    }
    return memo->spot - 1;
}

uint32_t graph_spot_near(struct graph *graph, struct terrain *terrain, fray_vector point) {
    struct memo *memo = &graph->last_near;
    if (!memo->spot || !fray_same(memo->point, point)) {
        uint32_t spot = graph_spot_at(graph, terrain, point);
        spot = spot ? spot : find(graph, terrain, point, &NEARBY);
        spot = spot ? spot : find(graph, terrain, point, &FAR_OFF);
        *memo = (struct memo){point, spot + 1};
    }
    return memo->spot - 1;
}

uint32_t graph_spot_afoot(struct graph *graph, struct terrain *terrain, fray_vector origin) {
    uint32_t spot = graph_spot_at(graph, terrain, origin);
    if (!spot || origin.z - mesh_origin(&graph->fine, spot).z > ON_A_LEVEL.below) {
        spot = find(graph, terrain, origin, &ON_A_LEVEL);
    }
    return spot ? spot : graph_spot_near(graph, terrain, origin);
}
