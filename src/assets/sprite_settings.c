// A sprite's settings file.
#include "assets/sprite.h"

#include "fray/game.h"

// Whether it is a list of exactly this many whole numbers.
static bool read_wholes(const json_t *list, size_t count, int *numbers, int most) {
    for (size_t i = 0; i < count; i++) {
        if (json_array_size(list) != count || !setting_is_whole(json_array_get(list, i), 0, most)) {
            return false;
        }
        numbers[i] = (int)json_number_value(json_array_get(list, i));
    }
    return true;
}

static void read_origin(struct sprite *sprite, struct setting setting) {
    const json_t *x = json_array_get(setting.value, 0);
    const json_t *y = json_array_get(setting.value, 1);
    if (json_array_size(setting.value) == 2 &&
        setting_is_within(x, -SETTINGS_MAX_SCALE, SETTINGS_MAX_SCALE) &&
        setting_is_within(y, -SETTINGS_MAX_SCALE, SETTINGS_MAX_SCALE)) {
        sprite->origin = (struct sprite_point){true, json_number_value(x), json_number_value(y)};
    } else {
        setting_refuse(setting, "[x, y], in pixels");
    }
}

// As "#rrggbb", or NULL.
static const char *color_of(const json_t *value, struct arena *arena) {
    int channels[3];
    if (read_wholes(value, 3, channels, UINT8_MAX)) {
        return arena_format(arena, "#%02x%02x%02x", channels[0], channels[1], channels[2]);
    }
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if (digits == 3 && !text[4]) {
        return arena_format(arena, "#%c%c%c%c%c%c", text[1], text[1], text[2], text[2], text[3],
                            text[3]);
    }
    return digits == 6 && !text[7] ? arena_string(arena, text) : NULL;
}

static void read_color_key(struct sprite *sprite, struct setting setting) {
    if (!setting_check_object(setting, FRAY_STRINGS("color", "tolerance"))) {
        return;
    }
    const char *color = color_of(setting_member(setting, "color").value, sprite->reading->arena);
    if (color) {
        sprite->key_color = color;
        setting_read_whole(setting_member(setting, "tolerance"), &sprite->key_tolerance, 0,
                           UINT8_MAX);
    } else {
        setting_refuse(setting, "a color, as \"#rrggbb\" or [red, green, blue]");
    }
}

static void read_regions(struct sprite *sprite, struct setting setting) {
    if (!json_is_object(setting.value)) {
        setting_refuse(setting, "an object, such as {\"head\": [0, 0, 16, 16]}");
    }
    const char *name;
    json_t *value;
    json_object_foreach(setting.value, name, value) {
        int box[4];
        if (name[0] && read_wholes(value, 4, box, SPRITE_MAX_SIDE) && box[2] > 0 && box[3] > 0 &&
            box[0] + box[2] <= sprite->width && box[1] + box[3] <= sprite->height) {
            sprite_put_region(sprite, (struct sprite_region){
                                          .name = name, .box = {box[0], box[1], box[2], box[3]}});
        } else {
            setting_refuse(setting_member(setting, name),
                           "[x, y, width, height] within %d by %d pixels", sprite->width,
                           sprite->height);
        }
    }
}

void sprite_apply_settings(struct sprite *sprite, json_t *settings, const char *file) {
    struct setting all = {sprite->reading, file, "", settings};
    setting_check_object(all, FRAY_STRINGS("scale", "origin", "blend", "filter", "colorKey",
                                           "orientation", "fps", "repeat", "phase", "regions",
                                           "sequences"));
    setting_read_positive(setting_member(all, "scale"), &sprite->scale, SETTINGS_MAX_SCALE);
    read_origin(sprite, setting_member(all, "origin"));
    setting_read_word(setting_member(all, "blend"), &sprite->blend,
                      FRAY_STRINGS("alphaTest", "alpha", "additive"));
    setting_read_word(setting_member(all, "filter"), &sprite->filter,
                      FRAY_STRINGS("linear", "nearest"));
    read_color_key(sprite, setting_member(all, "colorKey"));
    setting_read_word(setting_member(all, "orientation"), &sprite->orientation,
                      FRAY_STRINGS("parallel", "parallelUpright", "facingUpright", "oriented",
                                   "parallelOriented"));
    read_regions(sprite, setting_member(all, "regions"));
    animation_apply_settings(&sprite->animation, all, true);
}
