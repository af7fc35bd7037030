#include "assets/space/clip_builder.h"

#include <math.h>

enum {
    BIN_COUNT = 16,
    MAX_CHOSEN_DEPTH = 48, // Below this, leaves are only halved, which bounds the depth.
};

// What is traced is mostly about a player's size, which makes a flat node cost more than its area.
static const double TRACE_SIZE = 48;

static const fray_box NO_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void set_box(struct clip_node *node, fray_box box) {
    const double mins[] = {box.mins.x, box.mins.y, box.mins.z};
    const double maxs[] = {box.maxs.x, box.maxs.y, box.maxs.z};
    for (int axis = 0; axis < 3; axis++) {
        node->mins[axis] = (float)mins[axis];
        node->maxs[axis] = (float)maxs[axis];
    }
}

void clip_builder_add(struct clip_builder *builder, uint32_t part, const struct hull *hull,
                      uint32_t contents) {
    struct clip_node leaf = {
        .end = part,
        .contents = contents,
        .first_plane = (uint32_t)BUFFER_COUNT(&builder->planes, struct clip_plane),
    };
    set_box(&leaf, hull->bounds);
    hull_write_planes(hull, &builder->planes);
    leaf.plane_count =
        (uint32_t)BUFFER_COUNT(&builder->planes, struct clip_plane) - leaf.first_plane;
    buffer_append(&builder->leaves, &leaf, sizeof leaf);
}

// A run of leaves.
struct bunch {
    struct clip_node *leaves;
    uint32_t count;
};

struct bin {
    fray_box box;
    uint32_t count;
};

// Leaves go into bins by their centres along an axis. Those below `bin` go to the first child.
struct split {
    int axis, bin;
    double low, scale;
    double cost;
};

static double centre_of(const struct clip_node *leaf, int axis) {
    return ((double)leaf->mins[axis] + leaf->maxs[axis]) / 2;
}

static int bin_of(const struct split *split, const struct clip_node *leaf) {
    return (int)lesser((centre_of(leaf, split->axis) - split->low) * split->scale, BIN_COUNT - 1);
}

static struct bin merged(struct bin first, struct bin second) {
    return (struct bin){box_union(first.box, second.box), first.count + second.count};
}

// How likely a trace is to enter it, times what it would find there.
static double cost_of(struct bin bin) {
    fray_vector size = fray_add(fray_subtract(bin.box.maxs, bin.box.mins),
                                (fray_vector){TRACE_SIZE, TRACE_SIZE, TRACE_SIZE});
    return bin.count ? (size.x * size.y + size.y * size.z + size.z * size.x) * bin.count : INFINITY;
}

static struct split split_along(struct bunch bunch, int axis) {
    struct split split = {axis, .low = INFINITY, .cost = INFINITY};
    double high = -INFINITY;
    for (uint32_t i = 0; i < bunch.count; i++) {
        split.low = lesser(split.low, centre_of(&bunch.leaves[i], axis));
        high = greater(high, centre_of(&bunch.leaves[i], axis));
    }
    if (high - split.low < 1e-6) {
        return split;
    }
    split.scale = BIN_COUNT / (high - split.low);
    struct bin bins[BIN_COUNT];
    for (int i = 0; i < BIN_COUNT; i++) {
        bins[i] = (struct bin){NO_BOX, 0};
    }
    for (uint32_t i = 0; i < bunch.count; i++) {
        struct bin *bin = &bins[bin_of(&split, &bunch.leaves[i])];
        *bin = merged(*bin, (struct bin){clip_node_box(&bunch.leaves[i]), 1});
    }
    double costs_below[BIN_COUNT];
    struct bin sum = {NO_BOX, 0};
    for (int i = 0; i < BIN_COUNT; i++) {
        costs_below[i] = cost_of(sum);
        sum = merged(sum, bins[i]);
    }
    sum = (struct bin){NO_BOX, 0};
    for (int i = BIN_COUNT - 1; i > 0; i--) {
        sum = merged(sum, bins[i]);
        if (costs_below[i] + cost_of(sum) < split.cost) {
            split.cost = costs_below[i] + cost_of(sum);
            split.bin = i;
        }
    }
    return split;
}

// Puts the first child's leaves first, and returns how many they are.
static uint32_t divide(struct bunch bunch, int depth) {
    struct split best = {.cost = INFINITY};
    for (int axis = 0; axis < 3 && bunch.count > 2 && depth < MAX_CHOSEN_DEPTH; axis++) {
        struct split split = split_along(bunch, axis);
        best = split.cost < best.cost ? split : best;
    }
    if (best.cost == INFINITY) {
        return bunch.count / 2;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < bunch.count; i++) {
        struct clip_node leaf = bunch.leaves[i];
        if (bin_of(&best, &leaf) < best.bin) {
            bunch.leaves[i] = bunch.leaves[count];
            bunch.leaves[count++] = leaf;
        }
    }
    return count;
}

// Writes the bunch's tree from the node `at` on, and returns its end.
static uint32_t grow(struct clip_node *nodes, uint32_t at, struct bunch bunch, int depth) {
    if (bunch.count == 1) {
        nodes[at] = bunch.leaves[0];
        return nodes[at].end = at + 1;
    }
    uint32_t count = divide(bunch, depth);
    uint32_t second = grow(nodes, at + 1, (struct bunch){bunch.leaves, count}, depth + 1);
    uint32_t end =
        grow(nodes, second, (struct bunch){bunch.leaves + count, bunch.count - count}, depth + 1);
    nodes[at] =
        (struct clip_node){.end = end, .contents = nodes[at + 1].contents | nodes[second].contents};
    set_box(&nodes[at], box_union(clip_node_box(&nodes[at + 1]), clip_node_box(&nodes[second])));
    return end;
}

// Returns each part's leaves, in the order in which they came.
static struct bunch *sort_by_part(const struct buffer *list, uint32_t part_count,
                                  struct arena *arena) {
    const struct clip_node *leaves = BUFFER_ITEMS(list, struct clip_node);
    size_t count = BUFFER_COUNT(list, struct clip_node);
    struct bunch *bunches = ARENA_ARRAY(arena, struct bunch, part_count);
    for (size_t i = 0; i < count; i++) {
        bunches[leaves[i].end].count++;
    }
    for (uint32_t part = 0; part < part_count; part++) {
        bunches[part] =
            (struct bunch){ARENA_ARRAY(arena, struct clip_node, bunches[part].count), 0};
    }
    for (size_t i = 0; i < count; i++) {
        struct bunch *bunch = &bunches[leaves[i].end];
        bunch->leaves[bunch->count++] = leaves[i];
    }
    return bunches;
}

struct clip clip_builder_finish(struct clip_builder *builder, uint32_t part_count,
                                struct arena *arena) {
    struct arena scratch = {0};
    const struct bunch *bunches = sort_by_part(&builder->leaves, part_count, &scratch);
    struct clip_part *parts = ARENA_ARRAY(arena, struct clip_part, part_count);
    struct clip_node *nodes = arena_allocate(arena, 2 * builder->leaves.size);
    uint32_t end = 0;
    for (uint32_t part = 0; part < part_count; part++) {
        parts[part].first = end;
        end = bunches[part].count > 0 ? grow(nodes, end, bunches[part], 0) : end;
        parts[part].end = end;
    }
    arena_free(&scratch);
    return (struct clip){
        .parts = parts,
        .nodes = nodes,
        .planes = (void *)arena_copy(arena, builder->planes.bytes, builder->planes.size),
        .part_count = part_count,
        .node_count = end,
        .plane_count = (uint32_t)BUFFER_COUNT(&builder->planes, struct clip_plane),
    };
}

void clip_builder_free(struct clip_builder *builder) {
    buffer_free(&builder->leaves);
    buffer_free(&builder->planes);
}
