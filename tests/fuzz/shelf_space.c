// What a match and a client do with a 3D level.
#include "shelf.h"

#include <jansson.h>
#include <math.h>

#include "assets/space/look.h"
#include "base/reader.h"
#include "physics/movement.h"
#include "physics/ray.h"

enum {
    MAX_TRACED_PARTS = 8,
    MAX_WALKERS = 3,
    WALK_TICKS = 10,
};

static void check_tree(const struct clip *clip, struct clip_part part) {
    REQUIRE(part.first <= part.end && part.end <= clip->node_count);
    for (uint32_t at = part.first; at < part.end; at++) {
        const struct clip_node *node = &clip->nodes[at];
        fray_vector reach = box_reach(clip_node_box(node));
        REQUIRE(node->end > at && node->end <= part.end);
        REQUIRE(node->first_plane + node->plane_count <= clip->plane_count);
        REQUIRE(reach.x >= 0 && reach.y >= 0 && reach.z >= 0 && isfinite(fray_length(reach)));
    }
}

static void trace_across(const struct obstacle *obstacle, fray_box body) {
    fray_box around = box_grown(obstacle_bounds(obstacle), 64);
    struct trace_query query = {around.mins, around.maxs, body, UINT32_MAX};
    struct trace trace = space_trace((struct space){obstacle, 1}, &query);
    REQUIRE(trace.fraction >= 0 && trace.fraction <= 1 && !trace.starts_inside);
    REQUIRE(isfinite(fray_length(trace.end)) && isfinite(fray_length(trace.normal)));
}

void clip_explore(const struct clip *clip) {
    for (uint32_t i = 0; i < clip->plane_count; i++) {
        REQUIRE(fabs(fray_length(vector_of_floats(clip->planes[i].normal)) - 1) < 1e-3);
        REQUIRE(isfinite(clip->planes[i].distance));
    }
    for (uint32_t part = 0; part < clip->part_count; part++) {
        check_tree(clip, clip->parts[part]);
    }
    for (uint32_t part = 0; part < clip->part_count && part < MAX_TRACED_PARTS; part++) {
        trace_across(&(struct obstacle){.clip = clip, .part = part}, (fray_box){0});
        trace_across(&(struct obstacle){.clip = clip, .part = part, .angles = {10, 30, 0}},
                     movement_body(0));
    }
    fray_box world = clip_part_box(clip, 0);
    ray_is_blocked(clip, world.mins, world.maxs, UINT32_MAX, &(uint32_t){0});
}

static void walk_from(const struct clip *clip, fray_vector origin, enum movement_style style) {
    struct movement_rules rules = movement_rules_of(style, 20);
    struct space space = {&(struct obstacle){.clip = clip}, 1};
    struct motion motion = {.origin = origin};
    for (int tick = 0; tick < WALK_TICKS; tick++) {
        struct movement_command command = {.forward = 1, .yaw = 10 * tick, .jump = tick == 6};
        movement_run(&rules, space, &command, &motion, &(struct movement_report){0});
        REQUIRE(isfinite(fray_length(motion.origin)) && isfinite(fray_length(motion.velocity)));
    }
}

// The sections are those of docs/formats.md.
enum section {
    HEADING,
    SURFACES = 4,
    VERTICES,
    INDICES,
    LIGHTMAPS,
    SECTION_COUNT = 9,
};

static void check_surface(const struct surface *surface, const struct span *sections) {
    const struct vertex *vertices = (const void *)sections[VERTICES].bytes;
    const uint32_t *indices = (const void *)sections[INDICES].bytes;
    size_t lightmap_size = (size_t)LOOK_LIGHTMAP_SIDE * LOOK_LIGHTMAP_SIDE * 3;
    REQUIRE(surface->lightmap < (int64_t)(sections[LIGHTMAPS].size / lightmap_size));
    REQUIRE(surface->first_vertex + surface->vertex_count <=
            sections[VERTICES].size / sizeof *vertices);
    REQUIRE(surface->first_index + surface->index_count <=
            sections[INDICES].size / sizeof *indices);
    REQUIRE(surface->index_count % 3 == 0);
    for (uint32_t i = 0; i < surface->index_count; i++) {
        REQUIRE(indices[surface->first_index + i] < surface->vertex_count);
    }
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        const struct vertex *vertex = &vertices[surface->first_vertex + i];
        REQUIRE(isfinite(
            fray_dot(vector_of_floats(vertex->position), vector_of_floats(vertex->normal))));
        REQUIRE(isfinite(vertex->picture[0]) && isfinite(vertex->picture[1]));
    }
}

static void check_baked(struct span baked, uint32_t part_count) {
    struct reader reader = reader_of(baked);
    REQUIRE(reader_match(&reader, "FRLV") && reader_fixed32(&reader) == 1);
    struct span sections[SECTION_COUNT];
    for (int i = 0; i < SECTION_COUNT; i++) {
        sections[i] = reader_bytes(&reader, reader_fixed32(&reader));
        reader_bytes(&reader, -sections[i].size % 4);
    }
    REQUIRE(reader_finished(&reader));
    json_t *heading = json_loadb((const char *)sections[HEADING].bytes, sections[HEADING].size,
                                 JSON_DECODE_INT_AS_REAL, NULL);
    REQUIRE(heading);
    const struct surface *surfaces = (const void *)sections[SURFACES].bytes;
    for (size_t i = 0; i < sections[SURFACES].size / sizeof *surfaces; i++) {
        REQUIRE(surfaces[i].part < part_count);
        REQUIRE(surfaces[i].material < json_array_size(json_object_get(heading, "materials")));
        check_surface(&surfaces[i], sections);
    }
    json_decref(heading);
}

static struct span nodes_of(const struct level *level) {
    return (struct span){(const void *)level->clip.nodes,
                         level->clip.node_count * sizeof *level->clip.nodes};
}

const struct level *shelf_explore(const struct shelf *shelf, const char *name) {
    const struct level *level = shelf_read(shelf, ASSET_LEVEL, name);
    if (!level) {
        return NULL;
    }
    const struct level *played = catalog_find(shelf->played, ASSET_LEVEL, name)->content;
    REQUIRE(played && span_equal(nodes_of(played), nodes_of(level)));

    struct arena arena = {0};
    const char *baked = arena_format(&arena, "%s.baked", name);
    check_baked(files_find(shelf->files, baked, FILE_ASSET)->content, level->clip.part_count);
    arena_free(&arena);

    clip_explore(&level->clip);
    for (uint32_t i = 0; i < level->shown.object_count; i++) {
        const fray_level_object *object = &level->shown.objects[i];
        REQUIRE(object->part >= 0 && (uint32_t)object->part < level->clip.part_count);
        if (i < MAX_WALKERS) {
            walk_from(&level->clip, object->origin, i % MOVEMENT_STYLE_COUNT);
        }
    }
    return level;
}
