#include "assets/bsp/materials.h"

#include <stdlib.h>
#include <strings.h>

#include "assets/bsp/shaders.h"
#include "base/disk.h"
#include "base/memory.h"
#include "base/text.h"

static const double LIQUID_TRANSPARENCY = 0.45;
static const double FAINT = 0.3;            // A glow below this is left out.
static const double REFLECTION_SCALE = 0.2; // A reflection lies still, and so is spread out.

static const char *without_ending(struct arena *arena, const char *name) {
    const char *dot = strrchr(disk_name_of(name), '.');
    bool has_ending = dot && (strcasecmp(dot, ".tga") == 0 || strcasecmp(dot, ".jpg") == 0 ||
                              strcasecmp(dot, ".png") == 0 || strcasecmp(dot, ".jpeg") == 0);
    char *stem = arena_copy(arena, name, has_ending ? (size_t)(dot - name) : strlen(name));
    for (char *slash = stem; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return stem + (*stem == '/');
}

// Scripts name a picture with any ending, or with none.
static const char *find_picture(struct draft *draft, const char *name) {
    static const char *const ENDINGS[] = {"tga", "jpg", "png", "jpeg"};
    const char *stem = name ? without_ending(&draft->scratch, name) : NULL;
    const char *found = NULL;
    for (size_t i = 0; stem && !found && i < COUNT_OF(ENDINGS); i++) {
        found = files_spelling(draft->reading->files,
                               arena_format(&draft->scratch, "%s.%s", stem, ENDINGS[i]));
    }
    return found;
}

static const char *offer_picture(struct draft *draft, const char *name) {
    const char *found = find_picture(draft, name);
    return found && asset_add_media(draft->reading, found) ? found : NULL;
}

static bool scrolls(const struct stage *stage) {
    return stage->scroll[0] != 0 || stage->scroll[1] != 0;
}

// How little a stage is fit to stand for all: effects come last.
static int rank_of(const struct stage *stage) {
    return (stage->blend == BLEND_GRAIN) * 8 + stage->reflects * 4 +
           (stage->blend == BLEND_ADD) * 2 + (stage->whirls || scrolls(stage));
}

static const struct stage *find_base(struct draft *draft, const struct shader *shader) {
    const struct stage *base = NULL;
    for (int i = 0; i < shader->stage_count; i++) {
        const struct stage *stage = &shader->stages[i];
        if ((!base || rank_of(stage) < rank_of(base)) && find_picture(draft, stage->pictures[0])) {
            base = stage;
        }
    }
    return base;
}

static const struct stage *find_lightmap(const struct shader *shader) {
    for (int i = 0; i < shader->stage_count; i++) {
        if (shader->stages[i].is_lightmap) {
            return &shader->stages[i];
        }
    }
    return NULL;
}

static bool shows_the_same(const struct stage *stage, const struct stage *base) {
    return stage->pictures[0] && (strcasecmp(stage->pictures[0], base->pictures[0]) == 0 ||
                                  (stage->pictures[1] && base->pictures[1]));
}

// What is added once the light is on: the same picture only brightens it, and another glows.
static void take_additions(struct draft *draft, const struct shader *shader,
                           const struct stage *base, struct material *material, struct coat *coat) {
    const struct stage *lightmap = find_lightmap(shader);
    const struct stage *end = shader->stages + shader->stage_count;
    for (const struct stage *stage = (lightmap && lightmap > base ? lightmap : base) + 1;
         stage < end; stage++) {
        if (stage->blend != BLEND_ADD || stage->reflects) {
            continue;
        }
        if (!coat->is_lit && shows_the_same(stage, base)) {
            for (int i = 0; i < 3; i++) {
                coat->tint[i] += stage->tint[i] * stage->opacity;
            }
        } else if (!material->glow && !stage->whirls && stage->scale[0] == base->scale[0] &&
                   stage->tint[0] + stage->tint[1] + stage->tint[2] > 3 * FAINT) {
            material->glow = offer_picture(draft, stage->pictures[0]);
        }
    }
}

static enum material_kind kind_of_blend(enum blend blend) {
    static const enum material_kind KINDS[] = {
        [BLEND_REPLACE] = MATERIAL_SOLID,       [BLEND_BY_ALPHA] = MATERIAL_BLENDED,
        [BLEND_ADD] = MATERIAL_ADDED,           [BLEND_BRIGHTEN] = MATERIAL_ADDED,
        [BLEND_MULTIPLY] = MATERIAL_MULTIPLIED, [BLEND_GRAIN] = MATERIAL_MULTIPLIED,
    };
    return KINDS[blend];
}

// It is the first stage that hides what is behind a surface, or does not.
static void take_kind(const struct shader *shader, const struct stage *base,
                      struct material *material) {
    const struct stage *first = &shader->stages[0];
    if (first->blend == BLEND_REPLACE || shader->is_portal) {
        material->kind = first->has_holes ? MATERIAL_CUTOUT : MATERIAL_SOLID;
    } else if (base->blend == BLEND_REPLACE) {
        material->kind = base->has_holes ? MATERIAL_CUTOUT : MATERIAL_SOLID;
    } else if (material->liquid) {
        material->kind = MATERIAL_BLENDED;
        material->transparency =
            base->blend == BLEND_BY_ALPHA ? 1 - base->opacity : LIQUID_TRANSPARENCY;
    } else {
        material->kind = kind_of_blend(base->blend);
        material->transparency = base->blend == BLEND_BY_ALPHA ? 1 - base->opacity : 0;
    }
}

static void take_stages(struct draft *draft, const struct shader *shader, const struct stage *base,
                        struct material *material, struct coat *coat) {
    for (int i = 0, count = 0; i < LOOK_MAX_FRAMES; i++) {
        material->frames[count] = offer_picture(draft, base->pictures[i]);
        count += material->frames[count] != NULL;
    }
    material->frame_rate = base->frame_rate;
    take_kind(shader, base, material);
    bool is_effect = material->kind == MATERIAL_ADDED || material->kind == MATERIAL_MULTIPLIED;
    coat->takes_lightmap = find_lightmap(shader) && !is_effect;
    coat->is_lit = coat->takes_lightmap || base->is_lit_by_vertices;
    double strength = material->kind == MATERIAL_ADDED ? base->opacity : 1;
    strength *= is_effect && (base->reflects || base->blend == BLEND_BRIGHTEN) ? 0.5 : 1;
    for (int i = 0; i < 3; i++) {
        coat->tint[i] = base->tint[i] * strength;
    }
    for (int i = 0; i < 2; i++) {
        coat->scale[i] = base->reflects ? REFLECTION_SCALE : base->scale[i];
        material->scroll[i] = base->scroll[i];
    }
    take_additions(draft, shader, base, material, coat);
    material->unlit =
        !coat->is_lit && coat->tint[0] == 1 && coat->tint[1] == 1 && coat->tint[2] == 1;
}

// Returns whether it has anything to show.
static bool take_sky(struct draft *draft, const struct shader *shader, struct material *material) {
    static const char *const SIDES[LOOK_SKY_SIDES] = {"rt", "lf", "bk", "ft", "up", "dn"};
    material->kind = MATERIAL_SKY;
    for (int i = 0; shader->sky_box && i < LOOK_SKY_SIDES; i++) {
        const char *side =
            offer_picture(draft, arena_format(&draft->scratch, "%s_%s", shader->sky_box, SIDES[i]));
        material->sky_box[i] = side ? side : material->sky_box[0];
    }
    for (int i = 0; i < shader->stage_count && material->cloud_count < LOOK_MAX_CLOUDS; i++) {
        const struct stage *stage = &shader->stages[i];
        struct cloud cloud = {offer_picture(draft, stage->pictures[0]), kind_of_blend(stage->blend),
                              .scale = {stage->scale[0], stage->scale[1]},
                              .scroll = {stage->scroll[0], stage->scroll[1]},
                              .tint = {stage->tint[0], stage->tint[1], stage->tint[2]}};
        if (cloud.picture || !stage->pictures[0]) {
            material->clouds[material->cloud_count++] = cloud;
        }
    }
    return material->sky_box[0] || material->cloud_count > 0;
}

// Without a stage to go by, the shader's own name is a picture's.
static bool take_look(struct draft *draft, const struct shader *shader, struct material *material,
                      struct coat *coat) {
    if (shader->is_sky) {
        return take_sky(draft, shader, material);
    }
    const struct stage *base = find_base(draft, shader);
    if (base) {
        take_stages(draft, shader, base, material, coat);
        return true;
    }
    material->frames[0] = offer_picture(
        draft, find_picture(draft, shader->name) ? shader->name : shader->editor_picture);
    return material->frames[0];
}

static struct coat add_material(struct draft *draft, const struct shader *shader,
                                const struct bsp_shader *stored) {
    if (shader->is_scripted && shader->stage_count == 0 && !shader->is_sky) {
        return (struct coat){.is_drawn = false}; // Such as fog.
    }
    struct coat coat = {
        .is_drawn = true,
        .material = (uint32_t)BUFFER_COUNT(&draft->look.materials, struct material),
        .is_lit = true,
        .takes_lightmap = true,
        .tint = {1, 1, 1},
        .scale = {1, 1},
        .is_decal = shader->is_decal,
    };
    struct material material = {
        .name = shader->name,
        .two_sided = shader->is_two_sided,
        .liquid = stored->contents & (BSP_CONTENTS_WATER | BSP_CONTENTS_SLIME | BSP_CONTENTS_LAVA),
    };
    if (!take_look(draft, shader, &material, &coat)) {
        draft_miss_picture(draft, shader->name);
    }
    buffer_append(&draft->look.materials, &material, sizeof material);
    return coat;
}

// The names of those of the file's shaders that some surface shows; NULL for the others.
static const char **name_shown(const struct bsp_file *file, struct arena *arena) {
    const char **names = ARENA_ARRAY(arena, const char *, file->shader_count);
    for (uint32_t i = 0; i < file->surface_count; i++) {
        const struct bsp_surface *surface = &file->surfaces[i];
        const struct bsp_shader *stored = &file->shaders[surface->shader];
        if (!names[surface->shader] && surface->kind != BSP_FLARE &&
            !(stored->flags & BSP_FLAG_UNSEEN)) {
            char *name = arena_copy(arena, stored->name, sizeof stored->name);
            text_mend(name, strlen(name));
            names[surface->shader] = without_ending(arena, name);
        }
    }
    return names;
}

// Sorts them, and returns how many differ.
static size_t list_shaders(struct shader *shaders, const char *const *names, size_t name_count) {
    size_t count = 0;
    for (size_t i = 0; i < name_count; i++) {
        shaders[count].name = names[i];
        count += names[i] != NULL;
    }
    qsort(shaders, count, sizeof *shaders, shader_compare);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || shader_compare(&shaders[kept - 1], &shaders[i]) != 0) {
            shaders[kept++].name = shaders[i].name;
        }
    }
    return kept;
}

const struct coat *materials_add(struct draft *draft, const struct bsp_file *file) {
    struct arena *arena = &draft->scratch;
    const char *const *names = name_shown(file, arena);
    struct shader *shaders = ARENA_ARRAY(arena, struct shader, file->shader_count);
    size_t count = list_shaders(shaders, names, file->shader_count);
    shaders_read(draft->reading, shaders, count, arena);
    struct coat *coats = ARENA_ARRAY(arena, struct coat, file->shader_count);
    const struct coat **made = ARENA_ARRAY(arena, const struct coat *, count);
    for (uint32_t i = 0; i < file->shader_count; i++) {
        if (names[i]) {
            struct shader *shader = bsearch(&(struct shader){.name = names[i]}, shaders, count,
                                            sizeof *shaders, shader_compare);
            shader->is_sky |= (file->shaders[i].flags & BSP_FLAG_SKY) != 0;
            const struct coat **first = &made[shader - shaders];
            coats[i] = *first ? **first : add_material(draft, shader, &file->shaders[i]);
            *first = &coats[i];
        }
    }
    return coats;
}
