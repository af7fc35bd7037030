#include "assets/map/carving.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_PIECES = 256,     // Of one face.
    MAX_EFFORT = 1 << 28, // In pairs of boxes compared, which cost the least.
    NEIGHBOUR_EFFORT = 32,
    CUT_EFFORT = 4,
};

static const double NEAR = 1.0 / 64;
static const double LEAST_AREA = 1.0 / 16;

// A wall's face reaches this far into its neighbours, so that no crack opens between them.
static const double OVERLAP = 1;

struct neighbour {
    const struct block *block;
    const struct neighbour *next;
};

static bool boxes_touch(const fray_box *first, const fray_box *second) {
    return first->mins.x <= second->maxs.x + NEAR && second->mins.x <= first->maxs.x + NEAR &&
           first->mins.y <= second->maxs.y + NEAR && second->mins.y <= first->maxs.y + NEAR &&
           first->mins.z <= second->maxs.z + NEAR && second->mins.z <= first->maxs.z + NEAR;
}

static void introduce(struct carving *carving, const struct block *block,
                      const struct block *other) {
    if (other->cover == COVER_WALL || other->cover == block->cover) {
        const struct neighbour **list = &carving->neighbours[block - carving->blocks];
        struct neighbour *neighbour = ARENA_ARRAY(&carving->arena, struct neighbour, 1);
        *neighbour = (struct neighbour){other, *list};
        *list = neighbour;
        carving->effort_left -= NEIGHBOUR_EFFORT;
    }
}

static int compare_starts(const void *first, const void *second) {
    const struct block *one = *(const struct block *const *)first;
    const struct block *other = *(const struct block *const *)second;
    if (one->part != other->part) {
        return one->part < other->part ? -1 : 1;
    }
    if (one->bounds.mins.x != other->bounds.mins.x) {
        return one->bounds.mins.x < other->bounds.mins.x ? -1 : 1;
    }
    return (one > other) - (one < other);
}

void carving_begin(struct carving *carving, const struct block *blocks, uint32_t count) {
    *carving = (struct carving){blocks, .effort_left = MAX_EFFORT};
    carving->neighbours = ARENA_ARRAY(&carving->arena, const struct neighbour *, count);
    const struct block **sorted = ARENA_ARRAY(&carving->arena, const struct block *, count);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = &blocks[i];
    }
    qsort((void *)sorted, count, sizeof(const struct block *), compare_starts);
    for (uint32_t i = 0; i < count && carving->effort_left > 0; i++) {
        const struct block *block = sorted[i];
        for (uint32_t next = i + 1; next < count && sorted[next]->part == block->part &&
                                    sorted[next]->bounds.mins.x <= block->bounds.maxs.x + NEAR;
             next++, carving->effort_left--) {
            if (boxes_touch(&block->bounds, &sorted[next]->bounds)) {
                introduce(carving, block, sorted[next]);
                introduce(carving, sorted[next], block);
            }
        }
    }
}

void pieces_free(struct pieces *pieces) {
    buffer_free(&pieces->counts);
    buffer_free(&pieces->points);
}

void carving_end(struct carving *carving) {
    pieces_free(&carving->pieces);
    pieces_free(&carving->spare);
    arena_free(&carving->arena);
}

static void pieces_clear(struct pieces *pieces) {
    pieces->counts.size = 0;
    pieces->points.size = 0;
}

static void pieces_add(struct pieces *pieces, const fray_vector *points, uint32_t count) {
    buffer_append(&pieces->counts, &count, sizeof count);
    buffer_append(&pieces->points, points, count * sizeof *points);
}

static void fill(struct polygon *polygon, const fray_vector *points, uint32_t count) {
    polygon->count = count;
    memcpy(polygon->points, points, count * sizeof *points);
}

static bool has_area(const struct polygon *polygon) {
    return fray_length(polygon_area(polygon->points, polygon->count)) >= LEAST_AREA;
}

static bool lies_on(const struct block_face *face, struct plane plane) {
    for (uint32_t i = 0; i < face->point_count; i++) {
        if (fabs(plane_height(plane, face->points[i])) > NEAR) {
            return false;
        }
    }
    return true;
}

// The block's face in the same plane, or NULL. Both blocks must come to the same answer.
static const struct block_face *find_twin(const struct block *block,
                                          const struct block_face *face) {
    for (const struct block_face *own = block->faces; own < block->faces + block->face_count;
         own++) {
        if (fabs(fray_dot(own->plane.normal, face->plane.normal)) > 0.999 &&
            (lies_on(face, own->plane) || lies_on(own, face->plane))) {
            return own;
        }
    }
    return NULL;
}

// A block, and the one side of it that does not cut.
struct cutter {
    const struct block *block;
    const struct block_face *twin;
};

// Cuts a polygon down to what is inside the cutter. What falls off goes to `outside`, if any.
static void keep_inside(struct polygon *polygon, struct cutter cutter, struct pieces *outside) {
    for (uint32_t i = 0; i < cutter.block->face_count && polygon->count > 0; i++) {
        const struct block_face *side = &cutter.block->faces[i];
        if (side == cutter.twin) {
            continue;
        }
        if (outside) {
            struct polygon front;
            fill(&front, polygon->points, polygon->count);
            polygon_cut(&front,
                        (struct plane){fray_times(side->plane.normal, -1), -side->plane.distance});
            if (has_area(&front)) {
                pieces_add(outside, front.points, front.count);
            }
        }
        polygon_cut(polygon, side->plane);
    }
}

static void subtract(struct carving *carving, struct cutter cutter) {
    struct pieces old = carving->pieces;
    struct pieces *left = &carving->pieces;
    *left = carving->spare;
    pieces_clear(left);
    const fray_vector *points = BUFFER_ITEMS(&old.points, fray_vector);
    for (size_t i = 0; i < BUFFER_COUNT(&old.counts, uint32_t); i++) {
        uint32_t count = BUFFER_ITEMS(&old.counts, uint32_t)[i];
        struct polygon polygon;
        fill(&polygon, points, count);
        keep_inside(&polygon, cutter, NULL);
        if (has_area(&polygon)) {
            fill(&polygon, points, count);
            keep_inside(&polygon, cutter, left);
        } else {
            pieces_add(left, points, count);
        }
        carving->effort_left -= (int64_t)CUT_EFFORT * cutter.block->face_count;
        points += count;
    }
    carving->spare = old;
}

// With `only_rivals`, just those count that would show a face in the very same place.
static bool hides(struct cutter cutter, const struct block *block, const struct block_face *face,
                  bool only_rivals) {
    if (cutter.twin && fray_dot(cutter.twin->plane.normal, face->plane.normal) > 0) {
        return cutter.twin->texture->is_drawn &&
               (cutter.block->cover != block->cover || cutter.block > block);
    }
    return !only_rivals && cutter.block->cover != COVER_VEIL;
}

static fray_box bounds_of(const struct pieces *pieces) {
    const fray_vector *points = BUFFER_ITEMS(&pieces->points, fray_vector);
    fray_box bounds = {points[0], points[0]};
    for (size_t i = 1; i < BUFFER_COUNT(&pieces->points, fray_vector); i++) {
        bounds = box_union(bounds, (fray_box){points[i], points[i]});
    }
    return bounds;
}

static void carve(struct carving *carving, const struct block *block, const struct block_face *face,
                  const struct polygon *whole, bool only_rivals) {
    struct pieces *pieces = &carving->pieces;
    pieces_clear(pieces);
    pieces_add(pieces, whole->points, whole->count);
    fray_box bounds = bounds_of(pieces);
    for (const struct neighbour *neighbour = carving->neighbours[block - carving->blocks];
         neighbour && pieces->counts.size > 0 && carving->effort_left-- > 0 &&
         BUFFER_COUNT(&pieces->counts, uint32_t) < MAX_PIECES;
         neighbour = neighbour->next) {
        if (boxes_touch(&bounds, &neighbour->block->bounds)) {
            struct cutter cutter = {neighbour->block, find_twin(neighbour->block, face)};
            if (hides(cutter, block, face, only_rivals)) {
                subtract(carving, cutter);
            }
        }
    }
}

static void trim(struct polygon *polygon, fray_box box) {
    polygon_cut(polygon, (struct plane){{1, 0, 0}, box.maxs.x + OVERLAP});
    polygon_cut(polygon, (struct plane){{0, 1, 0}, box.maxs.y + OVERLAP});
    polygon_cut(polygon, (struct plane){{0, 0, 1}, box.maxs.z + OVERLAP});
    polygon_cut(polygon, (struct plane){{-1, 0, 0}, OVERLAP - box.mins.x});
    polygon_cut(polygon, (struct plane){{0, -1, 0}, OVERLAP - box.mins.y});
    polygon_cut(polygon, (struct plane){{0, 0, -1}, OVERLAP - box.mins.z});
}

// What buries a wall's face also hides it, so it is only trimmed: pieces would cost more to draw.
const struct pieces *carving_carve(struct carving *carving, const struct block *block,
                                   const struct block_face *face) {
    struct polygon whole;
    fill(&whole, face->points, face->point_count);
    carve(carving, block, face, &whole, false);
    if (block->cover == COVER_WALL && carving->pieces.counts.size > 0) {
        trim(&whole, bounds_of(&carving->pieces));
        carve(carving, block, face, &whole, true);
    }
    return &carving->pieces;
}
