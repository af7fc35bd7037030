#include "assets/bsp/coat.h"

#include <strings.h>

#include "assets/bsp/pictures.h"

static const double LIQUID_TRANSPARENCY = 0.45;
static const double CLOUD_SCALE = 0.2;      // In Quake III, a picture spans the whole sky.
static const double FAINT = 0.3;            // A glow below this is left out.
static const double REFLECTION_SCALE = 0.2; // A reflection lies still, and so is spread out.

static bool scrolls(const struct stage *stage) {
    return stage->scroll[0] != 0 || stage->scroll[1] != 0;
}

// How little a stage is fit to stand for all: effects come last. But a clear liquid shows by what
// it adds, and not by what it filters.
static int rank_of(const struct shader *shader, const struct stage *stage) {
    bool is_clear = shader->is_liquid && shader->stages[0].blend != BLEND_REPLACE;
    return (stage->blend == BLEND_GRAIN) * 8 + stage->reflects * 4 +
           (stage->blend == (is_clear ? BLEND_MULTIPLY : BLEND_ADD)) * 2 +
           (stage->whirls || scrolls(stage));
}

static const struct stage *find_base(struct draft *draft, const struct shader *shader) {
    const struct stage *base = NULL;
    for (int i = 0; i < shader->stage_count; i++) {
        const struct stage *stage = &shader->stages[i];
        if ((!base || rank_of(shader, stage) < rank_of(shader, base)) &&
            picture_find(draft, stage->pictures[0])) {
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
            material->glow = picture_offer(draft, stage->pictures[0]);
        }
    }
}

static enum material_kind kind_of_blend(enum blend blend) {
    static const enum material_kind KINDS[] = {
        [BLEND_REPLACE] = MATERIAL_SOLID,       [BLEND_BY_ALPHA] = MATERIAL_BLENDED,
        [BLEND_ADD] = MATERIAL_ADDED,           [BLEND_BRIGHTEN] = MATERIAL_BRIGHTENED,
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
        material->frames[count] = picture_offer(draft, base->pictures[i]);
        count += material->frames[count] != NULL;
    }
    material->frame_rate = base->frame_rate;
    take_kind(shader, base, material);
    bool is_effect = material->kind != MATERIAL_SOLID && material->kind != MATERIAL_CUTOUT &&
                     material->kind != MATERIAL_BLENDED;
    coat->takes_lightmap = find_lightmap(shader) && !is_effect;
    coat->is_lit = coat->takes_lightmap || base->is_lit_by_vertices;
    double strength = material->kind == MATERIAL_ADDED ? base->opacity : 1;
    strength *= material->kind == MATERIAL_ADDED && base->reflects ? 0.5 : 1;
    strength *= material->kind == MATERIAL_MULTIPLIED && base->blend == BLEND_GRAIN ? 2 : 1;
    coat->is_faded = base->is_faded_by_vertices;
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
    material->kind = MATERIAL_SKY;
    for (int i = 0; shader->sky_box && i < LOOK_SKY_SIDES; i++) {
        const char *side = picture_offer(
            draft, arena_format(&draft->scratch, "%s_%s", shader->sky_box, look_sky_side(i)));
        material->sky_box[i] = side ? side : material->sky_box[0];
    }
    for (int i = 0; i < shader->stage_count && material->cloud_count < LOOK_MAX_CLOUDS; i++) {
        const struct stage *stage = &shader->stages[i];
        struct cloud cloud = {
            picture_offer(draft, stage->pictures[0]),
            kind_of_blend(stage->blend == BLEND_BRIGHTEN ? BLEND_ADD : stage->blend),
            .scale = {stage->scale[0] * CLOUD_SCALE, stage->scale[1] * CLOUD_SCALE},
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
    material->frames[0] = picture_offer(
        draft, picture_find(draft, shader->name) ? shader->name : shader->editor_picture);
    return material->frames[0];
}

static struct coat plain_coat(const struct shader *shader) {
    return (struct coat){.is_lit = true,
                         .takes_lightmap = true,
                         .tint = {1, 1, 1},
                         .scale = {1, 1},
                         .is_decal = shader->is_decal};
}

static struct material plain_material(const struct shader *shader) {
    return (struct material){
        .name = shader->name, .two_sided = shader->is_two_sided, .liquid = shader->is_liquid};
}

static const struct coat *keep(struct draft *draft, struct coat coat,
                               const struct material *material) {
    coat.material = (uint32_t)BUFFER_COUNT(&draft->look.materials, struct material);
    buffer_append(&draft->look.materials, material, sizeof *material);
    return (const void *)arena_copy(&draft->scratch, &coat, sizeof coat);
}

// Terrain fades from one picture into another, which takes a second coat.
static const struct coat *add_top_coat(struct draft *draft, const struct shader *shader) {
    const struct stage *stage = &shader->stages[1];
    if (!stage->is_faded_by_vertices || stage->blend != BLEND_BY_ALPHA ||
        stage == find_base(draft, shader) || !picture_find(draft, stage->pictures[0])) {
        return NULL;
    }
    struct coat coat = plain_coat(shader);
    struct material material = plain_material(shader);
    take_stages(draft, shader, stage, &material, &coat);
    material.kind = MATERIAL_BLENDED;
    return keep(draft, coat, &material);
}

const struct coat *coat_add(struct draft *draft, const struct shader *shader) {
    if (shader->is_scripted && shader->stage_count == 0 && !shader->is_sky) {
        return NULL;
    }
    struct coat coat = plain_coat(shader);
    struct material material = plain_material(shader);
    if (!take_look(draft, shader, &material, &coat)) {
        draft_miss_picture(draft, shader->name);
    }
    coat.next = material.kind == MATERIAL_SOLID ? add_top_coat(draft, shader) : NULL;
    return keep(draft, coat, &material);
}
