#include "match/precached.h"

#include "scene/cues.h"

static void enter(struct precached *precached, const struct cue *cue) {
    const char *name = arena_copy(&precached->arena, cue->name.bytes, cue->name.size);
    names_add(&precached->all, name, name, &precached->arena);
    if (cue->data.size > 0) {
        names_add(&precached->meshes, name, name, &precached->arena);
    }
}

bool precached_has(const struct precached *precached, const char *name, bool as_mesh) {
    return names_find(as_mesh ? &precached->meshes : &precached->all, name) != NULL;
}

void precached_add(struct precached *precached, const char *name, bool as_mesh) {
    struct cue cue = {CUE_ASSET, .name = span_of(name), .data = span_of(as_mesh ? "mesh" : "")};
    cue_write(&precached->cues, &cue);
    enter(precached, &cue);
}

void precached_load(struct precached *precached, struct span cues) {
    buffer_append(&precached->cues, cues.bytes, cues.size);
    struct reader reader = reader_of(cues);
    for (struct cue cue; cue_read(&reader, &cue);) {
        enter(precached, &cue);
    }
}

void precached_free(struct precached *precached) {
    buffer_free(&precached->cues);
    arena_free(&precached->arena);
    *precached = (struct precached){0};
}
