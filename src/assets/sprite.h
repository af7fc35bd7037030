// A sprite as it is being read: its format fills this in, and then its settings file.
//
// The result is a fray_sprite_info for the game, and for clients the description that
// web/sprites/description.ts declares.
#pragma once

#include "assets/animation.h"

enum {
    SPRITE_MAX_SIDE = 4096,
    SPRITE_MAX_PIXELS = 64 << 20, // In all of its frames.
    SPRITE_MAX_REGIONS = 1024,
};

#define SPRITE_USER_DATA_WARNING "user data is not supported, and does not reach the game"

struct sprite_box {
    int x, y, width, height;
};

struct sprite_point {
    bool given;
    double x, y;
};

struct sprite_frame {
    bool trimmed;
    struct sprite_box box; // If it is trimmed: the part that has pixels.
    int sheet_x, sheet_y;  // Where those are in a sheet.
    bool rotated;
    size_t start; // Where they are in a Quake sprite's file.
};

struct sprite_region {
    const char *name;
    struct sprite_box box;
    struct sprite_point pivot; // From the box's top left.
};

struct sprite {
    struct asset_reading *reading;
    const char *medium; // The file that clients fetch.
    const char *format;
    int width, height;
    int sheet_width, sheet_height; // 0 unless it is a sheet.
    const char *palette;
    struct sprite_point pivot; // Where its file puts the origin.
    struct buffer frames, regions;
    struct animation animation;

    // The settings. A format may choose other defaults.
    double scale;
    struct sprite_point origin;
    const char *blend, *filter, *orientation;
    const char *key_color;
    int key_tolerance;
};

// For formats and settings, in sprite_parts.c. Names are copied.
int sprite_frame_count(const struct sprite *sprite);
void sprite_add_frame(struct sprite *sprite, struct sprite_frame frame, double ms);

// It replaces any of the same name.
void sprite_put_region(struct sprite *sprite, struct sprite_region region);

// Aseprite's, from a file or a sheet, once the frames are known.
void sprite_add_tag(struct sprite *sprite, struct sequence tag);
void sprite_add_slice(struct sprite *sprite, struct sprite_region slice, size_t key_count,
                      bool nine_patch);

// The formats.
bool sprite_read_aseprite(struct sprite *sprite, struct span file, struct error *error);
bool sprite_read_quake(struct sprite *sprite, struct span file, struct error *error);
bool sprite_read_sheet(struct sprite *sprite, json_t *sheet, struct error *error);

// `file` is for warnings.
void sprite_apply_settings(struct sprite *sprite, json_t *settings, const char *file);

// Works out durations and origins, and gives the reading its content and its description.
void sprite_finish(struct sprite *sprite);
