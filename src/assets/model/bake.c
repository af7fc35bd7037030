// The baked form of a model: arrays that a client uses as they are. docs/formats.md has the layout.
#include "assets/model/model.h"

#include <math.h>

#include "base/json.h"
#include "fray/game.h"
#include "physics/geometry.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are written as they lie");

enum {
    BAKED_VERSION = 1
};

static uint16_t share_of(double number, double least, double most, int steps) {
    return (uint16_t)(most > least ? round((number - least) / (most - least) * steps) : 0);
}

// A direction, as a place on an octahedron that has been unfolded into a square.
static uint16_t pack_normal(fray_vector normal) {
    double sum = fabs(normal.x) + fabs(normal.y) + fabs(normal.z);
    double x = sum > 0 ? normal.x / sum : 0;
    double y = sum > 0 ? normal.y / sum : 0;
    double across = normal.z < 0 ? copysign(1 - fabs(y), x) : x;
    double down = normal.z < 0 ? copysign(1 - fabs(x), y) : y;
    return (uint16_t)(share_of(across, -1, 1, UINT8_MAX) | share_of(down, -1, 1, UINT8_MAX) << 8);
}

// Each triangle counts by its area.
static void sum_normals(const struct model *model, const struct model_pose *poses,
                        fray_vector *sums) {
    const uint32_t *welds = BUFFER_ITEMS(&model->welds, uint32_t);
    memset(sums, 0, model_vertex_count(model) * sizeof *sums);
    for (uint32_t i = 0; i < model_triangle_count(model); i++) {
        const uint32_t *corners = BUFFER_ITEMS(&model->triangles, struct model_triangle)[i].corners;
        fray_vector first = vector_of_floats(poses[corners[0]].position);
        fray_vector normal =
            fray_cross(fray_subtract(vector_of_floats(poses[corners[1]].position), first),
                       fray_subtract(vector_of_floats(poses[corners[2]].position), first));
        for (int corner = 0; corner < 3; corner++) {
            fray_vector *sum = &sums[welds[corners[corner]]];
            *sum = fray_add(*sum, normal);
        }
    }
}

static void write_poses(struct buffer *out, struct model *model, fray_box bounds) {
    uint32_t count = model_vertex_count(model);
    fray_vector *sums = ARENA_ARRAY(&model->scratch, fray_vector, count);
    const struct model_pose *poses = BUFFER_ITEMS(&model->poses, struct model_pose);
    for (int frame = 0; frame < animation_frame_count(&model->animation); frame++, poses += count) {
        sum_normals(model, poses, sums);
        for (uint32_t i = 0; i < count; i++) {
            fray_vector given = vector_of_floats(poses[i].normal);
            const uint16_t packed[] = {
                share_of(poses[i].position[0], bounds.mins.x, bounds.maxs.x, UINT16_MAX),
                share_of(poses[i].position[1], bounds.mins.y, bounds.maxs.y, UINT16_MAX),
                share_of(poses[i].position[2], bounds.mins.z, bounds.maxs.z, UINT16_MAX),
                pack_normal(fray_length(given) > 0
                                ? given
                                : sums[BUFFER_ITEMS(&model->welds, uint32_t)[i]]),
            };
            buffer_append(out, packed, sizeof packed);
        }
    }
}

// Returns how many it wrote.
static uint32_t write_indices(struct buffer *out, const struct model *model, uint32_t surface) {
    const struct model_triangle *triangles = BUFFER_ITEMS(&model->triangles, struct model_triangle);
    uint32_t count = 0;
    for (uint32_t i = 0; i < model_triangle_count(model); i++) {
        if (triangles[i].surface == surface) {
            buffer_append(out, triangles[i].corners, sizeof triangles[i].corners);
            count += 3;
        }
    }
    return count;
}

static void describe_coat(struct buffer *out, const struct model_coat *coat) {
    json_open_object(out);
    json_member_integer(out, "skin", coat->skin);
    json_member_text(out, "picture", coat->picture);
    json_member_text(out, "glow", coat->glow);
    json_member_number(out, "ms", coat->ms);
    buffer_byte(out, '}');
}

static void write_surfaces(struct buffer *baked, struct buffer *out, const struct model *model) {
    const struct model_coat *coat = BUFFER_ITEMS(&model->coats, struct model_coat);
    const struct model_coat *end = coat + BUFFER_COUNT(&model->coats, struct model_coat);
    buffer_text(out, ",\"surfaces\":[");
    for (uint32_t surface = 0; coat < end; surface++) {
        json_open_object(out);
        json_member_integer(out, "indexCount", write_indices(baked, model, surface));
        json_member_flag(out, "blended", coat->blended);
        buffer_text(out, ",\"coats\":[");
        for (; coat < end && coat->surface == surface; coat++) {
            describe_coat(out, coat);
        }
        buffer_text(out, "]}");
    }
    buffer_byte(out, ']');
}

static void describe_vector(struct buffer *out, const char *key, fray_vector vector) {
    json_write_key(out, key);
    buffer_format(out, "[%.9g,%.9g,%.9g]", vector.x, vector.y, vector.z);
}

static void describe_frames(struct buffer *out, const struct animation *animation) {
    buffer_text(out, ",\"frames\":[");
    for (int i = 0; i < animation_frame_count(animation); i++) {
        json_open_object(out);
        json_member_number(out, "ms", animation_delay(animation, i));
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

void model_bake(struct model *model, fray_box bounds, struct buffer *description) {
    const char *name = arena_format(model->reading->arena, "%s/model.baked", model->reading->name);
    const char *filter = model->sharp ? "nearest" : "linear";
    setting_read_word(setting_member(model->settings, "filter"), &filter,
                      FRAY_STRINGS("linear", "nearest"));
    json_member_text(description, "baked", name);
    json_member_text(description, "filter", filter);
    json_member_integer(description, "vertexCount", model_vertex_count(model));
    describe_vector(description, "mins", bounds.mins);
    describe_vector(description, "maxs", bounds.maxs);
    describe_frames(description, &model->animation);

    struct buffer baked = {0};
    buffer_text(&baked, "FRMD");
    buffer_fixed32(&baked, BAKED_VERSION);
    buffer_append(&baked, model->vertices.bytes, model->vertices.size);
    write_poses(&baked, model, bounds);
    write_surfaces(&baked, description, model);
    asset_add_made(model->reading, name, buffer_span(&baked));
    buffer_free(&baked);
}
