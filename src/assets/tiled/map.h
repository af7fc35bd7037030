// A Tiled map as it is being read: the level, and beside it all that only the browser needs.
#pragma once

#include "assets/level.h"
#include "assets/tiled/node.h"

enum {
    TILED_MAX_TILESETS = 256,
    TILED_MAX_TEMPLATES = 1024,
    TILED_MAX_TEMPLATE_USE = 128 << 20, // The size of each object's template, for all together.
    TILED_MAX_PICTURES = 1024,
};

struct measure {
    bool is_known;
    uint32_t width, height;
};

struct image {
    const char *file;
    uint32_t width, height;  // Of the file as it is now, or zero if it cannot be shown.
    struct measure in_rules; // Its size as one of the level's sources, which a savegame may supply.
    const char *transparent; // The colour that is not drawn, or empty.
};

// A rectangle of a picture.
struct cutout {
    uint32_t picture;
    int x, y, width, height;
};

struct frame {
    uint32_t tile; // Its number.
    int milliseconds;
};

struct tile {
    fray_tile shown;
    uint32_t number; // 1 + its place in the level.
    struct cutout cutout;
    const struct tileset *tileset;
    const struct frame *frames;
    uint32_t frame_count;
};

struct tileset {
    const char *file; // Empty if it is embedded.
    const char *name;
    struct tile *tiles; // By rising id.
    uint32_t count;
    int columns, spacing; // A collection of pictures has no columns.
    fray_vector offset;
    fray_vector alignment; // Where in its box a tile object's origin is, from 0 to 1.
    bool fills_cell, keeps_aspect;
};

// What the global tile ids of one file mean.
struct numbering {
    uint32_t count;
    struct numbered {
        uint32_t first;
        const struct tileset *tileset;
    } * entries;
};

struct template {
    const struct node *object;
    struct numbering numbering;
    size_t size; // Of its file.
};

struct object {
    fray_level_object shown;
    uint32_t cell;               // Of a tile object.
    double opacity;              // Its own.
    struct lettering *lettering; // Of a text object.
};

struct lettering {
    const char *font, *color, *across, *down;
    int size;
    bool wrap, bold, italic, underline, strikeout, kerning;
};

// What a layer takes over from its groups.
struct look {
    fray_vector offset, parallax;
    struct color color;
    bool visible;
    fray_properties properties;
};

struct layer {
    fray_level_layer shown;
    struct look look;
    struct level_grid grid;
    uint32_t first_object, object_count;
    bool sorted; // Its objects are drawn from the top down, and not in their order.
    struct cutout picture;
    bool repeat_x, repeat_y;
};

struct map {
    struct source source;
    struct level *level;
    struct numbering numbering;
    bool infinite;
    int render_order; // A place in RENDER_ORDERS.
    fray_vector parallax_origin;
    int64_t cell_count;
    size_t template_use;

    struct buffer pictures;  // struct image
    struct buffer tilesets;  // struct tileset *
    struct buffer tiles;     // const fray_tile *
    struct buffer templates; // struct template
    struct buffer layers;    // struct layer
    struct buffer objects;   // struct object
};

extern const char *const RENDER_ORDERS[];

// A node's own properties, over those that it inherits.
fray_properties properties_read(struct source *source, const struct node *node,
                                fray_properties inherited);

// The whole of the picture that an <image> names. Its size is zero if nothing tells it.
struct cutout image_read(struct map *map, const struct node *node);

// Reads the tilesets that a map or a template lists.
struct numbering tilesets_read(struct map *map, const struct node *owner);

// The tile and the flips that a global id stands for, as a cell.
uint32_t tilesets_cell(struct map *map, const struct numbering *numbering, const struct node *node,
                       uint32_t gid);

static inline const struct tile *map_tile(const struct map *map, uint32_t cell) {
    return (const struct tile *)BUFFER_ITEMS(&map->tiles, const fray_tile *)[cell / CELL_TILE - 1];
}

struct level_grid cells_read(struct map *map, const struct node *layer);
struct object object_read(struct map *map, const struct node *node, const struct look *look);
void layers_read(struct map *map, const struct node *group, const struct look *look);

// Writes the description, and gives each layer that is in it its frame.
void map_describe(struct map *map, struct buffer *out);

// A coordinate, which defaults to 0.
static inline double node_place(struct source *source, const struct node *node, const char *name) {
    return node_number(source, node, name, -LEVEL_MAX_LENGTH, LEVEL_MAX_LENGTH, 0);
}

// A whole size of at least `low`.
static inline int node_size(struct source *source, const struct node *node, const char *name,
                            int low, int fallback) {
    return (int)node_integer(source, node, name, low, LEVEL_MAX_LENGTH, fallback);
}

// Tiled 1.9 wrote as "class" what it calls "type" before and since.
static inline const char *node_class(const struct node *node) {
    const char *name = node_text(node, "class", "");
    return *name ? name : node_text(node, "type", "");
}
