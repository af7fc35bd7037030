#include "scene/changes.h"

#include "base/json.h"
#include "base/memory.h"

static const struct {
    const char *type;
    const char *key;     // What names the content.
    const char *content; // NULL if it is the item's own.
} KINDS[SCENE_KIND_COUNT] = {
    [SCENE_AREA] = {"area", NULL, NULL},           [SCENE_RECT] = {"shape", "shape", "rect"},
    [SCENE_CIRCLE] = {"shape", "shape", "circle"}, [SCENE_LINE] = {"shape", "shape", "line"},
    [SCENE_ASSET] = {"object", "assetPath", NULL}, [SCENE_TEXT] = {"text", "text", NULL},
    [SCENE_SPRITE] = {"sprite", "asset", NULL},    [SCENE_TILES] = {"tiles", "asset", NULL},
    [SCENE_PART] = {"part", "asset", NULL},        [SCENE_MODEL] = {"model", "asset", NULL},
    [SCENE_LIGHT] = {"light", NULL, NULL},
};

static void write_measure(struct buffer *out, double thousandths) {
    json_write_number(out, thousandths / SCENE_UNIT);
}

// A third number is written only where a scene has depth.
static void write_vector(struct buffer *out, int32_t x, int32_t y, int32_t z) {
    const int32_t axes[] = {x, y, z};
    buffer_byte(out, '[');
    for (int axis = 0; axis < (z ? 3 : 2); axis++) {
        json_write_comma(out);
        write_measure(out, axes[axis]);
    }
    buffer_byte(out, ']');
}

static void write_color(struct buffer *out, const char *key, int32_t color) {
    json_write_key(out, key);
    if ((color & 0xff) == 0xff) {
        buffer_format(out, "\"#%06x\"", (uint32_t)color >> 8);
    } else {
        buffer_format(out, "\"#%08x\"", (uint32_t)color);
    }
}

// Each of these is left out when it is 0.
static void write_numbers(struct buffer *out, const int32_t *numbers) {
    enum scene_kind kind = (enum scene_kind)numbers[SCENE_KIND];
    const struct {
        const char *name;
        enum scene_number place;
        bool counts; // Rather than measures.
    } members[] = {
        {"z", SCENE_Z, false},
        {"depth", SCENE_DEPTH, false},
        {"rotation", SCENE_ROTATION, false},
        {"pitch", SCENE_PITCH, false},
        {"roll", SCENE_ROLL, false},
        {scene_kind_shines(kind) && kind != SCENE_LIGHT ? "light" : "radius", SCENE_RADIUS, false},
        {kind == SCENE_MODEL ? "skin" : "stroke", SCENE_STROKE, kind == SCENE_MODEL},
        {"since", SCENE_SINCE, true},
        {"warps", SCENE_WARPS, true},
        {"seat", SCENE_SEAT, true},
        {"eye", SCENE_EYE, false},
    };
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        double number = numbers[members[i].place];
        if (number != 0) {
            json_member_number(out, members[i].name,
                               members[i].counts ? number : number / SCENE_UNIT);
        }
    }
}

// Each of these is left out when it has its default.
static void write_style(struct buffer *out, const int32_t *numbers) {
    int32_t align = numbers[SCENE_FLAGS] & SCENE_ALIGN_MASK;
    if ((uint32_t)numbers[SCENE_COLOR] != UINT32_MAX) {
        write_color(out, "color", numbers[SCENE_COLOR]);
    }
    if (numbers[SCENE_TRANSPARENCY] != 0) {
        json_write_key(out, "opacity");
        write_measure(out, SCENE_UNIT - (double)numbers[SCENE_TRANSPARENCY]);
    }
    if (align != FRAY_ALIGN_CENTER) {
        json_write_key(out, "align");
        json_write_text(out, align == FRAY_ALIGN_LEFT ? "left" : "right");
    }
}

// So is each of these.
static void write_details(struct buffer *out, const struct scene_item *item) {
    static const char *const NAMES[SCENE_TEXT_COUNT] = {
        [SCENE_SEQUENCE] = "sequence", [SCENE_REGION] = "region", [SCENE_CLASS] = "class"};
    for (int i = 0; i < SCENE_TEXT_COUNT; i++) {
        if (NAMES[i] && item->texts[i][0]) {
            json_member_text(out, NAMES[i], item->texts[i]);
        }
    }
    if (item->texts[SCENE_DATA][0]) {
        json_write_key(out, "data");
        json_write_document(out, item->texts[SCENE_DATA]);
    }
    if (item->numbers[SCENE_FRAME] > 0) {
        json_member_integer(out, "frame", item->numbers[SCENE_FRAME] - 1);
    }
    if (item->numbers[SCENE_FLAGS] & SCENE_HUD) {
        json_member_flag(out, "hud", true);
    }
}

static void write_points(struct buffer *out, const struct scene_item *item) {
    buffer_text(out, ",\"points\":[");
    for (uint32_t i = 0; i < item->point_count; i++) {
        const int32_t *axes = item->points[i].axes;
        json_write_comma(out);
        write_vector(out, axes[0], axes[1], axes[2]);
    }
    buffer_byte(out, ']');
}

static void write_asset(struct buffer *out, const char *prefix, const char *name) {
    static const char PLAIN[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    buffer_byte(out, '"');
    buffer_text(out, prefix);
    for (; *name; name++) {
        if (strchr(PLAIN, *name)) {
            buffer_byte(out, (uint8_t)*name);
        } else {
            buffer_format(out, "%%%02X", (uint8_t)*name);
        }
    }
    buffer_byte(out, '"');
}

static void write_item(struct buffer *out, const struct scene_item *item,
                       const char *asset_prefix) {
    const int32_t *numbers = item->numbers;
    int32_t kind = numbers[SCENE_KIND];
    json_write_key(out, "type");
    json_write_text(out, KINDS[kind].type);
    json_write_key(out, "position");
    write_vector(out, numbers[SCENE_X], numbers[SCENE_Y], 0);
    json_write_key(out, "size");
    write_vector(out, numbers[SCENE_WIDTH], numbers[SCENE_HEIGHT], 0);
    json_write_key(out, "layer");
    json_write_integer(out, numbers[SCENE_LAYER]);
    if (kind == SCENE_ASSET && asset_prefix) {
        json_write_key(out, KINDS[kind].key);
        write_asset(out, asset_prefix, item->texts[SCENE_CONTENT]);
    } else if (KINDS[kind].key) {
        json_write_key(out, KINDS[kind].key);
        json_write_text(out,
                        KINDS[kind].content ? KINDS[kind].content : item->texts[SCENE_CONTENT]);
    }
    write_numbers(out, numbers);
    write_style(out, numbers);
    write_details(out, item);
    if (kind == SCENE_LINE) {
        write_points(out, item);
    }
    if (item->texts[SCENE_ACTION][0]) {
        json_write_key(out, "action");
        json_write_document(out, item->texts[SCENE_ACTION]);
        buffer_text(out, numbers[SCENE_FLAGS] & SCENE_PARTIAL ? ",\"partial\":true" : "");
    }
}

static void open_change(struct buffer *out, const struct scene_item *item) {
    json_write_comma(out);
    buffer_text(out, "{\"id\":");
    json_write_text(out, item->texts[SCENE_ID]);
}

static void write_removals(struct buffer *out, const struct scene *before,
                           const struct scene *after) {
    for (uint32_t i = 0; i < scene_count(before); i++) {
        if (scene_find(after, scene_at(before, i)->texts[SCENE_ID]) < 0) {
            open_change(out, scene_at(before, i));
            buffer_text(out, ",\"removed\":true}");
        }
    }
}

// Items that are still in their old order stay put. Any other says which one it comes after.
static void write_items(struct buffer *out, const struct scene *before, const struct scene *after,
                        const char *asset_prefix) {
    int furthest = -1;
    for (uint32_t i = 0; i < scene_count(after); i++) {
        const struct scene_item *item = scene_at(after, i);
        int place = scene_find(before, item->texts[SCENE_ID]);
        bool in_order = place > furthest;
        furthest = in_order ? place : furthest;
        if (in_order && scene_item_difference(scene_at(before, (uint32_t)place), item) == 0) {
            continue;
        }
        open_change(out, item);
        if (!in_order && i == 0) {
            buffer_text(out, ",\"after\":null");
        } else if (!in_order) {
            json_write_key(out, "after");
            json_write_text(out, scene_at(after, i - 1)->texts[SCENE_ID]);
        }
        write_item(out, item, asset_prefix);
        buffer_byte(out, '}');
    }
}

void changes_write_members(struct buffer *out, const struct scene *before,
                           const struct scene *after, const char *asset_prefix) {
    if (before->stage.columns != after->stage.columns || before->stage.rows != after->stage.rows) {
        json_write_key(out, "grid");
        write_vector(out, after->stage.columns, after->stage.rows, 0);
    }
    if (before->stage.background != after->stage.background) {
        write_color(out, "background", after->stage.background);
    }
    json_write_key(out, "changes");
    buffer_byte(out, '[');
    write_removals(out, before, after);
    write_items(out, before, after, asset_prefix);
    buffer_byte(out, ']');
}
