// A mesh: spots, the one-way links between them, and searches for the quickest way along those.
//
// Spot 0 and link 0 stand for none.
#pragma once

#include "base/buffer.h"
#include "physics/geometry.h"

enum {
    SPOT_WET = 1 << 0,    // A player swims there.
    SPOT_AFLOAT = 1 << 1, // At the surface, with no ground.
    SPOT_GATE = 1 << 2,   // Where one enters a pad or a teleporter, and cannot stay.
    SPOT_BRINK = 1 << 3,  // Beside a drop, a hazard or a gate.
    SPOT_TIGHT = 1 << 4,  // Some way on from it is steep, low, or along a wall.
    SPOT_LIFT = 1 << 5,   // On a lift at its start.
    SPOT_HOMING = 1 << 6, // Of a region: a way leads from it to the main part of the level.
};

enum {
    SIDE_COUNT = 8,
    ALL_SIDES = (1 << SIDE_COUNT) - 1,
};

// Neither has padding, as both are written to files as they lie.
struct spot {
    float origin[3];
    uint32_t first_link;
    uint32_t next; // An earlier spot of its column. For a region, the spot at its centre.
    uint32_t region;
    uint16_t feature; // 1 + the index of its gate or its lift, or 0.
    uint8_t flags;
    uint8_t sides; // A bit for each neighbouring cell to which one can walk or swim.
};

struct link {
    uint32_t to;
    uint32_t next; // An earlier link of the same spot.
    uint16_t cost; // In milliseconds, with something added for risk.
    uint8_t travel;
    uint8_t detail; // As a leap's.
};

struct mesh {
    struct buffer spots, links;
};

static inline struct spot *mesh_spot(const struct mesh *mesh, uint32_t spot) {
    return &BUFFER_ITEMS(&mesh->spots, struct spot)[spot];
}

static inline struct link *mesh_link(const struct mesh *mesh, uint32_t link) {
    return &BUFFER_ITEMS(&mesh->links, struct link)[link];
}

static inline fray_vector mesh_origin(const struct mesh *mesh, uint32_t spot) {
    return vector_of_floats(mesh_spot(mesh, spot)->origin);
}

// Each is one more than the last.
static inline uint32_t mesh_spot_end(const struct mesh *mesh) {
    return (uint32_t)BUFFER_COUNT(&mesh->spots, struct spot);
}

static inline uint32_t mesh_link_end(const struct mesh *mesh) {
    return (uint32_t)BUFFER_COUNT(&mesh->links, struct link);
}

// Whether there is room to stray from it, on every side.
static inline bool spot_is_open(const struct spot *spot) {
    return spot->sides == ALL_SIDES && !(spot->flags & (SPOT_BRINK | SPOT_TIGHT));
}

void mesh_open(struct mesh *mesh);
void mesh_free(struct mesh *mesh);
uint32_t mesh_add_spot(struct mesh *mesh, fray_vector origin, unsigned flags);
void mesh_add_link(struct mesh *mesh, uint32_t from, uint32_t to, double seconds, unsigned travel,
                   unsigned detail);

// The link from one to the other, or 0.
uint32_t mesh_find_link(const struct mesh *mesh, uint32_t from, uint32_t to);

// What to search for. Zero means no limit, in each member but the first.
struct quest {
    uint32_t from, to;
    double speed; // If given, the search heads for `to`, as if nothing were faster than this.
    uint32_t most_cost;
    const uint32_t *regions; // It keeps to these.
    uint32_t region_count;
    uint32_t shunned; // A link to take only if there is no other way.
};

// The quickest way to a spot that a search has found.
struct visit {
    uint32_t search; // Which one.
    uint32_t cost;
    uint32_t before, link;
    bool done;
};

// Memory for searches, none of which depends on an earlier one. It starts zeroed.
struct search {
    struct buffer visits, heap;
    uint32_t number;
    uint64_t work; // How many spots have been visited.
};

// Returns the spot at which it has ended, or 0 if there was none.
uint32_t search_run(struct search *search, const struct mesh *mesh, const struct quest *quest);

// NULL if the last search did not get there.
static inline const struct visit *search_visit(const struct search *search, uint32_t spot) {
    const struct visit *visit = &BUFFER_ITEMS(&search->visits, struct visit)[spot];
    return visit->search == search->number ? visit : NULL;
}

void search_free(struct search *search);
