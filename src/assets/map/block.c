#include "assets/map/block.h"

#include "assets/map/carving.h"
#include "assets/map/wardrobe.h"

static struct vertex vertex_at(const struct block_face *face, fray_vector point) {
    fray_vector normal = face->plane.normal;
    return (struct vertex){
        .position = {(float)point.x, (float)point.y, (float)point.z},
        .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
        .picture = {(float)picture_axis_place(face->projection.across, point),
                    (float)picture_axis_place(face->projection.down, point)},
        .color = {128, 128, 128, UINT8_MAX},
    };
}

// Its part, material and lightmap are given.
static void add_surface(struct level_look *look, struct surface surface,
                        const struct block_face *face, const struct pieces *pieces) {
    surface.first_vertex = (uint32_t)BUFFER_COUNT(&look->vertices, struct vertex);
    surface.first_index = (uint32_t)BUFFER_COUNT(&look->indices, uint32_t);
    for (size_t i = 0; i < BUFFER_COUNT(&pieces->points, fray_vector); i++) {
        struct vertex vertex = vertex_at(face, BUFFER_ITEMS(&pieces->points, fray_vector)[i]);
        buffer_append(&look->vertices, &vertex, sizeof vertex);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&pieces->counts, uint32_t); i++) {
        uint32_t first = surface.vertex_count;
        surface.vertex_count += BUFFER_ITEMS(&pieces->counts, uint32_t)[i];
        for (uint32_t last = first + 2; last < surface.vertex_count; last++) {
            buffer_append(&look->indices, (const uint32_t[]){first, last - 1, last},
                          3 * sizeof last);
            surface.index_count += 3;
        }
    }
    buffer_append(&look->surfaces, &surface, sizeof surface);
}

static void draw_block(const struct block *block, struct carving *carving,
                       struct wardrobe *wardrobe) {
    struct level_look *look = &wardrobe->draft->look;
    for (uint32_t i = 0; i < block->face_count; i++) {
        const struct block_face *face = &block->faces[i];
        const struct pieces *pieces =
            face->texture->is_drawn ? carving_carve(carving, block, face) : NULL;
        if (pieces && pieces->counts.size > 0) {
            uint32_t material = wardrobe_material(wardrobe, face->texture);
            bool unlit = BUFFER_ITEMS(&look->materials, struct material)[material].unlit;
            add_surface(look,
                        (struct surface){block->part, material,
                                         .lightmap = unlit ? LIGHTMAP_VERTICES : LIGHTMAP_COMPUTED},
                        face, pieces);
        }
    }
}

void blocks_draw(const struct block *blocks, uint32_t count, struct draft *draft) {
    struct carving carving;
    struct wardrobe wardrobe;
    carving_begin(&carving, blocks, count);
    wardrobe_open(&wardrobe, draft);
    draft->look.in_pixels = true;
    for (uint32_t i = 0; i < count; i++) {
        draw_block(&blocks[i], &carving, &wardrobe);
    }
    wardrobe_close(&wardrobe);
    carving_end(&carving);
}
