// The graph of a level: spots on a grid, grouped into regions, and the questions that it answers.
//
// It never changes once it is built, and what it remembers of its answers changes none of them. So
// all the matches of a process can share one.
#pragma once

#include "navigation/mesh.h"
#include "navigation/terrain.h"

enum {
    GRAPH_CELL = 32, // A cell has one spot for each floor that crosses it.
    GRAPH_MAX_SPOTS = 1 << 17,
    GRAPH_MAX_LINKS = 10 * GRAPH_MAX_SPOTS,
    GRAPH_MAX_REGIONS = UINT16_MAX,
    GRAPH_TIMETABLE_BYTES = 6 << 20,
    GRAPH_COLUMNS = 128, // Each way. Cells this far apart share a column.
    GRAPH_MEMO_SIZE = 1024,
};

struct cell {
    int x, y;
};

// The way from one region to another.
struct timing {
    uint16_t time;   // In fiftieths of a second.
    uint16_t before; // The last region on the way; 0 if there is no way.
};

struct graph {
    struct mesh fine;
    struct mesh coarse; // A spot for each region, with the times between their centres.
    uint32_t columns[GRAPH_COLUMNS * GRAPH_COLUMNS]; // The latest spot of each.
    uint64_t key;                                    // The hash of all that it was made from.
    uint32_t print; // That of its spots and links. Unlike the key, it may be part of a match.

    struct search search;
    struct timing *timetable; // Rows from one region to all, filled as they are needed.
    uint32_t *row_regions;
    uint32_t row_count;
    struct memo {
        fray_vector point;
        uint32_t spot; // 1 more than was found there.
    } memos[GRAPH_MEMO_SIZE], last_near;
};

struct graph *graph_create(void);
void graph_free(struct graph *graph);

struct cell cell_of(fray_vector point);
fray_vector cell_centre(struct cell cell, double z);

// Enters a spot in its column. Spots must come in order.
void graph_file_spot(struct graph *graph, uint32_t spot);

// The spots of a cell, gates included: the first, for `after` 0, or the next. 0 after the last.
uint32_t graph_next_in(const struct graph *graph, struct cell cell, uint32_t after);

// The spots that are up to so many cells from a middle one. The rest starts zeroed.
struct around {
    const struct graph *graph;
    struct cell middle;
    int cells;
    struct cell done; // How far it has got, from the first corner.
    uint32_t spot;
};

// The next of them, or 0.
uint32_t around_next(struct around *around);

// The open spot of a point's cell, at its height; or 0.
uint32_t graph_open_spot_at(const struct graph *graph, fray_vector point);

// The spot from which a player can reach a point, or 0.
uint32_t graph_spot_at(struct graph *graph, struct terrain *terrain, fray_vector point);

// The same, or else the best for a player who is there to make for, or 0.
uint32_t graph_spot_near(struct graph *graph, struct terrain *terrain, fray_vector point);

// The same for one who stands there, perhaps on something that the graph does not know.
uint32_t graph_spot_afoot(struct graph *graph, struct terrain *terrain, fray_vector origin);

static inline const struct feature *graph_feature(const struct graph *graph,
                                                  const struct terrain *terrain, uint32_t spot) {
    uint32_t number = mesh_spot(&graph->fine, spot)->feature;
    return number ? &terrain->features[number - 1] : NULL;
}

// Whether it goes both ways, between neighbours.
static inline bool link_is_plain(const struct link *link) {
    return link->travel <= FRAY_TRAVEL_SWIM && link->detail == 0;
}
