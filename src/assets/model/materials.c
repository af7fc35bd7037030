#include "assets/model/materials.h"

#include <math.h>
#include <stdlib.h>

#include "assets/model/lines.h"
#include "base/disk.h"

struct material {
    const char *name;
    float color[3], glow[3], opacity;
    const char *picture, *glowing_picture; // Among the game's files, or NULL.
};

static const struct material PLAIN = {.color = {1, 1, 1}, .opacity = 1};

// An exporter writes the path by which it knew a file, which may be of another machine.
static const char *find_beside(struct model *model, const char *file, const char *path) {
    const char *whole = asset_path_beside(&model->scratch, file, path);
    const char *found = files_spelling(model->reading->files, whole);
    return found ? found
                 : files_spelling(model->reading->files,
                                  asset_path_beside(&model->scratch, file, disk_name_of(whole)));
}

static bool is_option_value(const char *rest) {
    size_t size = strcspn(rest, " \t");
    char *end;
    (void)strtod(rest, &end);
    return rest[size] &&
           (end == rest + size || strncmp(rest, "on ", 3) == 0 || strncmp(rest, "off ", 4) == 0);
}

// Options such as "-s 1 1 1" may come before its path.
static const char *read_picture(struct model *model, struct lines *lines) {
    while (*lines->rest == '-' && strpbrk(lines->rest, " \t")) {
        do {
            lines_word(lines);
        } while (is_option_value(lines->rest));
    }
    const char *name = find_beside(model, lines->file, lines->rest);
    if (!name) {
        asset_warn(model->reading, "%s:%d: the game has no picture '%s'", lines->file,
                   lines->number, lines->rest);
    }
    return name;
}

// One number is a grey.
static bool read_color(struct lines *lines, float color[3], struct error *error) {
    float given[3];
    int count = lines_numbers(lines, given, 1, 3, error);
    for (int i = 0; count > 0 && i < 3; i++) {
        color[i] = given[count == 3 ? i : 0];
    }
    return count > 0;
}

static bool read_property(struct model *model, struct lines *lines, struct material *material,
                          struct error *error) {
    float number;
    if (lines_say(lines, "Kd") || lines_say(lines, "Ke")) {
        return read_color(lines, lines_say(lines, "Kd") ? material->color : material->glow, error);
    }
    if (lines_say(lines, "d") || lines_say(lines, "Tr")) {
        if (lines_numbers(lines, &number, 1, 1, error) < 0) {
            return false;
        }
        material->opacity = lines_say(lines, "d") ? number : 1 - number;
    } else if (lines_say(lines, "map_Kd")) {
        material->picture = read_picture(model, lines);
    } else if (lines_say(lines, "map_Ke")) {
        material->glowing_picture = read_picture(model, lines);
    } else {
        lines_pass_over(lines, model->reading);
    }
    return true;
}

static void read_lines(struct model *model, struct lines *lines, struct buffer *materials) {
    struct material *material = NULL;
    while (lines_next(lines)) {
        struct error error;
        size_t count = BUFFER_COUNT(materials, struct material);
        if (lines_say(lines, "newmtl") && count == MODEL_MAX_MATERIALS) {
            asset_warn(model->reading, "materials after the first %d are skipped",
                       MODEL_MAX_MATERIALS);
            return;
        }
        if (lines_say(lines, "newmtl")) {
            buffer_append(materials, &PLAIN, sizeof PLAIN);
            material = &BUFFER_ITEMS(materials, struct material)[count];
            material->name = arena_string(&model->scratch, lines->rest);
        } else if (material && !read_property(model, lines, material, &error)) {
            asset_warn(model->reading, "%s:%d: the line is skipped: %s", lines->file, lines->number,
                       error.message);
        }
    }
}

static void read_library(struct model *model, const char *path, struct buffer *materials) {
    const char *name = find_beside(model, model->reading->name, path);
    struct buffer content = {0};
    struct lines lines = {0};
    struct error error;
    if (!name) {
        asset_warn(model->reading, "it is drawn in white: the game has no '%s'", path);
    } else if (files_load(model->reading->files, name, &content, &error) &&
               lines_open(&lines, name, buffer_span(&content), &error)) {
        read_lines(model, &lines, materials);
        model->has_library = true;
    } else {
        asset_warn(model->reading, "it is drawn in white: %s", error.message);
    }
    lines_close(&lines);
    buffer_free(&content);
}

// A name may have spaces in it, so only its ending tells where the next begins.
void materials_read(struct model *model, const char *files, struct buffer *materials) {
    while (*files && !model->reading->without_look) {
        if (model->library_count == MODEL_MAX_LIBRARIES) {
            asset_warn(model->reading, ".mtl files after the first %d are skipped",
                       MODEL_MAX_LIBRARIES);
            return;
        }
        model->library_count++;
        const char *ending = strcasestr(files, ".mtl ");
        size_t size = ending ? (size_t)(ending - files) + strlen(".mtl") : strlen(files);
        read_library(model, arena_copy(&model->scratch, files, size), materials);
        files += size + strspn(files + size, " ");
    }
}

static const struct material *find_material(struct model *model, const struct buffer *materials,
                                            const char *name) {
    for (size_t i = 0; name && i < BUFFER_COUNT(materials, struct material); i++) {
        if (strcmp(BUFFER_ITEMS(materials, struct material)[i].name, name) == 0) {
            return &BUFFER_ITEMS(materials, struct material)[i];
        }
    }
    if (name && model->has_library) {
        asset_warn(model->reading, "the material '%s' is drawn in white: no .mtl of its has it",
                   name);
    }
    return &PLAIN;
}

static bool is_tinted(const struct model *model, const char *name) {
    struct setting tinted = setting_member(model->settings, "tinted");
    if (!json_is_array(tinted.value) || json_array_size(tinted.value) > MODEL_MAX_MATERIALS) {
        return !setting_refuse(tinted, "a list of the names of materials, %d at most",
                               MODEL_MAX_MATERIALS);
    }
    for (size_t i = 0; name && i < json_array_size(tinted.value); i++) {
        const char *each = json_string_value(json_array_get(tinted.value, i));
        if (each && strcmp(each, name) == 0) {
            return true;
        }
    }
    return false;
}

static const char *offered(struct model *model, const char *picture) {
    return picture && asset_add_media(model->reading, picture) ? picture : NULL;
}

// One file always has the same spelling, at the same address.
static uint32_t surface_for(struct model *model, const struct material *material) {
    struct model_coat wanted = {.picture = offered(model, material->picture),
                                .glow = offered(model, material->glowing_picture),
                                .blended = material->opacity < 1};
    const struct model_coat *coats = BUFFER_ITEMS(&model->coats, struct model_coat);
    for (; wanted.surface < BUFFER_COUNT(&model->coats, struct model_coat); wanted.surface++) {
        const struct model_coat *coat = &coats[wanted.surface];
        if (coat->picture == wanted.picture && coat->glow == wanted.glow &&
            coat->blended == wanted.blended) {
            return wanted.surface;
        }
    }
    buffer_append(&model->coats, &wanted, sizeof wanted);
    return wanted.surface;
}

static uint8_t byte_of(float share) {
    return (uint8_t)roundf(fminf(fmaxf(share, 0), 1) * UINT8_MAX);
}

// A picture takes its colour's place, as it does in Blender.
struct paint materials_use(struct model *model, const struct buffer *materials, const char *name) {
    const struct material *material = find_material(model, materials, name);
    struct paint paint = {.surface = surface_for(model, material)};
    for (int i = 0; i < 3; i++) {
        paint.vertex.color[i] = byte_of(material->picture ? 1 : material->color[i]);
        paint.vertex.glow[i] = byte_of(material->glowing_picture ? 0 : material->glow[i]);
    }
    paint.vertex.color[3] = byte_of(material->opacity);
    paint.vertex.tinting = is_tinted(model, name) ? UINT8_MAX : 0;
    return paint;
}
