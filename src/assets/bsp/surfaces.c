// An IBSP file's polygons, meshes and patches, as the triangles of a look.
#include <math.h>

#include "assets/bsp/bsp.h"
#include "assets/bsp/materials.h"
#include "assets/bsp/patch.h"

static const double CURVE_TOLERANCE = 0.5;
static const double DECAL_LIFT = 0.25;
static const float MAX_PICTURE_PLACE = 1e6F;

struct dressing {
    struct draft *draft;
    const struct bsp_file *file;
    const struct coat *coat; // The one that is being laid on.
    uint32_t *lightmaps;     // For each of the file's, 0 or one more than its number in the look.
    struct patch_net net;
};

static float mended(double number, float most) {
    return fabs(number) <= most ? (float)number : 0;
}

static void add_vertex(struct level_look *look, const struct bsp_vertex *stored,
                       const struct coat *coat) {
    fray_vector way = fray_unit((fray_vector){
        mended(stored->normal[0], 2), mended(stored->normal[1], 2), mended(stored->normal[2], 2)});
    struct vertex vertex = {
        .normal = {(float)way.x, (float)way.y, (float)way.z},
        .color = {128, 128, 128, coat->is_faded ? stored->color[3] : UINT8_MAX}};
    if (coat->is_lit) {
        bsp_scale_light(stored->color, vertex.color);
    }
    for (int i = 0; i < 3; i++) {
        double lift = coat->is_decal ? vertex.normal[i] * DECAL_LIFT : 0;
        vertex.position[i] = (float)(stored->position[i] + lift);
        vertex.color[i] = (uint8_t)lesser(vertex.color[i] * coat->tint[i], UINT8_MAX);
    }
    for (int i = 0; i < 2; i++) {
        vertex.picture[i] = mended(stored->picture[i] * coat->scale[i], MAX_PICTURE_PLACE);
        vertex.lightmap[i] = (float)clamped(mended(stored->lightmap[i], 2), 0, 1);
    }
    buffer_append(&look->vertices, &vertex, sizeof vertex);
}

static void add_triangle(struct level_look *look, uint32_t first, uint32_t second, uint32_t third) {
    buffer_append(&look->indices, (const uint32_t[]){first, second, third}, 3 * sizeof first);
}

// Only those that are used are kept: in many files, every other one holds the light's directions.
static int32_t lightmap_of(struct dressing *dressing, const struct bsp_surface *stored) {
    struct level_look *look = &dressing->draft->look;
    if (stored->lightmap < 0 || !dressing->coat->takes_lightmap) {
        return LIGHTMAP_VERTICES;
    }
    if (dressing->file->lightmap_count == 0) {
        asset_warn(dressing->draft->reading,
                   "it is lit by its vertices alone, as its lightmaps are not in the file");
        return LIGHTMAP_VERTICES;
    }
    uint32_t *number = &dressing->lightmaps[stored->lightmap];
    if (*number == 0) {
        bsp_add_lightmap(look, &dressing->file->lightmaps[stored->lightmap]);
        *number = (uint32_t)BUFFER_COUNT(&look->lightmaps, struct bsp_lightmap);
    }
    return (int32_t)*number - 1;
}

static void add_mesh(struct dressing *dressing, const struct bsp_surface *mesh) {
    const struct bsp_file *file = dressing->file;
    struct level_look *look = &dressing->draft->look;
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        add_vertex(look, &file->vertices[mesh->vertices.first + i], dressing->coat);
    }
    for (uint32_t i = 0; i < mesh->indices.count; i += 3) {
        const uint32_t *corners = &file->indices[mesh->indices.first + i];
        add_triangle(look, corners[0], corners[2], corners[1]);
    }
}

static bool add_patch(struct dressing *dressing, const struct bsp_surface *patch,
                      struct error *error) {
    struct level_look *look = &dressing->draft->look;
    struct patch_net *net = &dressing->net;
    if (!patch_cut(net, dressing->file, patch, CURVE_TOLERANCE, error)) {
        return false;
    }
    for (uint32_t i = 0; i < net->columns * net->rows; i++) {
        add_vertex(look, &BUFFER_ITEMS(&net->vertices, struct bsp_vertex)[i], dressing->coat);
    }
    for (uint32_t i = 0; i < patch_cell_count(net); i++) {
        uint32_t corners[4];
        patch_cell(net, i, corners);
        add_triangle(look, corners[0], corners[1], corners[2]);
        add_triangle(look, corners[2], corners[3], corners[0]);
    }
    return true;
}

static bool add_surface(struct dressing *dressing, uint32_t part, const struct bsp_surface *stored,
                        struct error *error) {
    struct level_look *look = &dressing->draft->look;
    struct surface surface = {
        .part = part,
        .material = dressing->coat->material,
        .lightmap = lightmap_of(dressing, stored),
        .first_vertex = (uint32_t)BUFFER_COUNT(&look->vertices, struct vertex),
        .first_index = (uint32_t)BUFFER_COUNT(&look->indices, uint32_t),
    };
    if (stored->kind != BSP_PATCH) {
        add_mesh(dressing, stored);
    } else if (!add_patch(dressing, stored, error)) {
        return false;
    }
    surface.vertex_count =
        (uint32_t)BUFFER_COUNT(&look->vertices, struct vertex) - surface.first_vertex;
    surface.index_count = (uint32_t)BUFFER_COUNT(&look->indices, uint32_t) - surface.first_index;
    buffer_append(&look->surfaces, &surface, sizeof surface);
    return true;
}

bool bsp_add_look(struct draft *draft, const struct bsp_file *file, struct error *error) {
    const struct coat *const *coats = materials_add(draft, file);
    struct dressing dressing = {
        .draft = draft,
        .file = file,
        .lightmaps = ARENA_ARRAY(&draft->scratch, uint32_t, file->lightmap_count),
    };
    bool added = true;
    for (uint32_t part = 0; part < file->model_count; part++) {
        struct bsp_run run = file->models[part].surfaces;
        for (uint32_t i = 0; added && i < run.count; i++) {
            const struct bsp_surface *stored = &file->surfaces[run.first + i];
            dressing.coat = stored->kind == BSP_FLARE ? NULL : coats[stored->shader];
            for (; added && dressing.coat; dressing.coat = dressing.coat->next) {
                added = add_surface(&dressing, part, stored, error);
            }
        }
    }
    bsp_add_grid(draft, file);
    buffer_free(&dressing.net.vertices);
    return added;
}
