#include "assets/map/block.h"

#include "assets/map/carving.h"
#include "assets/map/joints.h"
#include "assets/map/wardrobe.h"

// A face that shows, and which of the pieces are its own.
struct shown {
    uint32_t part;
    const struct block_face *face;
    size_t first_piece, piece_count, first_point;
};

struct drawing {
    struct buffer shown;
    struct pieces pieces;
    struct joints joints;
    struct wardrobe wardrobe;
    struct buffer rim; // fray_vector: the piece at hand, with the joints on its edges.
};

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

static void carve_block(struct drawing *drawing, const struct block *block,
                        struct carving *carving) {
    struct pieces *all = &drawing->pieces;
    for (uint32_t i = 0; i < block->face_count; i++) {
        const struct block_face *face = &block->faces[i];
        const struct pieces *own =
            face->texture->is_drawn ? carving_carve(carving, block, face) : NULL;
        if (own && own->counts.size > 0) {
            struct shown shown = {block->part, face, BUFFER_COUNT(&all->counts, uint32_t),
                                  BUFFER_COUNT(&own->counts, uint32_t),
                                  BUFFER_COUNT(&all->points, fray_vector)};
            buffer_append(&drawing->shown, &shown, sizeof shown);
            buffer_append(&all->counts, own->counts.bytes, own->counts.size);
            buffer_append(&all->points, own->points.bytes, own->points.size);
        }
    }
}

static void follow_rim(struct drawing *drawing, const fray_vector *points, uint32_t count) {
    drawing->rim.size = 0;
    for (uint32_t i = 0; i < count; i++) {
        buffer_append(&drawing->rim, &points[i], sizeof *points);
        joints_find(&drawing->joints, points[i], points[(i + 1) % count], &drawing->rim);
    }
}

// Triangles that have no area are kept: on the screen, they fill the cracks.
static void add_fan(struct level_look *look, struct surface *surface, const struct block_face *face,
                    const struct buffer *rim) {
    uint32_t first = surface->vertex_count;
    for (size_t i = 0; i < BUFFER_COUNT(rim, fray_vector); i++) {
        struct vertex vertex = vertex_at(face, BUFFER_ITEMS(rim, fray_vector)[i]);
        buffer_append(&look->vertices, &vertex, sizeof vertex);
        uint32_t last = surface->vertex_count++;
        if (i >= 2) {
            buffer_append(&look->indices, (const uint32_t[]){first, last - 1, last},
                          3 * sizeof last);
            surface->index_count += 3;
        }
    }
}

static void add_surface(struct drawing *drawing, const struct shown *shown,
                        struct level_look *look) {
    uint32_t material = wardrobe_material(&drawing->wardrobe, shown->face->texture);
    bool unlit = BUFFER_ITEMS(&look->materials, struct material)[material].unlit;
    struct surface surface = {
        .part = shown->part,
        .material = material,
        .lightmap = unlit ? LIGHTMAP_VERTICES : LIGHTMAP_COMPUTED,
        .first_vertex = (uint32_t)BUFFER_COUNT(&look->vertices, struct vertex),
        .first_index = (uint32_t)BUFFER_COUNT(&look->indices, uint32_t),
    };
    const uint32_t *counts = BUFFER_ITEMS(&drawing->pieces.counts, uint32_t) + shown->first_piece;
    const fray_vector *points =
        BUFFER_ITEMS(&drawing->pieces.points, fray_vector) + shown->first_point;
    for (size_t i = 0; i < shown->piece_count; points += counts[i++]) {
        follow_rim(drawing, points, counts[i]);
        add_fan(look, &surface, shown->face, &drawing->rim);
    }
    buffer_append(&look->surfaces, &surface, sizeof surface);
}

void blocks_draw(const struct block *blocks, uint32_t count, struct draft *draft) {
    struct drawing drawing = {0};
    struct carving carving;
    carving_begin(&carving, blocks, count);
    for (uint32_t i = 0; i < count; i++) {
        carve_block(&drawing, &blocks[i], &carving);
    }
    carving_end(&carving);

    joints_begin(&drawing.joints, BUFFER_ITEMS(&drawing.pieces.points, fray_vector),
                 BUFFER_COUNT(&drawing.pieces.points, fray_vector));
    wardrobe_open(&drawing.wardrobe, draft);
    draft->look.in_pixels = true;
    for (size_t i = 0; i < BUFFER_COUNT(&drawing.shown, struct shown); i++) {
        add_surface(&drawing, &BUFFER_ITEMS(&drawing.shown, struct shown)[i], &draft->look);
    }
    wardrobe_close(&drawing.wardrobe);
    joints_end(&drawing.joints);
    pieces_free(&drawing.pieces);
    buffer_free(&drawing.shown);
    buffer_free(&drawing.rim);
}
