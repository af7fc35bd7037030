// Quake's .mdl. Its frames are numbered straight through, and each group is also a sequence.
#include "assets/model/model.h"

#include <math.h>

#include "assets/palette.h"
#include "assets/wording.h"
#include "base/reader.h"

enum {
    QUAKE_VERSION = 6,
    FLAG_HOLES = 1 << 14, // The last colour is transparent.
    NAME_SIZE = 16,
    BOUNDS_SIZE = 8,
    LONGEST_FRAME_MS = 3600000,
    USUAL_FRAME_MS = 100,
};

struct quake {
    struct model *model;
    struct reader reader;
    struct error *error;
    float scale[3], offset[3]; // What turns a point's bytes into its place.
    uint32_t skin_count, width, height, point_count, triangle_count, entry_count, flags;
    const uint8_t *palette;
    uint32_t *seam_copies; // Each point's vertex on the back, or UINT32_MAX until it has one.
};

static bool check_whole(struct quake *quake, const char *part) {
    return !quake->reader.failed ||
           error_set(quake->error, ERROR_DAMAGED, "it is cut short in its %s", part);
}

static bool read_count(struct quake *quake, uint32_t *count, const char *what, int most) {
    *count = reader_fixed32(&quake->reader);
    if (quake->reader.failed) {
        return error_set(quake->error, ERROR_DAMAGED, "it is cut short before its number of %s",
                         what);
    }
    return (*count >= 1 && *count <= (uint32_t)most) ||
           error_set(quake->error, ERROR_DAMAGED, "expected 1 to %d %s, got %d", most, what,
                     (int32_t)*count);
}

static bool read_header(struct quake *quake) {
    struct reader *reader = &quake->reader;
    if (!reader_match(reader, "IDPO")) {
        return error_set(quake->error, ERROR_DAMAGED, "this is not a Quake model");
    }
    uint32_t version = reader_fixed32(reader);
    if (version != QUAKE_VERSION && !reader->failed) {
        return error_set(quake->error, ERROR_VALUE,
                         "only Quake's version %d is supported, and this is %u", QUAKE_VERSION,
                         version);
    }
    for (int i = 0; i < 6; i++) {
        float number = reader_float(reader);
        if (!(fabsf(number) <= MODEL_MAX_LENGTH)) {
            return error_set(quake->error, ERROR_DAMAGED, "its scale or its origin is %g",
                             (double)number);
        }
        (i < 3 ? quake->scale : quake->offset)[i % 3] = number;
    }
    reader_bytes(reader, 16); // Its radius, and where its eyes are.
    if (!read_count(quake, &quake->skin_count, "skins", MODEL_MAX_SKINS) ||
        !read_count(quake, &quake->width, "pixels across a skin", MODEL_MAX_SKIN_SIDE) ||
        !read_count(quake, &quake->height, "pixels down a skin", MODEL_MAX_SKIN_SIDE) ||
        !read_count(quake, &quake->point_count, "vertices", MODEL_MAX_TRIANGLES) ||
        !read_count(quake, &quake->triangle_count, "triangles", MODEL_MAX_TRIANGLES) ||
        !read_count(quake, &quake->entry_count, "frames", ANIMATION_MAX_FRAMES)) {
        return false;
    }
    quake->model->animation.phase = reader_fixed32(reader) ? "random" : "spawn";
    quake->flags = reader_fixed32(reader);
    reader_bytes(reader, 4); // The usual size of a triangle.
    return check_whole(quake, "header");
}

// A group gives the time at which each of its members ends.
static double next_delay(struct reader *ends, double *elapsed) {
    double start = *elapsed;
    *elapsed = round((double)reader_float(ends) * 1000);
    double delay = *elapsed - start;
    return delay > 0 && delay < LONGEST_FRAME_MS ? delay : USUAL_FRAME_MS;
}

static const char *offer_picture(struct quake *quake, const struct indexed_picture *picture,
                                 enum palette_part part) {
    struct asset_reading *reading = quake->model->reading;
    const char *name = arena_format(reading->arena, "%s/%s%zu.png", reading->name,
                                    part == PALETTE_GLOWING ? "glow" : "skin",
                                    BUFFER_COUNT(&quake->model->coats, struct model_coat));
    struct buffer png = {0};
    palette_write_png(&png, picture, part);
    asset_add_made(reading, name, buffer_span(&png));
    buffer_free(&png);
    return name;
}

static bool read_coat(struct quake *quake, struct model_coat coat) {
    struct model *model = quake->model;
    struct span pixels = reader_bytes(&quake->reader, (size_t)quake->width * quake->height);
    if (!check_whole(quake, "skins")) {
        return false;
    }
    if (BUFFER_COUNT(&model->coats, struct model_coat) == MODEL_MAX_SKINS) {
        return error_set(quake->error, ERROR_VALUE, "its skins may have %d pictures between them",
                         MODEL_MAX_SKINS);
    }
    struct indexed_picture picture = {pixels.bytes, quake->width, quake->height, quake->palette,
                                      .has_holes = quake->flags & FLAG_HOLES};
    if (!model->reading->without_look) {
        coat.picture = offer_picture(quake, &picture, PALETTE_LIT);
        coat.glow =
            palette_glows(&picture) ? offer_picture(quake, &picture, PALETTE_GLOWING) : NULL;
    }
    buffer_append(&model->coats, &coat, sizeof coat);
    return true;
}

static bool read_skin(struct quake *quake, int skin) {
    uint32_t count = 1;
    bool is_group = reader_fixed32(&quake->reader);
    if (is_group && !read_count(quake, &count, "pictures in a skin", MODEL_MAX_SKINS)) {
        return false;
    }
    struct reader ends = reader_part(&quake->reader, is_group ? count * sizeof(float) : 0);
    double elapsed = 0;
    bool read = true;
    for (uint32_t i = 0; read && i < count; i++) {
        read =
            read_coat(quake, (struct model_coat){.skin = skin, .ms = next_delay(&ends, &elapsed)});
    }
    return read;
}

// Each point is the vertex of its own number.
static bool read_points(struct quake *quake) {
    quake->seam_copies = ARENA_ARRAY(&quake->model->scratch, uint32_t, quake->point_count);
    for (uint32_t i = 0; i < quake->point_count && !quake->reader.failed; i++) {
        struct model_vertex vertex = MODEL_PLAIN_VERTEX;
        quake->seam_copies[i] = reader_fixed32(&quake->reader) ? UINT32_MAX : i;
        vertex.picture[0] =
            ((float)(int32_t)reader_fixed32(&quake->reader) + 0.5F) / (float)quake->width;
        vertex.picture[1] =
            ((float)(int32_t)reader_fixed32(&quake->reader) + 0.5F) / (float)quake->height;
        model_add_vertex(quake->model, vertex, i);
    }
    return check_whole(quake, "skin coordinates");
}

// A skin has the front on its left and the back on its right. A point on the seam is in both.
static uint32_t vertex_behind(struct quake *quake, uint32_t point) {
    if (quake->seam_copies[point] == UINT32_MAX) {
        struct model_vertex copy =
            BUFFER_ITEMS(&quake->model->vertices, struct model_vertex)[point];
        copy.picture[0] += floorf((float)quake->width / 2) / (float)quake->width;
        quake->seam_copies[point] = model_vertex_count(quake->model);
        model_add_vertex(quake->model, copy, point);
    }
    return quake->seam_copies[point];
}

// The file has their corners clockwise.
static bool read_triangles(struct quake *quake) {
    for (uint32_t i = 0; i < quake->triangle_count && !quake->reader.failed; i++) {
        struct model_triangle triangle = {0};
        bool is_front = reader_fixed32(&quake->reader);
        for (int corner = 2; corner >= 0; corner--) {
            uint32_t point = reader_fixed32(&quake->reader);
            if (point >= quake->point_count) {
                return error_set(quake->error, ERROR_DAMAGED,
                                 "triangle %u has vertex %d, and the last is %u", i, (int32_t)point,
                                 quake->point_count - 1);
            }
            triangle.corners[corner] = is_front ? point : vertex_behind(quake, point);
        }
        buffer_append(&quake->model->triangles, &triangle, sizeof triangle);
    }
    return check_whole(quake, "triangles");
}

static bool read_frame(struct quake *quake, double ms) {
    struct model *model = quake->model;
    reader_bytes(&quake->reader, BOUNDS_SIZE);
    struct span name = reader_bytes(&quake->reader, NAME_SIZE);
    struct span points = reader_bytes(&quake->reader, (size_t)quake->point_count * 4);
    if (!check_whole(quake, "frames") ||
        !model_check_room(model, model_vertex_count(model), quake->error)) {
        return false;
    }
    for (uint32_t i = 0; i < model_vertex_count(model); i++) {
        const uint8_t *point = points.bytes + (size_t)BUFFER_ITEMS(&model->welds, uint32_t)[i] * 4;
        struct model_pose pose = {0};
        for (int axis = 0; axis < 3; axis++) {
            pose.position[axis] =
                (float)((double)quake->scale[axis] * point[axis] + (double)quake->offset[axis]);
        }
        buffer_append(&model->poses, &pose, sizeof pose);
    }
    model_add_frame(model, wording_of_name(name, &model->scratch), ms);
    return true;
}

static bool read_group(struct quake *quake, uint32_t entry) {
    struct animation *animation = &quake->model->animation;
    int first = animation_frame_count(animation);
    uint32_t count;
    if (!read_count(quake, &count, "frames in a group", ANIMATION_MAX_FRAMES)) {
        return false;
    }
    reader_bytes(&quake->reader, BOUNDS_SIZE);
    struct reader ends = reader_part(&quake->reader, count * sizeof(float));
    double elapsed = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!read_frame(quake, next_delay(&ends, &elapsed))) {
            return false;
        }
    }
    const char *name = arena_format(&quake->model->scratch, "group%u", entry);
    struct sequence group = animation_new_sequence(animation, name, first, first + (int)count - 1);
    animation_put_sequence(animation, &group);
    return true;
}

// Editors keep notes of their own after the last frame.
bool model_read_quake(struct model *model, struct span file, struct error *error) {
    struct quake quake = {model, reader_of(file), .error = error};
    bool read = read_header(&quake);
    quake.palette = read && !model->reading->without_look ? palette_find(model->reading) : NULL;
    for (uint32_t skin = 0; read && skin < quake.skin_count; skin++) {
        read = read_skin(&quake, (int)skin);
    }
    read = read && read_points(&quake) && read_triangles(&quake);
    for (uint32_t entry = 0; read && entry < quake.entry_count; entry++) {
        read = reader_fixed32(&quake.reader) ? read_group(&quake, entry) : read_frame(&quake, 0);
    }
    model->skin_count = (int)quake.skin_count;
    model->sharp = true;
    return read || error_prefix(error, "%s: ", model->reading->name);
}
