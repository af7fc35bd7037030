// A sprite's settings file. A bad value is warned of and skipped, and the rest still count.
#include "assets/sprite.h"

#include <math.h>

#include "base/spelling.h"
#include "fray/game.h"

enum {
    MAX_FPS = 1000,
    MAX_SCALE = 1000000,
    MAX_ROTATIONS = 360,
};

// A value, and the way to it.
struct setting {
    struct sprite *sprite;
    const char *file;
    const char *path; // Empty for the whole file.
    json_t *value;    // NULL if it is absent.
};

static struct setting member(struct setting parent, const char *key) {
    parent.value = json_object_get(parent.value, key);
    if (parent.value) {
        parent.path = arena_format(parent.sprite->reading->arena, "%s%s%s", parent.path,
                                   parent.path[0] ? "." : "", key);
    }
    return parent;
}

// Returns false. An absent value is no mistake.
static PRINTF_LIKE(2) bool refuse(struct setting setting, const char *format, ...) {
    if (setting.value) {
        struct error expected;
        va_list list;
        va_start(list, format);
        error_set_list(&expected, ERROR_VALUE, format, list);
        va_end(list);
        asset_warn(setting.sprite->reading, "%s: %s is skipped: expected %s", setting.file,
                   setting.path, expected.message);
    }
    return false;
}

static int find_choice(const char *const *choices, const char *text) {
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], text) == 0) {
            return i;
        }
    }
    return -1;
}

static void warn_of_unknown(struct setting setting, const char *what, const char *typed,
                            const char *const *choices) {
    struct spelling spelling = {.typed = typed};
    struct error words;
    spelling_offer_all(&spelling, choices);
    error_set(&words, ERROR_VALUE, "%s is skipped: there is no such %s", setting.path, what);
    spelling_advise(&spelling, &words);
    asset_warn(setting.sprite->reading, "%s: %s", setting.file, words.message);
}

static bool check_object(struct setting setting, const char *const *fields) {
    if (!json_is_object(setting.value)) {
        return refuse(setting, "an object");
    }
    const char *key;
    json_t *value;
    json_object_foreach(setting.value, key, value) {
        if (find_choice(fields, key) < 0) {
            warn_of_unknown(member(setting, key), "setting", key, fields);
        }
    }
    return true;
}

// Each of these leaves its result alone unless the value is good.
static int read_choice(struct setting setting, const char *const *choices) {
    const char *text = json_is_string(setting.value) ? json_string_value(setting.value) : "";
    int choice = find_choice(choices, text);
    if (setting.value && choice < 0) {
        warn_of_unknown(setting, "value", text, choices);
    }
    return choice;
}

static void read_word(struct setting setting, const char **word, const char *const *choices) {
    int choice = read_choice(setting, choices);
    *word = choice < 0 ? *word : choices[choice];
}

static bool is_within(const json_t *value, double least, double most) {
    return json_is_number(value) && json_number_value(value) >= least &&
           json_number_value(value) <= most;
}

static bool is_whole(const json_t *value, int least, int most) {
    return is_within(value, least, most) &&
           json_number_value(value) == floor(json_number_value(value));
}

static bool read_whole(struct setting setting, int *number, int least, int most) {
    if (!is_whole(setting.value, least, most)) {
        return refuse(setting, "a whole number from %d to %d", least, most);
    }
    *number = (int)json_number_value(setting.value);
    return true;
}

static void read_positive(struct setting setting, double *number, int most) {
    if (is_within(setting.value, 1e-6, most)) {
        *number = json_number_value(setting.value);
    } else {
        refuse(setting, "a number above 0, up to %d", most);
    }
}

// Whether it is a list of exactly this many whole numbers.
static bool read_wholes(const json_t *list, size_t count, int *numbers, int most) {
    for (size_t i = 0; i < count; i++) {
        if (json_array_size(list) != count || !is_whole(json_array_get(list, i), 0, most)) {
            return false;
        }
        numbers[i] = (int)json_number_value(json_array_get(list, i));
    }
    return true;
}

static void read_origin(struct setting setting) {
    const json_t *x = json_array_get(setting.value, 0);
    const json_t *y = json_array_get(setting.value, 1);
    if (json_array_size(setting.value) == 2 && is_within(x, -MAX_SCALE, MAX_SCALE) &&
        is_within(y, -MAX_SCALE, MAX_SCALE)) {
        setting.sprite->origin =
            (struct sprite_point){true, json_number_value(x), json_number_value(y)};
    } else {
        refuse(setting, "[x, y], in pixels");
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

static void read_color_key(struct setting setting) {
    struct sprite *sprite = setting.sprite;
    if (!check_object(setting, FRAY_STRINGS("color", "tolerance"))) {
        return;
    }
    const char *color = color_of(member(setting, "color").value, sprite->reading->arena);
    if (color) {
        sprite->key_color = color;
        read_whole(member(setting, "tolerance"), &sprite->key_tolerance, 0, UINT8_MAX);
    } else {
        refuse(setting, "a color, as \"#rrggbb\" or [red, green, blue]");
    }
}

static void read_regions(struct setting setting) {
    struct sprite *sprite = setting.sprite;
    if (!json_is_object(setting.value)) {
        refuse(setting, "an object, such as {\"head\": [0, 0, 16, 16]}");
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
            refuse(member(setting, name), "[x, y, width, height] within %d by %d pixels",
                   sprite->width, sprite->height);
        }
    }
}

static bool read_range(struct setting setting, fray_sequence_info *info) {
    int last = sprite_frame_count(setting.sprite) - 1;
    const json_t *from = member(setting, "from").value;
    const json_t *to = member(setting, "to").value;
    if ((!from || is_whole(from, 0, last)) && (!to || is_whole(to, 0, last))) {
        info->from = from ? (int)json_number_value(from) : info->from;
        info->to = to ? (int)json_number_value(to) : info->to;
        if (info->from <= info->to) {
            return true;
        }
    }
    return refuse(setting, "'from' and 'to' in order, from frame 0 to %d", last);
}

static void read_rotations(struct setting setting, struct sprite_sequence *sequence) {
    int count = sequence->info.to - sequence->info.from + 1;
    int rotations = count % sequence->rotations == 0 ? sequence->rotations : 1;
    sequence->rotations = rotations;
    if (read_whole(setting, &rotations, 1, MAX_ROTATIONS) && count % rotations != 0) {
        refuse(setting, "a number that divides its %d frames", count);
    } else {
        sequence->rotations = rotations;
    }
}

// One that has a tag's name starts from that tag.
static void read_sequence(struct setting setting) {
    struct sprite *sprite = setting.sprite;
    if (!check_object(setting, FRAY_STRINGS("name", "from", "to", "direction", "repeat", "fps",
                                            "rotations"))) {
        return;
    }
    const char *name = json_string_value(member(setting, "name").value);
    if (!name || !name[0]) {
        refuse(setting, "a name");
        return;
    }
    const struct sprite_sequence *old = sprite_find_sequence(sprite, name);
    struct sprite_sequence sequence =
        old ? *old : sprite_new_sequence(sprite, name, 0, sprite_frame_count(sprite) - 1);
    if (!read_range(setting, &sequence.info)) {
        return;
    }
    int direction = read_choice(member(setting, "direction"), SPRITE_DIRECTIONS);
    sequence.direction = direction < 0 ? sequence.direction : (enum sprite_direction)direction;
    read_whole(member(setting, "repeat"), &sequence.repeat, 0, SPRITE_MAX_REPEAT);
    read_positive(member(setting, "fps"), &sequence.fps, MAX_FPS);
    read_rotations(member(setting, "rotations"), &sequence);
    sprite_put_sequence(sprite, &sequence);
}

static void read_sequences(struct setting setting) {
    if (!json_is_array(setting.value)) {
        refuse(setting, "a list");
    }
    for (size_t i = 0; i < json_array_size(setting.value); i++) {
        struct setting entry = setting;
        entry.path = arena_format(setting.sprite->reading->arena, "sequences[%zu]", i);
        entry.value = json_array_get(setting.value, i);
        read_sequence(entry);
    }
}

void sprite_apply_settings(struct sprite *sprite, json_t *settings, const char *file) {
    struct setting all = {sprite, file, "", settings};
    check_object(all, FRAY_STRINGS("scale", "origin", "blend", "filter", "colorKey", "orientation",
                                   "fps", "repeat", "phase", "regions", "sequences"));
    read_positive(member(all, "scale"), &sprite->scale, MAX_SCALE);
    read_origin(member(all, "origin"));
    read_word(member(all, "blend"), &sprite->blend, FRAY_STRINGS("alphaTest", "alpha", "additive"));
    read_word(member(all, "filter"), &sprite->filter, FRAY_STRINGS("linear", "nearest"));
    read_color_key(member(all, "colorKey"));
    read_word(member(all, "orientation"), &sprite->orientation,
              FRAY_STRINGS("parallel", "parallelUpright", "facingUpright", "oriented",
                           "parallelOriented"));
    read_positive(member(all, "fps"), &sprite->fps, MAX_FPS);
    read_whole(member(all, "repeat"), &sprite->repeat, 0, SPRITE_MAX_REPEAT);
    read_word(member(all, "phase"), &sprite->phase, FRAY_STRINGS("spawn", "global", "random"));
    read_regions(member(all, "regions"));
    read_sequences(member(all, "sequences"));
}
