#include "assets/bsp/materials.h"

#include <stdlib.h>

#include "assets/bsp/pictures.h"
#include "assets/wording.h"

static const uint32_t LIQUIDS = BSP_CONTENTS_WATER | BSP_CONTENTS_SLIME | BSP_CONTENTS_LAVA;

// The names of those of the file's shaders that some surface shows; NULL for the others.
static const char **name_shown(const struct bsp_file *file, struct arena *arena) {
    const char **names = ARENA_ARRAY(arena, const char *, file->shader_count);
    for (uint32_t i = 0; i < file->surface_count; i++) {
        const struct bsp_surface *surface = &file->surfaces[i];
        const struct bsp_shader *stored = &file->shaders[surface->shader];
        if (!names[surface->shader] && surface->kind != BSP_FLARE &&
            !(stored->flags & BSP_FLAG_UNSEEN)) {
            struct span name = {(const uint8_t *)stored->name, sizeof stored->name};
            names[surface->shader] = picture_stem(arena, wording_of_name(name, arena));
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

const struct coat *const *materials_add(struct draft *draft, const struct bsp_file *file) {
    struct arena *arena = &draft->scratch;
    const char *const *names = name_shown(file, arena);
    struct shader *shaders = ARENA_ARRAY(arena, struct shader, file->shader_count);
    size_t count = list_shaders(shaders, names, file->shader_count);
    shaders_read(draft->reading, shaders, count, arena);
    const struct coat **coats = ARENA_ARRAY(arena, const struct coat *, file->shader_count);
    const struct coat **made = ARENA_ARRAY(arena, const struct coat *, count);
    for (uint32_t i = 0; i < file->shader_count; i++) {
        if (names[i]) {
            struct shader *shader = bsearch(&(struct shader){.name = names[i]}, shaders, count,
                                            sizeof *shaders, shader_compare);
            shader->is_sky |= (file->shaders[i].flags & BSP_FLAG_SKY) != 0;
            shader->is_liquid = file->shaders[i].contents & LIQUIDS;
            const struct coat **coat = &made[shader - shaders];
            *coat = *coat ? *coat : coat_add(draft, shader);
            coats[i] = *coat;
        }
    }
    return coats;
}
