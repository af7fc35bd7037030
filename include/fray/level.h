// Levels: what a mapper made, as a game reads and draws it.
//
// A level never changes, and lasts as long as the game. Any call may read one. In a Tiled map, one
// scene unit is one pixel. A 3D level, from a .map or a .bsp, has parts in place of layers, and its
// objects are the file's entities. No text here is NULL unless it says so.
#pragma once

#include "fray/scene.h"

typedef enum fray_property_kind {
    FRAY_PROPERTY_STRING,
    FRAY_PROPERTY_BOOL,
    FRAY_PROPERTY_INT,
    FRAY_PROPERTY_FLOAT,
    FRAY_PROPERTY_COLOR,  // "#rrggbbaa", as an item takes it, or empty.
    FRAY_PROPERTY_FILE,   // A name within the game's folder, or empty.
    FRAY_PROPERTY_OBJECT, // An object's id, or 0.
    FRAY_PROPERTY_RECORD,
} fray_property_kind;

// Keys and values, sorted by their names' bytes. No name comes twice.
typedef struct fray_properties {
    const struct fray_property *items;
    uint32_t count;
} fray_properties;

typedef struct fray_property {
    const char *name;
    fray_property_kind kind;
    const char *text;        // The value as text, whatever its kind. A record's is empty.
    double number;           // Of a bool (0 or 1), an int, a float or an object.
    fray_properties members; // Of a record.
} fray_property;

// A tile of one of the level's tilesets.
typedef struct fray_tile {
    const char *tileset; // Its name.
    uint32_t id;         // Within the tileset, as Tiled shows it.
    const char *class_name;
    fray_properties properties;
    fray_vector size;
    const char *region; // An item with the level as `tiles`, and this `region`, shows the tile.
    const struct fray_level_object *shapes; // For collisions, measured from its top left corner.
    uint32_t shape_count;
} fray_tile;

typedef enum fray_object_shape {
    FRAY_OBJECT_POINT,
    FRAY_OBJECT_RECT,
    FRAY_OBJECT_ELLIPSE,
    FRAY_OBJECT_POLYGON,
    FRAY_OBJECT_POLYLINE,
    FRAY_OBJECT_TILE,
    FRAY_OBJECT_TEXT,
} fray_object_shape;

// Something that the mapper placed. In an entity game, one with a class becomes an entity.
typedef struct fray_level_object {
    uint32_t id; // What an object property refers to.
    const char *name;
    const char *class_name;     // Its own, else its template's, else its tile's; or empty.
    fray_properties properties; // Its own, over its template's, over its tile's.
    fray_object_shape shape;
    bool visible; // False also if its layer is hidden.

    // Its box, as an item's: the top left corner, and degrees clockwise about the centre.
    fray_vector position, size;
    double rotation;
    fray_vector origin; // Where the editor says it is: for a tile, usually the bottom left corner.

    const fray_vector *points; // Of a polygon or polyline, already turned, from `position`.
    uint32_t point_count;
    const char *text; // Of a text object; else NULL.

    // An item with the level as `tiles`, and this `region`, `color` and `layer`, looks like it.
    const fray_tile *tile; // Of a tile object; else NULL.
    const char *region;    // The tile's, with the object's flips; else NULL.
    const char *color;     // Its layer's tint and opacity.
    int layer;             // As its layer's.

    // In 3D, its id is its line in a .map, or its place in a .bsp. It has only a name (its
    // `targetname`), a class, an origin, properties that are all strings, and perhaps this.
    int part; // The one that is its brushes, or 0 for none.
} fray_level_object;

typedef enum fray_layer_kind {
    FRAY_LAYER_TILES,
    FRAY_LAYER_OBJECTS,
    FRAY_LAYER_PICTURE,
} fray_layer_kind;

// Groups are dissolved: a layer has its groups' offset, visibility and properties with its own.
typedef struct fray_level_layer {
    const char *name;
    const char *class_name;
    fray_properties properties;
    fray_layer_kind kind;
    bool visible;
    fray_vector offset;
    int layer; // The scene's layer that it is drawn on. The topmost has -1, the next -2.
    int frame; // The `frame` of the `tiles` item that draws it, or -1 if it has nothing to show.
} fray_level_layer;

typedef struct fray_level {
    const char *name; // Its file.
    const char *class_name;
    fray_properties properties;
    const char *background; // A colour, or NULL.

    fray_vector position; // The top left corner: zero, unless the map is infinite.
    fray_vector size;
    fray_vector cell_size;

    const fray_level_layer *layers; // From the bottom up.
    uint32_t layer_count;
    const fray_level_object *objects; // Of all layers, in the file's order.
    uint32_t object_count;

    // The bounds of each set of brushes that moves as one, from its object's origin. Part 0 is the
    // fixed world. A 2D level has none.
    const fray_box *parts;
    uint32_t part_count;
} fray_level;

// What a layer has in one place. Column 0, row 0 is at the origin.
typedef struct fray_cell {
    const fray_tile *tile;         // NULL if it is empty.
    const fray_level_layer *layer; // NULL if it is empty.
    int column, row;
    bool flip_diagonal, flip_x, flip_y; // They apply in this order.
} fray_cell;

// The level in a file of the game's folder. If it cannot be read, that is a mistake, and NULL.
const fray_level *fray_level_load(fray_context *fray, const char *name);

// Why that is not the name of a level that can be read, or NULL if it is. That is no mistake.
const char *fray_check_level(fray_context *fray, const char *name);

// Each gives the first of that name, or NULL.
const fray_property *fray_find_property(fray_properties properties, const char *name);
const fray_level_layer *fray_level_find_layer(const fray_level *level, const char *name);
const fray_level_object *fray_level_find_object(const fray_level *level, const char *name);

// A layer's cell, by its place or by a point in it. With no layer, the topmost that has a tile.
fray_cell fray_level_cell(const fray_level *level, const fray_level_layer *layer, int column,
                          int row);
fray_cell fray_level_cell_at(const fray_level *level, const fray_level_layer *layer,
                             fray_vector point);

// Whether a point is inside an object's shape. Points and polylines have no inside.
bool fray_level_object_contains(const fray_level_object *object, fray_vector point);

// In `render`: adds an item for each layer that has something to show. It also sets the level's
// background, and its size as the grid, where the scene has none yet. Tile objects that have a
// class are no part of their layer: `with_classes` adds an item for each of them.
// Of a 3D level, it adds only part 0.
void fray_draw_level(fray_context *fray, const fray_level *level, bool with_classes);
