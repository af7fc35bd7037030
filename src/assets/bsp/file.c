#include "assets/bsp/file.h"

#include <math.h>

#include "assets/space/draft.h"
#include "base/memory.h"
#include "base/reader.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "records are read as they lie");

enum {
    VERSION = 46,
    LUMP_COUNT = 17,
};

static const char *const LUMP_NAMES[LUMP_COUNT] = {
    "entities",     "shaders",  "planes",    "nodes",       "leaves",     "leaf surfaces",
    "leaf brushes", "models",   "brushes",   "brush sides", "vertices",   "indices",
    "fogs",         "surfaces", "lightmaps", "light grid",  "visibility",
};

// Other games' files, by how they begin.
static const struct {
    char start[8];
    size_t size;
    const char *game;
} RELATIVES[] = {
    {"\x1d", 4, "Quake"},
    {"BSP2", 4, "Quake"},
    {"2PSB", 4, "Quake"},
    {"\x1e", 4, "Half-Life"},
    {"IBSP\x26", 8, "Quake 2"},
    {"QBSP", 4, "Quake 2"},
    {"IBSP\x2f", 8, "Quake Live or Wolfenstein"},
    {"RBSP", 4, "Jedi Knight or Soldier of Fortune 2"},
    {"FBSP", 4, "Warsow"},
    {"VBSP", 4, "Source"},
};

#define ADVICE "Fray reads only Quake III's (IBSP 46): load the .map that it was made from"

static bool read_version(struct reader *reader, struct error *error) {
    for (size_t i = 0; i < COUNT_OF(RELATIVES); i++) {
        struct reader start = *reader;
        if (span_equal(reader_bytes(&start, RELATIVES[i].size),
                       (struct span){(const uint8_t *)RELATIVES[i].start, RELATIVES[i].size})) {
            return error_set(error, ERROR_VALUE, "it is a compiled map of %s. " ADVICE,
                             RELATIVES[i].game);
        }
    }
    if (!reader_match(reader, "IBSP")) {
        return error_set(error, ERROR_VALUE, "it is no compiled map: it does not begin with IBSP");
    }
    uint32_t version = reader_fixed32(reader);
    return version == VERSION || reader->failed ||
           error_set(error, ERROR_VALUE, "it is a compiled map of version %u. " ADVICE, version);
}

static bool read_lumps(struct span content, struct span lumps[LUMP_COUNT], struct error *error) {
    struct reader heading = reader_of(content);
    if (!read_version(&heading, error)) {
        return false;
    }
    struct reader places = reader_part(&heading, (size_t)LUMP_COUNT * 8);
    if (places.failed) {
        return error_set(error, ERROR_DAMAGED, "it is cut short, within its header");
    }
    for (int i = 0; i < LUMP_COUNT; i++) {
        struct reader whole = reader_of(content);
        uint32_t offset = reader_fixed32(&places);
        uint32_t size = reader_fixed32(&places);
        reader_bytes(&whole, size > 0 ? offset : 0);
        lumps[i] = reader_bytes(&whole, size);
        if (whole.failed) {
            return error_set(error, ERROR_DAMAGED,
                             "it is cut short: it has %zu bytes, but its lump of %s ends at %zu",
                             content.size, LUMP_NAMES[i], (size_t)offset + size);
        }
    }
    return true;
}

struct opening {
    struct span lumps[LUMP_COUNT];
    struct arena *arena;
    const char *ragged; // A lump that does not hold a whole number of records.
};

static const void *records_of(struct opening *opening, int number, size_t size, uint32_t *count) {
    struct span lump = opening->lumps[number];
    *count = (uint32_t)(lump.size / size);
    opening->ragged = lump.size % size ? LUMP_NAMES[number] : opening->ragged;
    if ((uintptr_t)lump.bytes % sizeof(uint32_t) == 0) {
        return lump.bytes;
    }
    return memcpy(arena_allocate(opening->arena, lump.size), lump.bytes, lump.size);
}

static bool is_within(struct bsp_run run, uint32_t count) {
    return run.count == 0 || (uint64_t)run.first + run.count <= count;
}

// Each of these says what is wrong with one record, or returns NULL.

static const char *fault_of_plane(const struct bsp_file *file, uint32_t number) {
    const struct bsp_plane *plane = &file->planes[number];
    bool is_sound =
        fabs(fray_length(vector_of_floats(plane->normal)) - 1) < 0.01 && isfinite(plane->distance);
    return is_sound ? NULL : "has no direction or no distance";
}

static const char *fault_of_side(const struct bsp_file *file, uint32_t number) {
    const struct bsp_side *side = &file->sides[number];
    if (side->plane >= file->plane_count) {
        return "names a plane that is not there";
    }
    return side->shader < file->shader_count ? fault_of_plane(file, side->plane)
                                             : "names a shader that is not there";
}

static const char *fault_of_brush(const struct bsp_file *file, uint32_t number) {
    const struct bsp_brush *brush = &file->brushes[number];
    if (!is_within(brush->sides, file->side_count)) {
        return "names sides that are not there";
    }
    return brush->shader < file->shader_count ? NULL : "names a shader that is not there";
}

_Static_assert(SPACE_MAX_LENGTH == 131072 && BSP_MAX_PATCH_SIDE == 65, "the faults name these");

static const char *fault_of_vertex(const struct bsp_file *file, uint32_t number) {
    fray_vector far = vector_abs(vector_of_floats(file->vertices[number].position));
    bool is_sound =
        far.x <= SPACE_MAX_LENGTH && far.y <= SPACE_MAX_LENGTH && far.z <= SPACE_MAX_LENGTH;
    return is_sound ? NULL : "lies over 131072 units out, or at no number";
}

static bool is_patch_side(uint32_t count) {
    return count >= 3 && count <= BSP_MAX_PATCH_SIDE && count % 2 == 1;
}

static const char *fault_of_surface(const struct bsp_file *file, uint32_t number) {
    const struct bsp_surface *surface = &file->surfaces[number];
    if (surface->kind < BSP_POLYGON || surface->kind > BSP_FLARE) {
        return "is of an unknown kind";
    }
    if (surface->shader >= file->shader_count) {
        return "names a shader that is not there";
    }
    if (!is_within(surface->vertices, file->vertex_count)) {
        return "names vertices that are not there";
    }
    if (surface->lightmap >= (int64_t)file->lightmap_count && file->lightmap_count > 0) {
        return "names a lightmap that is not there";
    }
    if (surface->kind == BSP_PATCH) {
        bool is_sound = is_patch_side(surface->columns) && is_patch_side(surface->rows) &&
                        surface->columns * surface->rows == surface->vertices.count;
        return is_sound ? NULL : "is a patch of an impossible size, or over 65 points across";
    }
    if (!is_within(surface->indices, file->index_count) || surface->indices.count % 3 != 0) {
        return "names triangles that are not there";
    }
    for (uint32_t i = 0; i < surface->indices.count; i++) {
        if (file->indices[surface->indices.first + i] >= surface->vertices.count) {
            return "has a triangle with a corner that is not among its vertices";
        }
    }
    return NULL;
}

static const char *fault_of_model(const struct bsp_file *file, uint32_t number) {
    const struct bsp_model *model = &file->models[number];
    if (!is_within(model->brushes, file->brush_count)) {
        return "names brushes that are not there";
    }
    return is_within(model->surfaces, file->surface_count) ? NULL
                                                           : "names surfaces that are not there";
}

static bool check_records(const struct bsp_file *file, struct error *error) {
    const struct {
        const char *name;
        uint32_t count;
        const char *(*fault_of)(const struct bsp_file *file, uint32_t number);
    } kinds[] = {
        {"brush side", file->side_count, fault_of_side},
        {"brush", file->brush_count, fault_of_brush},
        {"vertex", file->vertex_count, fault_of_vertex},
        {"surface", file->surface_count, fault_of_surface},
        {"model", file->model_count, fault_of_model},
    };
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (uint32_t i = 0; i < kinds[kind].count; i++) {
            const char *fault = kinds[kind].fault_of(file, i);
            if (fault) {
                return error_set(error, ERROR_DAMAGED, "%s %u %s", kinds[kind].name, i, fault);
            }
        }
    }
    return true;
}

// Runs may overlap, so it is their sums that bound the work.
static bool check_limits(const struct bsp_file *file, struct error *error) {
    uint64_t sides = 0;
    uint64_t vertices = 0;
    uint64_t indices = 0;
    uint64_t brushes = 0;
    uint64_t surfaces = 0;
    for (uint32_t i = 0; i < file->brush_count; i++) {
        sides += file->brushes[i].sides.count;
    }
    for (uint32_t i = 0; i < file->surface_count; i++) {
        vertices += file->surfaces[i].vertices.count;
        indices += file->surfaces[i].kind == BSP_PATCH ? 0 : file->surfaces[i].indices.count;
    }
    for (uint32_t i = 0; i < file->model_count; i++) {
        brushes += file->models[i].brushes.count;
        surfaces += file->models[i].surfaces.count;
    }
    const struct {
        const char *name;
        uint64_t count, most;
    } sums[] = {
        {"shaders", file->shader_count, BSP_MAX_SHADERS},
        {"models", file->model_count, DRAFT_MAX_PARTS},
        {"brush sides", sides, BSP_MAX_SIDES},
        {"vertices", vertices, BSP_MAX_VERTICES},
        {"indices", indices, BSP_MAX_INDICES},
        {"brushes in its models", brushes, file->brush_count},
        {"surfaces in its models", surfaces, file->surface_count},
    };
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        if (sums[i].count > sums[i].most) {
            return error_set(error, ERROR_VALUE, "it names %zu %s, but can have only %zu",
                             (size_t)sums[i].count, sums[i].name, (size_t)sums[i].most);
        }
    }
    return file->model_count > 0 || error_set(error, ERROR_DAMAGED, "it has no world model");
}

bool bsp_open(struct bsp_file *file, struct span content, struct arena *arena,
              struct error *error) {
    struct opening opening = {.arena = arena};
    if (!read_lumps(content, opening.lumps, error)) {
        return false;
    }
    struct span text = opening.lumps[0];
    file->entities =
        (struct span){text.bytes, text.size > 0 ? strnlen((const char *)text.bytes, text.size) : 0};
    file->shaders = records_of(&opening, 1, sizeof *file->shaders, &file->shader_count);
    file->planes = records_of(&opening, 2, sizeof *file->planes, &file->plane_count);
    file->models = records_of(&opening, 7, sizeof *file->models, &file->model_count);
    file->brushes = records_of(&opening, 8, sizeof *file->brushes, &file->brush_count);
    file->sides = records_of(&opening, 9, sizeof *file->sides, &file->side_count);
    file->vertices = records_of(&opening, 10, sizeof *file->vertices, &file->vertex_count);
    file->indices = records_of(&opening, 11, sizeof *file->indices, &file->index_count);
    file->surfaces = records_of(&opening, 13, sizeof *file->surfaces, &file->surface_count);
    file->lightmaps = records_of(&opening, 14, sizeof *file->lightmaps, &file->lightmap_count);
    file->grid = records_of(&opening, 15, sizeof *file->grid, &file->grid_count);
    if (opening.ragged) {
        return error_set(error, ERROR_DAMAGED, "its lump of %s ends within a record",
                         opening.ragged);
    }
    return check_limits(file, error) && check_records(file, error);
}
