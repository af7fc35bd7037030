// What a match knows of an IBSP file's shapes. It follows from the file alone, never from a script.
#include <math.h>

#include "assets/bsp/bsp.h"
#include "assets/bsp/patch.h"
#include "base/memory.h"
#include "fray/contents.h"

static const double FACET_TOLERANCE = 1.5;
static const double FLATNESS = 1.0 / 512; // A cell that is warped by more becomes two triangles.

struct shaping {
    struct draft *draft;
    const struct bsp_file *file;
    bool *is_window; // For each shader.
    uint32_t part;
    struct hull hull;
    struct patch_net net;
};

static uint32_t substance_of(const struct bsp_shader *shader) {
    static const uint32_t SUBSTANCES[][2] = {
        {BSP_CONTENTS_SOLID, FRAY_CONTENTS_SOLID}, {BSP_CONTENTS_PLAYER_CLIP, FRAY_CONTENTS_CLIP},
        {BSP_CONTENTS_LAVA, FRAY_CONTENTS_LAVA},   {BSP_CONTENTS_SLIME, FRAY_CONTENTS_SLIME},
        {BSP_CONTENTS_WATER, FRAY_CONTENTS_WATER},
    };
    for (size_t i = 0; i < COUNT_OF(SUBSTANCES); i++) {
        if (shader->contents & SUBSTANCES[i][0]) {
            return SUBSTANCES[i][1];
        }
    }
    return 0;
}

// In doubt, it is a window: that may show a player too much, but hides no enemy in plain view.
// Many a grate was compiled without the script that gives it holes, so its name counts too.
static bool is_window(const struct bsp_shader *shader) {
    static const char *const WORDS[] = {"grate", "grid",   "fence", "glass", "window",
                                        "decal", "portal", "tele",  "flag_", "flame"};
    if (shader->flags & (BSP_FLAG_SKY | BSP_FLAG_UNSEEN)) {
        return shader->contents & BSP_CONTENTS_TRANSLUCENT;
    }
    char name[sizeof shader->name + 1] = {0};
    memcpy(name, shader->name, sizeof shader->name);
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcasestr(name, WORDS[i])) {
            return true;
        }
    }
    return shader->contents & BSP_CONTENTS_TRANSLUCENT ||
           shader->flags & (BSP_FLAG_ALPHA_SHADOW | BSP_FLAG_NO_LIGHTMAP);
}

// What the faces of a brush or a patch have among them.
struct faces {
    uint32_t flags;
    bool any_wall, any_window;
};

static void note_face(struct faces *faces, const struct shaping *shaping, uint32_t shader) {
    uint32_t flags = shaping->file->shaders[shader].flags;
    faces->flags |= flags;
    faces->any_wall |= !(flags & (BSP_FLAG_SKY | BSP_FLAG_UNSEEN));
    faces->any_window |= shaping->is_window[shader];
}

static uint32_t contents_of(uint32_t substance, struct faces faces) {
    uint32_t contents = substance | (faces.flags & BSP_FLAG_LADDER ? FRAY_CONTENTS_LADDER : 0);
    if (substance & FRAY_MASK_PLAYER && faces.flags & BSP_FLAG_SLICK) {
        contents |= FRAY_CONTENTS_SLICK;
    }
    if (substance == FRAY_CONTENTS_SOLID && !faces.any_window) {
        bool any_sky = faces.flags & BSP_FLAG_SKY;
        contents |= faces.any_wall || any_sky ? FRAY_CONTENTS_OPAQUE : 0;
        contents |= any_sky && !faces.any_wall ? FRAY_CONTENTS_SKY : 0;
    }
    return contents;
}

static bool add_brush(struct shaping *shaping, uint32_t number, bool is_trigger,
                      struct error *error) {
    const struct bsp_file *file = shaping->file;
    const struct bsp_brush *brush = &file->brushes[number];
    struct plane sides[BRUSH_MAX_SIDES];
    struct faces faces = {0};
    for (uint32_t i = 0; i < brush->sides.count && i < BRUSH_MAX_SIDES; i++) {
        const struct bsp_side *side = &file->sides[brush->sides.first + i];
        const struct bsp_plane *plane = &file->planes[side->plane];
        fray_vector normal = vector_of_floats(plane->normal);
        sides[i] = (struct plane){fray_unit(normal), plane->distance / fray_length(normal)};
        note_face(&faces, shaping, side->shader);
    }
    const char *fault = hull_of_brush(&shaping->hull, sides, brush->sides.count);
    if (fault) {
        asset_warn(shaping->draft->reading, "brush %u is skipped: %s", number, fault);
        return true;
    }
    shaping->draft->brush_count++;
    uint32_t contents = is_trigger
                            ? FRAY_CONTENTS_SOLID
                            : contents_of(substance_of(&file->shaders[brush->shader]), faces);
    return contents == 0 ||
           draft_add_hull(shaping->draft, shaping->part, &shaping->hull, contents, error);
}

static bool is_flat_and_convex(const fray_vector corners[4]) {
    fray_vector normal = fray_unit(
        fray_cross(fray_subtract(corners[2], corners[0]), fray_subtract(corners[3], corners[1])));
    for (int i = 0; i < 4; i++) {
        fray_vector edge = fray_subtract(corners[(i + 1) % 4], corners[i]);
        fray_vector next = fray_subtract(corners[(i + 2) % 4], corners[(i + 1) % 4]);
        if (fabs(fray_dot(edge, normal)) > FLATNESS ||
            fray_dot(fray_cross(edge, next), normal) <= 0) {
            return false;
        }
    }
    return true;
}

static bool add_facet(struct shaping *shaping, const fray_vector *corners, uint32_t count,
                      uint32_t contents, struct error *error) {
    return !hull_of_facet(&shaping->hull, corners, count) ||
           draft_add_hull(shaping->draft, shaping->part, &shaping->hull, contents, error);
}

static bool add_cell(struct shaping *shaping, uint32_t cell, uint32_t contents,
                     struct error *error) {
    const struct bsp_vertex *vertices = BUFFER_ITEMS(&shaping->net.vertices, struct bsp_vertex);
    uint32_t numbers[4];
    patch_cell(&shaping->net, cell, numbers);
    fray_vector corners[5];
    for (int i = 0; i < 5; i++) {
        corners[i] = vector_of_floats(vertices[numbers[i % 4]].position);
    }
    if (is_flat_and_convex(corners)) {
        return add_facet(shaping, corners, 4, contents, error);
    }
    return add_facet(shaping, corners, 3, contents, error) &&
           add_facet(shaping, corners + 2, 3, contents, error);
}

static bool add_patch(struct shaping *shaping, const struct bsp_surface *patch,
                      struct error *error) {
    const struct bsp_shader *shader = &shaping->file->shaders[patch->shader];
    struct faces faces = {0};
    note_face(&faces, shaping, patch->shader);
    uint32_t contents = contents_of(substance_of(shader), faces);
    if (!(contents & FRAY_MASK_PLAYER)) {
        return true;
    }
    bool added = patch_cut(&shaping->net, shaping->file, patch, FACET_TOLERANCE, error);
    for (uint32_t i = 0; added && i < patch_cell_count(&shaping->net); i++) {
        added = add_cell(shaping, i, contents, error);
    }
    return added;
}

static bool add_model(struct shaping *shaping, bool is_trigger, struct error *error) {
    const struct bsp_model *model = &shaping->file->models[shaping->part];
    bool added = true;
    for (uint32_t i = 0; added && i < model->brushes.count; i++) {
        added = add_brush(shaping, model->brushes.first + i, is_trigger, error);
    }
    for (uint32_t i = 0; added && i < model->surfaces.count; i++) {
        const struct bsp_surface *surface = &shaping->file->surfaces[model->surfaces.first + i];
        added = surface->kind != BSP_PATCH || add_patch(shaping, surface, error);
    }
    return added;
}

static bool count_brushes(struct draft *draft, const struct bsp_file *file, struct error *error) {
    bool fit = true;
    for (uint32_t part = 0; part < file->model_count; part++) {
        struct bsp_run run = file->models[part].brushes;
        for (uint32_t i = 0; fit && i < run.count; i++) {
            fit = draft_count_brush(draft, file->brushes[run.first + i].sides.count, error);
        }
    }
    return fit;
}

bool bsp_add_solids(struct draft *draft, const struct bsp_file *file, const bool *is_trigger,
                    struct error *error) {
    struct shaping shaping = {.draft = draft, .file = file};
    shaping.is_window = ARENA_ARRAY(&draft->scratch, bool, file->shader_count);
    for (uint32_t i = 0; i < file->shader_count; i++) {
        shaping.is_window[i] = is_window(&file->shaders[i]);
    }
    bool added = count_brushes(draft, file, error);
    for (; added && shaping.part < file->model_count; shaping.part++) {
        added = add_model(&shaping, is_trigger[shaping.part], error);
    }
    hull_free(&shaping.hull);
    buffer_free(&shaping.net.vertices);
    return added;
}
