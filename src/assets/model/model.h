// A model as it is being read: its format fills this in, and then its settings file.
//
// The result is a fray_model_info for the game. Clients get the description that
// web/space/figures/baked.ts declares, and one baked file.
#pragma once

#include "assets/animation.h"
#include "fray/model.h"

enum {
    MODEL_MAX_TRIANGLES = 1 << 17,
    MODEL_MAX_POSES = 1 << 21, // Vertices times frames.
    MODEL_MAX_LENGTH = 1000000,
    MODEL_MAX_SKIN_SIDE = 4096,
    MODEL_MAX_SKINS = 256, // Each picture of a group counts.
    MODEL_MAX_MATERIALS = 256,
    MODEL_MAX_LIBRARIES = 32,          // Readings of an .mtl.
    MODEL_MAX_FRAMES_SIZE = 128 << 20, // Of the files of further frames, all together.
    MODEL_MAX_CORNERS = 256,           // Of one polygon.
};

// What is the same in every frame. It is baked as it lies.
struct model_vertex {
    float picture[2]; // From the top left, in pictures.
    uint8_t color[4]; // With its opacity.
    uint8_t glow[3];  // Added to the lit colour.
    uint8_t tinting;  // How much an item's colour tints it.
};

#define MODEL_PLAIN_VERTEX ((struct model_vertex){.color = {255, 255, 255, 255}, .tinting = 255})

// A vertex in one frame. A normal of zero is worked out from the triangles around it.
struct model_pose {
    float position[3], normal[3];
};

// Counter-clockwise from outside.
struct model_triangle {
    uint32_t corners[3];
    uint32_t surface;
};

// One picture of one of a surface's skins. Each name is one of the media, or NULL.
struct model_coat {
    uint32_t surface;
    int skin;
    const char *picture, *glow;
    double ms;
    bool blended; // It is seen through.
};

struct model {
    struct asset_reading *reading;
    struct setting settings;
    struct animation animation;
    struct buffer vertices;  // struct model_vertex.
    struct buffer welds;     // uint32_t: for each vertex, the one whose normal it shares.
    struct buffer poses;     // struct model_pose: frame after frame.
    struct buffer triangles; // struct model_triangle.
    struct buffer coats;     // struct model_coat: by surface, then by skin.
    int skin_count, library_count;
    bool has_library; // One that could be read.
    bool y_is_up;     // Unless the settings say otherwise.
    bool sharp;       // Its pictures' pixels are not smoothed.
    struct arena scratch;
};

// For formats, in parts.c.
uint32_t model_vertex_count(const struct model *model);
uint32_t model_triangle_count(const struct model *model);
void model_add_vertex(struct model *model, struct model_vertex vertex, uint32_t weld);

// Fails unless there is room for so many more poses, and for one more frame.
bool model_check_room(const struct model *model, size_t poses, struct error *error);

// Frames in a row whose names differ only in a last number become a sequence. NULL is no name.
void model_add_frame(struct model *model, const char *name, double ms);

// The formats. An error names the file.
bool model_read_quake(struct model *model, struct span file, struct error *error);
bool model_read_wavefront(struct model *model, struct span file, struct error *error);

// Cuts a polygon, which may be concave, into count - 2 triangles: three places among its points
// each.
void model_cut_polygon(const fray_vector *points, uint32_t count, uint32_t (*triangles)[3]);

// Offers clients the baked file, and appends what describes it to an open object.
void model_bake(struct model *model, fray_box bounds, struct buffer *description);
