// The scene: how a game's `render` describes what there is to see.
//
// A game describes the whole picture each time, and the engine finds what changed. Lengths are in
// the game's own units, cells on a grid, and are kept to a thousandth.
#pragma once

#include "fray/context.h"
#include "fray/vector.h"

typedef enum fray_shape {
    FRAY_SHAPE_NONE,
    FRAY_SHAPE_RECT,
    FRAY_SHAPE_CIRCLE,
    FRAY_SHAPE_LINE,
} fray_shape;

typedef enum fray_align {
    FRAY_ALIGN_CENTER,
    FRAY_ALIGN_LEFT,
    FRAY_ALIGN_RIGHT,
} fray_align;

// One thing to draw. Zero means the default in every member. Give at most one of `asset`, `shape`,
// `text`, `sprite`, `tiles`, `model` and `level`. With none, an item is a light if it has a
// `light`, a rectangle if it has a colour, and else an unseen area.
//
// A scene is 3D if it has a level's part 0. There a rectangle is a box, whose `position` is its
// least corner; a line is a beam, and text is a label.
typedef struct fray_item {
    const char *id;       // An item that keeps its id glides. Default: its place in the scene.
    fray_vector position; // The top left corner.
    fray_vector size;     // Default: one cell.
    int layer;            // Higher layers are on top; within a layer, later items are.

    const char *asset; // A picture in the game's folder.
    fray_shape shape;
    const char *text; // Made as large as fits the item's size.

    const char *color;   // "#rgb", "#rrggbb", "#rrggbbaa" or a basic name. It tints an asset.
    double transparency; // From 0, opaque, to 1.
    double rotation;     // Degrees clockwise about the item's centre: its yaw, in 3D.
    double pitch, roll;  // Degrees about the other two axes, in 3D.
    double radius;       // Rounds a rectangle's corners.
    double stroke;       // A line's width. Other shapes become an outline this wide.
    fray_align align;    // Where text sits in its box.

    const fray_vector *points; // What a line passes through, measured from `position`.
    uint32_t point_count;

    fray_value action; // What a click plays: a PlayerAction, whose absent fields stay unsaid.
    bool partial;      // The click only sets its fields aside, for a later click to complete.

    // A sprite has its own size, and `position` is where its origin goes.
    const char *sprite;
    fray_vector scale;    // Multiplies that size; a negative one mirrors it. Default: 1 by 1.
    const char *sequence; // Default: all of its frames.
    const char *region;   // Default: all of the frame.
    uint32_t since;       // The tick at which it began to play.
    bool still;           // It shows only `frame`, counted from 0 within the sequence.
    int frame;

    const char *tiles; // A level, whose drawn layer number `frame` this is.
    bool hud;          // It lies over the rest, and the camera does not move it.

    // A model is placed, scaled and played as a sprite is. A scale's z defaults to its x.
    const char *model;
    int skin; // From 0.

    const char *level; // A 3D level, whose part number `part` this is, moved by `position`.
    int part;

    double light;   // How far it shines, in its colour: alone, or as a model, a sprite or a part.
    uint32_t warps; // When this changes, the item jumps to its position and does not glide.

    // A player, whom cameras can follow. Its pitch is that of its view, and its model stays
    // upright. Its position and angles are kept to an eighth.
    int seat;
    double eye; // The height of its view over `position`.

    // With these, a client module gets the item as an entity of this class, with these fields.
    const char *class_name;
    const char *data; // A JSON object.
} fray_item;

// In `render`: sets the visible area.
void fray_grid(fray_context *fray, double columns, double rows);

// In `render`: sets the colour behind all items.
void fray_background(fray_context *fray, const char *color);

// In `render`: puts the top left of the visible area there. It glides as items do.
void fray_camera(fray_context *fray, fray_vector position);

// In `render`: gives a client module its data, a JSON object.
void fray_client_data(fray_context *fray, const char *json);

// In `render`: adds an item. All that it points to is copied.
void fray_draw(fray_context *fray, const fray_item *item);
