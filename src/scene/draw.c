#include "scene/draw.h"

#include <ctype.h>
#include <float.h>
#include <math.h>

#include "base/memory.h"
#include "base/spelling.h"
#include "schema/value_json.h"

static const int32_t WHITE = (int32_t)0xffffffff;

// As CSS defines them.
static const struct {
    const char *name, *digits;
} COLORS[] = {
    {"black", "#000000"},  {"white", "#ffffff"},   {"gray", "#808080"},   {"grey", "#808080"},
    {"silver", "#c0c0c0"}, {"red", "#ff0000"},     {"orange", "#ffa500"}, {"gold", "#ffd700"},
    {"yellow", "#ffff00"}, {"lime", "#00ff00"},    {"green", "#008000"},  {"teal", "#008080"},
    {"cyan", "#00ffff"},   {"blue", "#0000ff"},    {"navy", "#000080"},   {"purple", "#800080"},
    {"pink", "#ffc0cb"},   {"magenta", "#ff00ff"}, {"brown", "#a52a2a"},
};

static bool parse_color_name(const char *text, int32_t *color, struct error *error) {
    for (size_t i = 0; i < COUNT_OF(COLORS); i++) {
        if (text[0] == COLORS[i].name[0] && strcmp(text, COLORS[i].name) == 0) {
            return draw_parse_color(COLORS[i].digits, color, error);
        }
    }
    struct spelling spelling = {.typed = text};
    for (size_t i = 0; i < COUNT_OF(COLORS); i++) {
        spelling_offer(&spelling, COLORS[i].name);
    }
    error_set(error, ERROR_VALUE, "color: expected \"#rrggbb\" or a name, got '%.40s'", text);
    return spelling_advise(&spelling, error);
}

bool draw_parse_color(const char *text, int32_t *color, struct error *error) {
    if (text[0] != '#') {
        return parse_color_name(text, color, error);
    }
    size_t count = 0;
    while (isxdigit((unsigned char)text[1 + count])) {
        count++;
    }
    if (text[1 + count] || (count != 3 && count != 4 && count != 6 && count != 8)) {
        return error_set(error, ERROR_VALUE,
                         "color: expected \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\", got '%.40s'",
                         text);
    }
    uint32_t bits = 0;
    for (size_t i = 1; i <= count; i++) {
        uint32_t digit = (uint32_t)(text[i] <= '9' ? text[i] - '0' : (text[i] | ' ') - 'a' + 10);
        bits = count <= 4 ? bits << 8 | digit << 4 | digit : bits << 4 | digit;
    }
    *color = (int32_t)(count % 3 == 0 ? bits << 8 | 0xff : bits);
    return true;
}

static bool quantize(double number, const char *name, int32_t *out, struct error *error) {
    if (!(fabs(number) <= SCENE_MAX_MAGNITUDE)) {
        return error_set(error, ERROR_VALUE, "%s: expected a number from -%d to %d, got %.15g",
                         name, SCENE_MAX_MAGNITUDE, SCENE_MAX_MAGNITUDE, number);
    }
    double raised = number * SCENE_UNIT + 0.5;
    *out = (int32_t)raised - ((int32_t)raised > raised); // Its floor, without a call.
    return true;
}

bool draw_grid(struct scene *scene, double columns, double rows, struct error *error) {
    if (columns <= 0 || rows <= 0) {
        return error_set(error, ERROR_VALUE, "a grid needs a size above 0, got %g by %g", columns,
                         rows);
    }
    return quantize(columns, "columns", &scene->stage.columns, error) &&
           quantize(rows, "rows", &scene->stage.rows, error);
}

bool draw_background(struct scene *scene, const char *color, struct error *error) {
    return draw_parse_color(color, &scene->stage.background, error);
}

static bool is_given(fray_vector vector) {
    return vector.x != 0 || vector.y != 0 || vector.z != 0;
}

static bool is_scaled(const fray_item *item) {
    return item->sprite || item->model;
}

static fray_vector size_of(const fray_item *item) {
    fray_vector size = is_scaled(item) ? item->scale : item->size;
    size = is_given(size) ? size : (fray_vector){1, 1, 0};
    size.z = item->model && fabs(size.z) <= DBL_MIN ? fabs(size.x) : size.z;
    return size;
}

static bool take_numbers(struct scene_item *out, const fray_item *item, struct error *error) {
    fray_vector size = size_of(item);
    const char *size_name = is_scaled(item) ? "scale" : "size";
    const struct {
        enum scene_number place;
        const char *name;
        double number;
    } measures[] = {
        {SCENE_X, "position", item->position.x},
        {SCENE_Y, "position", item->position.y},
        {SCENE_Z, "position", item->position.z},
        {SCENE_WIDTH, size_name, size.x},
        {SCENE_HEIGHT, size_name, size.y},
        {SCENE_DEPTH, size_name, size.z},
        {SCENE_ROTATION, "rotation", item->rotation},
        {SCENE_PITCH, "pitch", item->pitch},
        {SCENE_ROLL, "roll", item->roll},
        {SCENE_RADIUS, "radius", item->radius},
        {SCENE_STROKE, "stroke", item->stroke},
        {SCENE_TRANSPARENCY, "opacity", item->transparency > 0 ? fmin(item->transparency, 1) : 0},
    };
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        if (measures[i].number != 0 && !quantize(measures[i].number, measures[i].name,
                                                 &out->numbers[measures[i].place], error)) {
            return false;
        }
    }
    out->numbers[SCENE_LAYER] = item->layer;
    out->numbers[SCENE_WARPS] = (int32_t)item->warps;
    out->numbers[SCENE_FLAGS] =
        (int32_t)item->align | (item->partial ? SCENE_PARTIAL : 0) | (item->hud ? SCENE_HUD : 0);
    out->numbers[SCENE_COLOR] = WHITE;
    return !item->color || draw_parse_color(item->color, &out->numbers[SCENE_COLOR], error);
}

static bool take_content(struct scene_item *out, const fray_item *item, struct error *error) {
    static const enum scene_kind SHAPES[] = {SCENE_AREA, SCENE_RECT, SCENE_CIRCLE, SCENE_LINE};
    const char *contents[SCENE_KIND_COUNT] = {
        [SCENE_ASSET] = item->asset, [SCENE_TEXT] = item->text,  [SCENE_SPRITE] = item->sprite,
        [SCENE_TILES] = item->tiles, [SCENE_PART] = item->level, [SCENE_MODEL] = item->model};
    if (item->shape > FRAY_SHAPE_LINE || item->align > FRAY_ALIGN_RIGHT) {
        return error_set(error, ERROR_VALUE, "there is no such shape or alignment");
    }
    if ((item->shape == FRAY_SHAPE_LINE) != (item->point_count > 0)) {
        return error_set(error, ERROR_VALUE, "a line needs points, and only a line has them");
    }
    enum scene_kind kind = item->color && !item->shape ? SCENE_RECT : SHAPES[item->shape];
    kind = item->light != 0 && !item->shape ? SCENE_LIGHT : kind;
    int count = item->shape != FRAY_SHAPE_NONE;
    for (enum scene_kind each = SCENE_ASSET; each < SCENE_KIND_COUNT; each++) {
        if (contents[each]) {
            kind = each;
            out->texts[SCENE_CONTENT] = contents[each];
            count++;
        }
    }
    out->numbers[SCENE_KIND] = (int32_t)kind;
    return count <= 1 || error_set(error, ERROR_VALUE,
                                   "an item has only one of asset, shape, text, sprite, tiles, "
                                   "model and level; draw two items");
}

static bool take_details(struct scene_item *out, const fray_item *item, struct error *error) {
    if (is_scaled(item) && is_given(item->size)) {
        return error_set(error, ERROR_VALUE, "a %s has a size of its own; give it a scale",
                         item->model ? "model" : "sprite");
    }
    if (!is_scaled(item) && (is_given(item->scale) || item->sequence)) {
        return error_set(error, ERROR_VALUE, "only a sprite or a model has a scale or a sequence");
    }
    if (item->region && !item->sprite && !item->tiles) {
        return error_set(error, ERROR_VALUE, "only a sprite has a region");
    }
    if (item->tiles && !item->region && item->rotation != 0) {
        return error_set(error, ERROR_VALUE, "a level's layer cannot be turned");
    }
    if (item->frame < 0 || item->frame == INT32_MAX) {
        return error_set(error, ERROR_VALUE, "frame: expected 0 or more, got %d", item->frame);
    }
    out->numbers[SCENE_FRAME] = item->still || item->tiles ? item->frame + 1 : 0;
    out->numbers[SCENE_SINCE] = (int32_t)item->since;
    out->texts[SCENE_SEQUENCE] = item->sequence ? item->sequence : "";
    out->texts[SCENE_REGION] = item->region ? item->region : "";
    out->texts[SCENE_CLASS] = item->class_name ? item->class_name : "";
    out->texts[SCENE_DATA] = item->data ? item->data : "";
    return true;
}

// So that a player's every move takes few bytes.
static void round_to_eighths(struct scene_item *out) {
    static const enum scene_number PLACES[] = {SCENE_X,        SCENE_Y,     SCENE_Z,   SCENE_EYE,
                                               SCENE_ROTATION, SCENE_PITCH, SCENE_ROLL};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        int32_t *number = &out->numbers[PLACES[i]];
        int32_t half = *number < 0 ? -SCENE_EIGHTH / 2 : SCENE_EIGHTH / 2;
        *number = (*number + half) / SCENE_EIGHTH * SCENE_EIGHTH;
    }
}

static bool take_player(struct scene_item *out, const fray_item *item, struct error *error) {
    if (item->seat == 0) {
        return item->eye == 0 ||
               error_set(error, ERROR_VALUE, "only an item with a seat has an eye");
    }
    if (item->seat < 0 || item->seat > FRAY_MAX_SEATS) {
        return error_set(error, ERROR_VALUE, "seat: expected 1 to %d, got %d", FRAY_MAX_SEATS,
                         item->seat);
    }
    out->numbers[SCENE_SEAT] = item->seat;
    bool taken = quantize(item->eye, "eye", &out->numbers[SCENE_EYE], error);
    round_to_eighths(out);
    return taken;
}

static bool take_spatial(struct scene_item *out, const fray_item *item, struct error *error) {
    if ((item->skin != 0 && !item->model) || (item->part != 0 && !item->level)) {
        return error_set(error, ERROR_VALUE, "only a model has a skin, and only a level a part");
    }
    if (item->skin < 0 || item->part < 0 || item->part == INT32_MAX || item->light < 0) {
        return error_set(error, ERROR_VALUE, "a skin, a part or a light must be 0 or more");
    }
    if (item->model) {
        out->numbers[SCENE_SKIN] = item->skin;
    } else if (item->level) {
        out->numbers[SCENE_FRAME] = item->part + 1;
    }
    if (scene_kind_shines((enum scene_kind)out->numbers[SCENE_KIND])) {
        return quantize(item->light, "light", &out->numbers[SCENE_RADIUS], error);
    }
    return item->light == 0 ||
           error_set(
               error, ERROR_VALUE,
               "only a model, a sprite or a part can shine; draw the light as an item of its own");
}

static bool take_points(struct scene_item *out, const fray_item *item, struct arena *scratch,
                        struct error *error) {
    struct scene_point *points = ARENA_ARRAY(scratch, struct scene_point, item->point_count);
    for (uint32_t i = 0; i < item->point_count; i++) {
        if (!quantize(item->points[i].x, "points", &points[i].axes[0], error) ||
            !quantize(item->points[i].y, "points", &points[i].axes[1], error) ||
            !quantize(item->points[i].z, "points", &points[i].axes[2], error)) {
            return false;
        }
    }
    out->points = points;
    out->point_count = item->point_count;
    return true;
}

static bool take_action(struct scene_item *out, fray_value action, const struct type *type,
                        struct arena *scratch, struct error *error) {
    if (action.kind == FRAY_ABSENT) {
        return true;
    }
    if (!value_validate_given(type, &action, &(struct value_path){.name = "action"}, scratch,
                              error)) {
        return false;
    }
    struct buffer json = {0};
    value_write_json_given(&json, type, &action);
    out->texts[SCENE_ACTION] = arena_copy(scratch, json.bytes, json.size);
    buffer_free(&json);
    return true;
}

bool draw_item(struct scene *scene, const fray_item *item, const struct type *action_type,
               struct arena *scratch, struct error *error) {
    struct scene_item out = SCENE_BLANK_ITEM;
    out.texts[SCENE_ID] =
        item->id ? item->id : arena_format(scratch, "#%u", scene_count(scene) + 1);
    return take_numbers(&out, item, error) && take_content(&out, item, error) &&
           take_details(&out, item, error) && take_spatial(&out, item, error) &&
           take_player(&out, item, error) && take_points(&out, item, scratch, error) &&
           take_action(&out, item->action, action_type, scratch, error) &&
           scene_add(scene, &out, error);
}

static bool draw_unseen(struct scene *scene, const fray_item *item, const char *name,
                        struct error *error) {
    struct scene_item out = SCENE_BLANK_ITEM;
    out.texts[SCENE_ID] = item->id;
    return scene_find(scene, item->id) < 0
               ? take_numbers(&out, item, error) && take_details(&out, item, error) &&
                     scene_add(scene, &out, error)
               : error_set(error, ERROR_VALUE, "the scene has its %s already", name);
}

bool draw_camera(struct scene *scene, fray_vector position, struct error *error) {
    return draw_unseen(scene, &(fray_item){SCENE_CAMERA_ID, .position = position}, "camera", error);
}

bool draw_client_data(struct scene *scene, const char *json, struct error *error) {
    return draw_unseen(scene, &(fray_item){SCENE_DATA_ID, .data = json}, "data", error);
}
