// Reads a sprite: finds which files make it up, and hands each to its reader.
#include "assets/sprite.h"

#include "assets/media.h"
#include "assets/picture.h"
#include "base/memory.h"
#include "base/text.h"

static const struct {
    const char *ending;
    bool (*read)(struct sprite *sprite, struct span file, struct error *error);
} OWN_FORMATS[] = {
    {".ase", sprite_read_aseprite},
    {".aseprite", sprite_read_aseprite},
    {".spr", sprite_read_quake},
};

static bool is_sheet(struct json_file document) {
    const json_t *frames = json_object_get(document.root, "frames");
    return document.file && (json_is_object(frames) || json_is_array(frames));
}

static bool check_size(const struct sprite *sprite, struct error *error) {
    int count = sprite_frame_count(sprite);
    if (count < 1 || count > ANIMATION_MAX_FRAMES) {
        return error_set(error, ERROR_VALUE, "expected 1 to %d frames", ANIMATION_MAX_FRAMES);
    }
    if (sprite->width < 1 || sprite->width > SPRITE_MAX_SIDE || sprite->height < 1 ||
        sprite->height > SPRITE_MAX_SIDE) {
        return error_set(error, ERROR_VALUE,
                         "expected frames of 1 to %d pixels a side, got %d by %d", SPRITE_MAX_SIDE,
                         sprite->width, sprite->height);
    }
    return (int64_t)count * sprite->width * sprite->height <= SPRITE_MAX_PIXELS ||
           error_set(error, ERROR_VALUE, "its frames may have %d pixels between them",
                     SPRITE_MAX_PIXELS);
}

static bool read_picture(struct sprite *sprite, struct span file, struct error *error) {
    struct picture picture;
    if (!picture_survey(file, &picture, error)) {
        return false;
    }
    sprite->format = picture.format;
    sprite->width = (int)picture.width;
    sprite->height = (int)picture.height;
    sprite->animation.plays =
        picture.plays < ANIMATION_MAX_REPEAT ? (int)picture.plays : ANIMATION_MAX_REPEAT;
    for (size_t i = 0; i < BUFFER_COUNT(&picture.delays, double); i++) {
        sprite_add_frame(sprite, (struct sprite_frame){0},
                         BUFFER_ITEMS(&picture.delays, double)[i]);
    }
    if (picture.delays.size == 0) {
        sprite_add_frame(sprite, (struct sprite_frame){0}, 0);
    }
    buffer_free(&picture.delays);
    return true;
}

// A file that has its own frames.
static bool read_medium(struct sprite *sprite, const struct file *file, struct error *error) {
    bool (*read)(struct sprite *, struct span, struct error *) = read_picture;
    for (size_t i = 0; i < COUNT_OF(OWN_FORMATS); i++) {
        read = text_ends_with(file->name, OWN_FORMATS[i].ending) ? OWN_FORMATS[i].read : read;
    }
    sprite->medium = file->name;
    return (read(sprite, file->content, error) && check_size(sprite, error)) ||
           error_prefix(error, "%s: ", file->name);
}

// Aseprite writes the path by which it knew the picture, which may be of another machine.
static const struct file *find_picture(struct sprite *sprite, struct json_file sheet,
                                       struct error *error) {
    const json_t *image = json_object_get(json_object_get(sheet.root, "meta"), "image");
    const char *namesake = settings_with_ending(sprite->reading, sheet.file->name, ".png");
    const char *path =
        json_is_string(image)
            ? asset_path_beside(sprite->reading->arena, sheet.file->name, json_string_value(image))
            : namesake;
    const char *slash = strrchr(path, '/');
    const char *beside =
        asset_path_beside(sprite->reading->arena, sheet.file->name, slash ? slash + 1 : path);
    const char *const places[] = {path, beside, namesake};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *found = asset_find_file(sprite->reading, places[i]);
        if (found && assets_media_kind(found) == MEDIA_PICTURE) {
            return asset_read_file(sprite->reading, found, error);
        }
    }
    error_set(error, ERROR_NOT_FOUND, "%s: the game has no picture '%s'", sheet.file->name, beside);
    return NULL;
}

static bool read_sheet(struct sprite *sprite, struct json_file sheet, const struct file *file,
                       struct error *error) {
    struct picture picture;
    if (!picture_survey(file->content, &picture, error)) {
        return error_prefix(error, "%s: ", file->name);
    }
    buffer_free(&picture.delays);
    bool drawn = strcmp(picture.format, "svg") == 0;
    sprite->medium = file->name;
    sprite->format = drawn ? "svg" : "picture";
    sprite->filter = drawn ? "linear" : "nearest";
    sprite->sheet_width = (int)picture.width;
    sprite->sheet_height = (int)picture.height;
    if (!sprite_read_sheet(sprite, sheet.root, error) || !check_size(sprite, error)) {
        return error_prefix(error, "%s: ", sheet.file->name);
    }
    json_t *settings = json_copy(sheet.root);
    json_object_del(settings, "frames");
    json_object_del(settings, "meta");
    sprite_apply_settings(sprite, settings, sheet.file->name);
    json_decref(settings);
    return true;
}

static void apply(struct sprite *sprite, struct json_file settings) {
    if (settings.root && !is_sheet(settings)) {
        sprite_apply_settings(sprite, settings.root, settings.file->name);
    }
}

// A sheet often has the name NAME.json, so NAME.settings.json is read too.
static void apply_settings(struct sprite *sprite, struct json_file companion) {
    if (!sprite->reading->without_settings) {
        struct json_file own =
            settings_read_beside(sprite->reading, sprite->reading->name, ".settings.json");
        apply(sprite, companion);
        apply(sprite, own);
        json_decref(own.root);
    }
}

static bool read_from_sheet(struct sprite *sprite, struct error *error) {
    const char *name = sprite->reading->name;
    struct json_file sheet = settings_read_json(sprite->reading, name, error);
    if (sheet.root && !is_sheet(sheet)) {
        error_set(error, ERROR_VALUE,
                  "%s has no 'frames', so it is no sheet: if it holds settings, name their picture",
                  name);
    }
    const struct file *file = is_sheet(sheet) ? find_picture(sprite, sheet, error) : NULL;
    bool read = file && read_sheet(sprite, sheet, file, error);
    json_decref(sheet.root);
    if (read && !sprite->reading->without_settings) {
        struct json_file companion = settings_read_beside(sprite->reading, file->name, ".json");
        apply_settings(sprite, companion);
        json_decref(companion.root);
    }
    return read;
}

static bool read_from_medium(struct sprite *sprite, struct error *error) {
    struct asset_reading *reading = sprite->reading;
    enum media_kind kind = assets_media_kind(reading->name);
    if (kind != MEDIA_PICTURE && kind != MEDIA_SPRITE) {
        return error_set(error, ERROR_VALUE,
                         "'%s' is not a picture, an Aseprite file or sheet, or a Quake sprite",
                         reading->name);
    }
    const struct file *file = asset_read_file(reading, reading->name, error);
    if (!file) {
        return false;
    }
    struct json_file companion = reading->without_settings
                                     ? (struct json_file){0}
                                     : settings_read_beside(reading, reading->name, ".json");
    const struct file *cut = kind == MEDIA_PICTURE && is_sheet(companion)
                                 ? find_picture(sprite, companion, error)
                                 : NULL;
    bool read = cut && cut->hash == file->hash // One file has many spellings.
                    ? read_sheet(sprite, companion, file, error)
                    : read_medium(sprite, file, error);
    if (read) {
        apply_settings(sprite, companion);
    }
    json_decref(companion.root);
    return read;
}

bool sprite_read(struct asset_reading *reading, struct error *error) {
    struct sprite sprite = {
        .reading = reading,
        .scale = 1,
        .animation = animation_begin(reading),
        .blend = "alpha",
        .filter = "linear",
        .orientation = "parallel",
    };
    bool read = text_ends_with(reading->name, ".json") ? read_from_sheet(&sprite, error)
                                                       : read_from_medium(&sprite, error);
    if (read) {
        asset_add_media(reading, sprite.medium);
        sprite_finish(&sprite);
    }
    buffer_free(&sprite.frames);
    animation_free(&sprite.animation);
    buffer_free(&sprite.regions);
    return read;
}
