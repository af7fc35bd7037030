// Gathers a model's vertices and frames.
#include "assets/model/model.h"

uint32_t model_vertex_count(const struct model *model) {
    return (uint32_t)BUFFER_COUNT(&model->vertices, struct model_vertex);
}

uint32_t model_triangle_count(const struct model *model) {
    return (uint32_t)BUFFER_COUNT(&model->triangles, struct model_triangle);
}

void model_add_vertex(struct model *model, struct model_vertex vertex, uint32_t weld) {
    buffer_append(&model->vertices, &vertex, sizeof vertex);
    buffer_append(&model->welds, &weld, sizeof weld);
}

bool model_check_room(const struct model *model, size_t poses, struct error *error) {
    if (animation_frame_count(&model->animation) >= ANIMATION_MAX_FRAMES) {
        return error_set(error, ERROR_VALUE, "a model may have %d frames", ANIMATION_MAX_FRAMES);
    }
    return BUFFER_COUNT(&model->poses, struct model_pose) + poses <= MODEL_MAX_POSES ||
           error_set(error, ERROR_VALUE, "a model's frames may have %d vertices between them",
                     MODEL_MAX_POSES);
}

// "run12", "run_12" and Blender's "run.012" are all of "run".
static const char *stem_of(const char *name, struct arena *arena) {
    size_t size = strlen(name);
    while (size > 0 && name[size - 1] >= '0' && name[size - 1] <= '9') {
        size--;
    }
    while (size > 0 && strchr("_.- ", name[size - 1])) {
        size--;
    }
    return arena_copy(arena, name, size);
}

void model_add_frame(struct model *model, const char *name, double ms) {
    struct animation *animation = &model->animation;
    int frame = animation_frame_count(animation);
    const char *stem = stem_of(name ? name : "", &model->scratch);
    struct sequence *known = animation_find_sequence(animation, stem);
    animation_add_frame(animation, ms);
    if (known && known->info.to == frame - 1) {
        known->info.to = frame;
    } else if (!known && *stem) {
        struct sequence sequence = animation_new_sequence(animation, stem, frame, frame);
        animation_put_sequence(animation, &sequence);
    }
}
