// A scene: what one seat, or a spectator, may see at one tick.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "fray/scene.h"

enum {
    SCENE_UNIT = 1000, // Lengths and angles are whole thousandths, so that comparing them is exact.
    SCENE_EIGHTH = SCENE_UNIT / 8,
    SCENE_MAX_MAGNITUDE = 2000000,
    SCENE_MAX_ITEMS = 1 << 16,
    SCENE_MAX_BYTES = 16 << 20, // Of all texts and points together.
};

enum scene_kind {
    SCENE_AREA,
    SCENE_RECT,
    SCENE_CIRCLE,
    SCENE_LINE,
    SCENE_ASSET,
    SCENE_TEXT,
    SCENE_SPRITE, // Its width and height are its scale.
    SCENE_TILES,
    SCENE_PART,
    SCENE_MODEL, // Its width, height and depth are its scale.
    SCENE_LIGHT,
    SCENE_KIND_COUNT,
};

// Replays store these places, so new ones go at the end. Those that change most come first.
enum scene_number {
    SCENE_X,
    SCENE_Y,
    SCENE_ROTATION,
    SCENE_WIDTH,
    SCENE_COLOR, // 0xRRGGBBAA.
    SCENE_HEIGHT,
    SCENE_TRANSPARENCY,
    SCENE_Z,
    SCENE_PITCH,
    SCENE_FRAME, // 0 while it plays, else 1 + the frame, the drawn layer or the part.
    SCENE_SINCE,
    SCENE_LAYER,
    SCENE_KIND,
    SCENE_RADIUS, // Of its light, for a kind that shines.
    SCENE_STROKE,
    SCENE_FLAGS,
    SCENE_DEPTH,
    SCENE_ROLL,
    SCENE_WARPS,
    SCENE_EYE,
    SCENE_SEAT,
    SCENE_NUMBER_COUNT,
    SCENE_SKIN = SCENE_STROKE, // A model has no stroke, and a larger item would slow every game.
};

enum scene_flag {
    SCENE_ALIGN_MASK = 3, // A fray_align.
    SCENE_PARTIAL = 4,
    SCENE_HUD = 8,
};

static inline bool scene_kind_shines(enum scene_kind kind) {
    return kind == SCENE_SPRITE || kind == SCENE_PART || kind == SCENE_MODEL || kind == SCENE_LIGHT;
}

enum scene_text {
    SCENE_CONTENT, // The asset's name, or the text to show.
    SCENE_ID,
    SCENE_ACTION, // JSON, or empty.
    SCENE_SEQUENCE,
    SCENE_REGION,
    SCENE_CLASS,
    SCENE_DATA, // JSON, or empty.
    SCENE_TEXT_COUNT,
};

struct scene_point {
    int32_t axes[3];
};

struct scene_item {
    int32_t numbers[SCENE_NUMBER_COUNT];
    uint32_t point_count;
    const char *texts[SCENE_TEXT_COUNT]; // Never NULL.
    const struct scene_point *points;
};

#define SCENE_BLANK_ITEM ((struct scene_item){.texts = {"", "", "", "", "", "", ""}})

// The ids of the unseen items that hold the camera's position, and a client module's data.
#define SCENE_CAMERA_ID "@camera"
#define SCENE_DATA_ID "@data"

struct scene_stage {
    int32_t columns, rows;
    int32_t background;
};

// A zeroed scene is empty.
struct scene {
    struct scene_stage stage;
    struct buffer items; // struct scene_item, in drawing order.
    struct buffer index; // uint32_t: an open hash table from an id to 1 + its item's place.
    struct arena arena;  // The items' texts and points.
    size_t bytes;
    uint32_t live_count; // So many of its last items are only for snapshots, and not for replays.
};

void scene_clear(struct scene *scene);
void scene_free(struct scene *scene);

void scene_copy(struct scene *to, const struct scene *from);

static inline uint32_t scene_count(const struct scene *scene) {
    return (uint32_t)BUFFER_COUNT(&scene->items, struct scene_item);
}

static inline const struct scene_item *scene_at(const struct scene *scene, uint32_t place) {
    return &BUFFER_ITEMS(&scene->items, struct scene_item)[place];
}

// It without the items that are only for snapshots. The result borrows it, and is only to be read.
static inline struct scene scene_as_recorded(const struct scene *scene) {
    struct scene recorded = *scene;
    recorded.items.size -= scene->live_count * sizeof(struct scene_item);
    recorded.live_count = 0;
    return recorded;
}

// The place of the item with this id, or -1.
int scene_find(const struct scene *scene, const char *id);

// Adds a copy of an item, whose id must be new.
bool scene_add(struct scene *scene, const struct scene_item *item, struct error *error);

// For a scene that serves as a set of names. Returns whether this one is new.
bool scene_add_name(struct scene *scene, const char *name);

// Most texts are empty or short, and not worth a call.
static inline bool scene_text_equal(const char *first, const char *second) {
    while (first != second && *first == *second && *first) {
        first++;
        second++;
    }
    return *first == *second;
}

// Which parts of an item differ, as a set of these bits.
#define SCENE_POINTS_BIT UINT64_C(1)
#define SCENE_TEXT_BIT(text) (UINT64_C(2) << (text))
#define SCENE_NUMBER_BIT(number) (UINT64_C(2) << (SCENE_TEXT_COUNT + (number)))
uint64_t scene_item_difference(const struct scene_item *first, const struct scene_item *second);

bool scene_stage_equal(const struct scene_stage *first, const struct scene_stage *second);
bool scene_equal(const struct scene *first, const struct scene *second);
