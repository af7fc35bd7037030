// The JSON that Aseprite exports beside a sheet.
#include "assets/sprite.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    LARGEST_NUMBER = 1 << 20
};

static const char *const DIRECTIONS[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};

static int number_at(const struct sprite *sprite, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (value && !json_is_number(value)) {
        asset_warn(sprite->reading, "a '%s' in its sheet is no number, and counts as absent", key);
    }
    double number = json_number_value(value);
    return (int)fmax(-LARGEST_NUMBER, fmin(number, LARGEST_NUMBER));
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static struct sprite_box box_at(const struct sprite *sprite, const json_t *object,
                                const char *key) {
    const json_t *box = json_object_get(object, key);
    return (struct sprite_box){number_at(sprite, box, "x"), number_at(sprite, box, "y"),
                               number_at(sprite, box, "w"), number_at(sprite, box, "h")};
}

static bool lies_in_sheet(const struct sprite *sprite, struct sprite_box place, bool rotated) {
    return place.x >= 0 && place.y >= 0 && place.width > 0 && place.height > 0 &&
           place.x + (rotated ? place.height : place.width) <= sprite->sheet_width &&
           place.y + (rotated ? place.width : place.height) <= sprite->sheet_height;
}

static bool read_frame(struct sprite *sprite, const json_t *entry, struct error *error) {
    struct sprite_box place = box_at(sprite, entry, "frame");
    bool rotated = json_is_true(json_object_get(entry, "rotated"));
    if (!lies_in_sheet(sprite, place, rotated)) {
        return error_set(error, ERROR_VALUE,
                         "frame %d: expected a 'frame' of x, y, w and h within the %d by %d pixels "
                         "of '%s'",
                         sprite_frame_count(sprite), sprite->sheet_width, sprite->sheet_height,
                         sprite->medium);
    }
    // Inner padding makes the place larger than what was trimmed, by as much on each side.
    struct sprite_box box = box_at(sprite, entry, "spriteSourceSize");
    int padding = (place.width - box.width) / 2;
    if (box.width > 0 && box.height > 0 && padding > 0 &&
        padding * 2 == place.height - box.height) {
        place = (struct sprite_box){place.x + padding, place.y + padding, box.width, box.height};
    }
    box.width = place.width;
    box.height = place.height;

    struct sprite_box source = box_at(sprite, entry, "sourceSize");
    sprite->width = (int)fmax(sprite->width, fmax(source.width, box.x + box.width));
    sprite->height = (int)fmax(sprite->height, fmax(source.height, box.y + box.height));
    sprite_add_frame(sprite,
                     (struct sprite_frame){.trimmed = true,
                                           .box = box,
                                           .sheet_x = place.x,
                                           .sheet_y = place.y,
                                           .rotated = rotated},
                     number_at(sprite, entry, "duration"));
    return true;
}

// A hash is taken in the order in which it was written.
static bool read_frames(struct sprite *sprite, json_t *frames, struct error *error) {
    for (size_t i = 0; i < json_array_size(frames); i++) {
        if (!read_frame(sprite, json_array_get(frames, i), error)) {
            return false;
        }
    }
    const char *name;
    json_t *entry;
    json_object_foreach(frames, name, entry) {
        if (!read_frame(sprite, entry, error)) {
            return false;
        }
    }
    return true;
}

static enum sequence_direction read_direction(struct sprite *sprite, const json_t *tag) {
    const char *direction = text_at(tag, "direction");
    for (size_t i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        if (!direction[0] || strcmp(direction, DIRECTIONS[i]) == 0) {
            return (enum sequence_direction)i;
        }
    }
    asset_warn(sprite->reading, "the direction '%s' is not supported: '%s' plays forward",
               direction, text_at(tag, "name"));
    return SEQUENCE_FORWARD;
}

static void read_tag(struct sprite *sprite, const json_t *entry, bool alone) {
    struct sequence tag =
        animation_new_sequence(&sprite->animation, text_at(entry, "name"),
                               number_at(sprite, entry, "from"), number_at(sprite, entry, "to"));
    // An export of one tag's frames keeps the numbers that they had in the whole file.
    if (alone && tag.info.to - tag.info.from + 1 == sprite_frame_count(sprite)) {
        tag.info.to -= tag.info.from;
        tag.info.from = 0;
    }
    tag.direction = read_direction(sprite, entry);
    // Aseprite writes this number as text.
    const char *text = text_at(entry, "repeat");
    long repeat = text[0] ? strtol(text, NULL, 10) : number_at(sprite, entry, "repeat");
    if (repeat > 0) {
        tag.repeat = repeat < ANIMATION_MAX_REPEAT ? (int)repeat : ANIMATION_MAX_REPEAT;
    }
    sprite_add_tag(sprite, tag);
}

static void read_slice(struct sprite *sprite, const json_t *entry) {
    const json_t *keys = json_object_get(entry, "keys");
    const json_t *first = json_array_get(keys, 0);
    const json_t *pivot = json_object_get(first, "pivot");
    struct sprite_region slice = {
        .name = text_at(entry, "name"),
        .box = box_at(sprite, first, "bounds"),
        .pivot = {pivot != NULL, number_at(sprite, pivot, "x"), number_at(sprite, pivot, "y")},
    };
    sprite_add_slice(sprite, slice, json_array_size(keys),
                     json_object_get(first, "center") != NULL);
}

static void warn_of_user_data(struct sprite *sprite, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        if (json_object_get(entry, "data") || json_object_get(entry, "properties")) {
            asset_warn(sprite->reading, SPRITE_USER_DATA_WARNING);
        }
        warn_of_user_data(sprite, json_object_get(entry, "cels"));
    }
}

bool sprite_read_sheet(struct sprite *sprite, json_t *sheet, struct error *error) {
    if (!read_frames(sprite, json_object_get(sheet, "frames"), error)) {
        return false;
    }
    const json_t *meta = json_object_get(sheet, "meta");
    const json_t *tags = json_object_get(meta, "frameTags");
    const json_t *slices = json_object_get(meta, "slices");
    for (size_t i = 0; i < json_array_size(tags); i++) {
        read_tag(sprite, json_array_get(tags, i), json_array_size(tags) == 1);
    }
    for (size_t i = 0; i < json_array_size(slices); i++) {
        read_slice(sprite, json_array_get(slices, i));
    }
    warn_of_user_data(sprite, tags);
    warn_of_user_data(sprite, slices);
    warn_of_user_data(sprite, json_object_get(meta, "layers"));
    return true;
}
