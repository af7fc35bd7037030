#include "assets/map/wardrobe.h"

#include <stdlib.h>

#include "assets/map/nearby.h"
#include "assets/map/wad.h"
#include "base/disk.h"
#include "base/hash.h"
#include "base/memory.h"
#include "fray/contents.h"

enum {
    FRAME_RATE = 5,
    MAX_FRAMES = 10,
};

static const char *const PICTURE_FOLDERS[] = {"", "textures/", NULL};
static const char *const SKY_FOLDERS[] = {"", "env/", "gfx/env/", NULL};
static const char *const ENDINGS[] = {".png", ".tga", ".jpg", ".jpeg", ".webp", ""};

struct shelved_wad {
    const char *name;
    struct buffer bytes;
    struct wad wad;
};

// Two of the level's media. Either may be NULL.
struct garment {
    const char *picture, *glow;
};

static const char *world_value(const struct wardrobe *wardrobe, const char *key) {
    const fray_property *property = fray_find_property(wardrobe->draft->world, key);
    return property ? property->text : "";
}

static bool is_shelved(const struct wardrobe *wardrobe, const char *name) {
    for (size_t i = 0; i < BUFFER_COUNT(&wardrobe->wads, struct shelved_wad); i++) {
        if (strcmp(BUFFER_ITEMS(&wardrobe->wads, struct shelved_wad)[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool open_wad(struct wardrobe *wardrobe, struct shelved_wad *shelved, struct error *error) {
    if (wardrobe->wad_size >= WARDROBE_MAX_WAD_SIZE) {
        return error_set(error, ERROR_VALUE, "the WADs before it have %d MiB",
                         WARDROBE_MAX_WAD_SIZE >> 20);
    }
    bool loaded =
        files_load(wardrobe->draft->reading->files, shelved->name, &shelved->bytes, error);
    wardrobe->wad_size += shelved->bytes.size;
    return loaded &&
           wad_open(&shelved->wad, buffer_span(&shelved->bytes), &wardrobe->draft->scratch, error);
}

static void shelve_wad(struct wardrobe *wardrobe, const char *path) {
    struct shelved_wad shelved = {.name = nearby_wad(wardrobe->draft, path)};
    struct error error;
    if (!shelved.name) {
        buffer_format(&wardrobe->absent_wads, "%s%s", wardrobe->absent_wads.size ? ", " : "",
                      disk_name_of(asset_path_beside(&wardrobe->draft->scratch, "", path)));
    } else if (is_shelved(wardrobe, shelved.name)) {
        return;
    } else if (open_wad(wardrobe, &shelved, &error)) {
        buffer_append(&wardrobe->wads, &shelved, sizeof shelved);
    } else {
        asset_warn(wardrobe->draft->reading, "%s is passed over: %s", shelved.name, error.message);
        buffer_free(&shelved.bytes);
    }
}

void wardrobe_open(struct wardrobe *wardrobe, struct draft *draft) {
    *wardrobe = (struct wardrobe){.draft = draft};
    const char *paths = world_value(wardrobe, "wad");
    for (int i = 0; *(paths += strspn(paths, "; ")); i++) {
        if (i == WARDROBE_MAX_WADS) {
            asset_warn(draft->reading, "only its first %d WADs are read", WARDROBE_MAX_WADS);
            break;
        }
        size_t size = strcspn(paths, ";");
        shelve_wad(wardrobe, arena_copy(&draft->scratch, paths, size));
        paths += size;
    }
}

void wardrobe_close(struct wardrobe *wardrobe) {
    struct draft *draft = wardrobe->draft;
    if (wardrobe->absent_wads.size > 0) {
        draft->missing_cause = arena_format(&draft->scratch, "these WADs were not found: %s",
                                            buffer_string(&wardrobe->absent_wads));
    }
    for (size_t i = 0; i < BUFFER_COUNT(&wardrobe->wads, struct shelved_wad); i++) {
        buffer_free(&BUFFER_ITEMS(&wardrobe->wads, struct shelved_wad)[i].bytes);
    }
    buffer_free(&wardrobe->wads);
    buffer_free(&wardrobe->absent_wads);
}

// It is named for its content, as a texture's own name may have any sign in it.
static const char *make_picture(struct asset_reading *reading,
                                const struct indexed_picture *picture, enum palette_part part) {
    struct buffer png = {0};
    palette_write_png(&png, picture, part);
    const char *name = arena_format(reading->arena, "%s/" HASH_FORMAT ".png", reading->name,
                                    hash_bytes(png.bytes, png.size));
    asset_add_made(reading, name, buffer_span(&png));
    buffer_free(&png);
    return name;
}

static struct garment make_garment(struct wardrobe *wardrobe, struct indexed_picture picture,
                                   bool may_glow) {
    struct asset_reading *reading = wardrobe->draft->reading;
    if (!picture.palette && !wardrobe->has_sought_palette) {
        wardrobe->palette = palette_find(reading);
        wardrobe->has_sought_palette = true;
    }
    picture.palette = picture.palette ? picture.palette : wardrobe->palette;
    wardrobe->pixel_count += (size_t)picture.width * picture.height;
    if (!may_glow || !palette_glows(&picture)) {
        return (struct garment){.picture = make_picture(reading, &picture, PALETTE_ALL)};
    }
    const char *lit = make_picture(reading, &picture, PALETTE_LIT);
    return (struct garment){lit, make_picture(reading, &picture, PALETTE_GLOWING)};
}

static struct garment find_in_wads(struct wardrobe *wardrobe, const char *name, bool may_glow) {
    const struct shelved_wad *wads = BUFFER_ITEMS(&wardrobe->wads, struct shelved_wad);
    for (size_t i = 0; i < BUFFER_COUNT(&wardrobe->wads, struct shelved_wad); i++) {
        struct indexed_picture picture;
        if (!wad_find(&wads[i].wad, name, &picture)) {
            continue;
        }
        if (picture.pixels && wardrobe->pixel_count < WARDROBE_MAX_PIXELS) {
            picture.has_holes = *name == '{';
            return make_garment(wardrobe, picture, may_glow);
        }
        asset_warn(wardrobe->draft->reading, "%s: '%s' is %s", wads[i].name, name,
                   picture.pixels ? "beyond the limit of pixels from WADs" : "damaged");
    }
    return (struct garment){0};
}

static const char *find_picture(struct wardrobe *wardrobe, const char *const *folders,
                                const char *stem, const char *suffix) {
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        const char *file =
            arena_format(&wardrobe->draft->scratch, "%s%s%s", stem, suffix, ENDINGS[i]);
        bool has_ending = strchr(disk_name_of(file), '.');
        const char *found = has_ending ? nearby_file(wardrobe->draft, folders, file) : NULL;
        if (found) {
            return asset_add_media(wardrobe->draft->reading, found) ? found : NULL;
        }
    }
    return NULL;
}

// A file's name may spell out the sign that a texture's starts with.
static struct garment find_loose(struct wardrobe *wardrobe, const char *name, bool may_glow) {
    static const struct {
        const char *sign, *spelling;
    } STARTS[] = {{"", ""}, {"*", "star_"}, {"*", "#"}, {"+", "plus_"}};
    const char *last = disk_name_of(name);
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        size_t size = strlen(STARTS[i].sign);
        if (strncmp(last, STARTS[i].sign, size) != 0) {
            continue;
        }
        const char *stem = arena_format(&wardrobe->draft->scratch, "%.*s%s%s", (int)(last - name),
                                        name, STARTS[i].spelling, last + size);
        const char *picture = find_picture(wardrobe, PICTURE_FOLDERS, stem, "");
        picture = picture ? picture : find_picture(wardrobe, PICTURE_FOLDERS, stem, "_fbr");
        if (picture) {
            return (struct garment){
                picture, may_glow ? find_picture(wardrobe, PICTURE_FOLDERS, stem, "_glow") : NULL};
        }
    }
    return (struct garment){0};
}

static struct garment find_garment(struct wardrobe *wardrobe, const char *name, bool may_glow) {
    struct garment garment = find_in_wads(wardrobe, name, may_glow);
    return garment.picture ? garment : find_loose(wardrobe, name, may_glow);
}

// +0name, +1name and so on are one animation, and +aname, +bname another. Returns its length.
static int find_frames(struct wardrobe *wardrobe, struct material *material) {
    char *name = arena_string(&wardrobe->draft->scratch, material->name);
    char *last = name + (disk_name_of(name) - name);
    if (last[0] != '+' || !last[1]) {
        return 0;
    }
    int count = 0;
    for (last[1] = last[1] < 'a' ? '0' : 'a'; count < MAX_FRAMES; last[1]++, count++) {
        material->frames[count] = find_garment(wardrobe, name, false).picture;
        if (!material->frames[count]) {
            break;
        }
    }
    return count;
}

// The world's `sky` is how the names of six pictures start. A box that lacks one is not used.
static void find_sky_box(struct wardrobe *wardrobe) {
    const char *name = world_value(wardrobe, "sky");
    wardrobe->has_sought_sky_box = true;
    for (int i = 0; *name && i < LOOK_SKY_SIDES; i++) {
        const char *stem = arena_format(&wardrobe->draft->scratch, "%s%s", name, look_sky_side(i));
        wardrobe->sky_box[i] = find_picture(wardrobe, SKY_FOLDERS, stem, "");
        if (!wardrobe->sky_box[i]) {
            draft_miss_picture(wardrobe->draft, stem);
            return;
        }
    }
}

static bool take_sky_box(struct wardrobe *wardrobe, struct material *material) {
    if (!wardrobe->has_sought_sky_box) {
        find_sky_box(wardrobe);
    }
    if (wardrobe->sky_box[LOOK_SKY_SIDES - 1]) {
        memcpy((void *)material->sky_box, (const void *)wardrobe->sky_box,
               sizeof wardrobe->sky_box);
    }
    return material->sky_box[0];
}

// The worldspawn may have `wateralpha` and its like, with or without a leading underscore.
static double liquid_transparency(const struct wardrobe *wardrobe, const struct texture *texture) {
    const char *key = texture->contents & FRAY_CONTENTS_LAVA    ? "_lavaalpha"
                      : texture->contents & FRAY_CONTENTS_SLIME ? "_slimealpha"
                      : strstr(texture->name, "*tele")          ? "_telealpha"
                                                                : "_wateralpha";
    const char *text = world_value(wardrobe, key);
    double alpha = strtod(*text ? text : world_value(wardrobe, key + 1), NULL);
    return alpha > 0 && alpha < 1 ? 1 - alpha : 0;
}

static struct material material_of(const struct wardrobe *wardrobe, const struct texture *texture) {
    struct material material = {texture->name, .transparency = texture->transparency};
    if (texture->contents & FRAY_CONTENTS_SKY) {
        return (struct material){texture->name, MATERIAL_SKY, .unlit = true};
    }
    if (texture->substance == SUBSTANCE_LIQUID) {
        material.liquid = material.two_sided = material.unlit = true;
        material.transparency =
            greater(material.transparency, liquid_transparency(wardrobe, texture));
    }
    if (material.transparency > 0) {
        material.kind = MATERIAL_BLENDED;
    } else if (texture->has_holes) {
        material.kind = MATERIAL_CUTOUT;
    }
    return material;
}

static void dress(struct wardrobe *wardrobe, struct material *material) {
    if (find_frames(wardrobe, material) > 1) {
        material->frame_rate = FRAME_RATE;
    } else {
        struct garment garment = find_garment(wardrobe, material->name, !material->unlit);
        material->frames[0] = garment.picture ? garment.picture : material->frames[0];
        material->glow = garment.glow;
    }
    if (!material->frames[0]) {
        draft_miss_picture(wardrobe->draft, material->name);
    }
}

uint32_t wardrobe_material(struct wardrobe *wardrobe, struct texture *texture) {
    struct buffer *materials = &wardrobe->draft->look.materials;
    if (texture->material) {
        return texture->material - 1;
    }
    struct material material = material_of(wardrobe, texture);
    if (material.kind != MATERIAL_SKY || !take_sky_box(wardrobe, &material)) {
        dress(wardrobe, &material);
    }
    buffer_append(materials, &material, sizeof material);
    texture->material = (uint32_t)BUFFER_COUNT(materials, struct material);
    return texture->material - 1;
}
