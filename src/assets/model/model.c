// Reads a model: hands its file to its format's reader, and puts it in the game's own axes.
#include "assets/model/model.h"

#include <math.h>

#include "assets/space/clip_builder.h"
#include "base/json.h"
#include "base/text.h"
#include "fray/contents.h"
#include "fray/game.h"

// How a file's coordinates become the game's.
struct placing {
    fray_axes axes; // In the file's.
    fray_vector origin;
    double scale;
};

static fray_vector read_axis(struct setting setting, fray_vector usual) {
    static const fray_vector AXES[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                       {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    int choice = setting_read_choice(setting, FRAY_STRINGS("x", "y", "z", "-x", "-y", "-z"));
    return choice < 0 ? usual : AXES[choice];
}

static fray_vector read_origin(struct setting setting) {
    double axes[3];
    for (size_t i = 0; i < 3; i++) {
        const json_t *value = json_array_get(setting.value, i);
        if (json_array_size(setting.value) != 3 ||
            !setting_is_within(value, -MODEL_MAX_LENGTH, MODEL_MAX_LENGTH)) {
            setting_refuse(setting, "[x, y, z], as the model's file has them");
            return (fray_vector){0};
        }
        axes[i] = json_number_value(value);
    }
    return (fray_vector){axes[0], axes[1], axes[2]};
}

static struct placing read_placing(const struct model *model) {
    struct placing placing = {.origin = read_origin(setting_member(model->settings, "origin")),
                              .scale = 1};
    setting_read_positive(setting_member(model->settings, "scale"), &placing.scale,
                          SETTINGS_MAX_SCALE);
    fray_vector up = read_axis(setting_member(model->settings, "up"),
                               (fray_vector){0, model->y_is_up, !model->y_is_up});
    fray_vector usual = {up.x == 0, up.x != 0, 0};
    struct setting wanted = setting_member(model->settings, "forward");
    fray_vector forward = read_axis(wanted, usual);
    if (fray_dot(forward, up) != 0) {
        setting_refuse(wanted, "another axis than the one that is up");
        forward = usual;
    }
    placing.axes = (fray_axes){forward, fray_cross(up, forward), up};
    return placing;
}

static void store_along(float out[3], fray_vector vector, const fray_axes *axes) {
    out[0] = (float)fray_dot(vector, axes->forward);
    out[1] = (float)fray_dot(vector, axes->left);
    out[2] = (float)fray_dot(vector, axes->up);
}

static bool place_poses(struct model *model, struct error *error) {
    struct placing placing = read_placing(model);
    for (size_t i = 0; i < BUFFER_COUNT(&model->poses, struct model_pose); i++) {
        struct model_pose *pose = &BUFFER_ITEMS(&model->poses, struct model_pose)[i];
        fray_vector point = fray_times(
            fray_subtract(vector_of_floats(pose->position), placing.origin), placing.scale);
        if (!(fray_length(point) <= SPACE_MAX_LENGTH)) {
            return error_set(
                error, ERROR_VALUE,
                "%s: a model may reach %d units from its origin, and this reaches %.15g",
                model->reading->name, SPACE_MAX_LENGTH, fray_length(point));
        }
        store_along(pose->position, point, &placing.axes);
        store_along(pose->normal, vector_of_floats(pose->normal), &placing.axes);
    }
    return true;
}

static fray_box bounds_of(const struct model *model) {
    const struct model_pose *poses = BUFFER_ITEMS(&model->poses, struct model_pose);
    fray_box bounds = {vector_of_floats(poses->position), vector_of_floats(poses->position)};
    for (size_t i = 1; i < BUFFER_COUNT(&model->poses, struct model_pose); i++) {
        fray_vector point = vector_of_floats(poses[i].position);
        bounds = box_union(bounds, (fray_box){point, point});
    }
    return bounds;
}

static void finish_model(struct model *model) {
    struct asset_reading *reading = model->reading;
    struct buffer *out = &reading->description;
    animation_apply_settings(&model->animation, model->settings, false);
    json_open_object(out);
    struct animation_summary summary = animation_finish(&model->animation, out);
    fray_model_info info = {
        .bounds = bounds_of(model),
        .triangle_count = (int)model_triangle_count(model),
        .skin_count = model->skin_count,
        .frame_count = animation_frame_count(&model->animation),
        .duration = summary.duration,
        .sequence_count = summary.sequence_count,
        .sequences = summary.sequences,
    };
    reading->content = arena_copy(reading->arena, &info, sizeof info);
    if (!reading->without_look) {
        model_bake(model, info.bounds, out);
    }
    buffer_byte(out, '}');
}

static void finish_mesh(struct model *model) {
    const struct model_pose *poses = BUFFER_ITEMS(&model->poses, struct model_pose);
    struct clip_builder builder = {0};
    struct hull hull = {0};
    for (uint32_t i = 0; i < model_triangle_count(model); i++) {
        const uint32_t *corners = BUFFER_ITEMS(&model->triangles, struct model_triangle)[i].corners;
        fray_vector points[3];
        for (int corner = 0; corner < 3; corner++) {
            points[corner] = vector_of_floats(poses[corners[corner]].position);
        }
        if (hull_of_facet(&hull, points, 3)) {
            clip_builder_add(&builder, 0, &hull, FRAY_CONTENTS_SOLID);
        }
    }
    struct clip clip = clip_builder_finish(&builder, 1, model->reading->arena);
    model->reading->content = arena_copy(model->reading->arena, &clip, sizeof clip);
    clip_builder_free(&builder);
    hull_free(&hull);
}

static void free_model(struct model *model) {
    json_decref(model->settings.value);
    animation_free(&model->animation);
    buffer_free(&model->vertices);
    buffer_free(&model->welds);
    buffer_free(&model->poses);
    buffer_free(&model->triangles);
    buffer_free(&model->coats);
    arena_free(&model->scratch);
}

static struct setting read_settings(struct asset_reading *reading) {
    struct json_file document = settings_read_beside(reading, reading->name, ".json");
    struct setting all = {reading, document.root ? document.file->name : "", "", document.root};
    setting_check_object(all, FRAY_STRINGS("scale", "origin", "up", "forward", "filter", "tinted",
                                           "frames", "fps", "repeat", "phase", "sequences"));
    return all;
}

static bool read_with(struct asset_reading *reading, void (*finish)(struct model *),
                      struct error *error) {
    bool is_quake = text_ends_with(reading->name, ".mdl");
    if (!is_quake && !text_ends_with(reading->name, ".obj")) {
        return error_set(error, ERROR_VALUE, "the model '%s' is not a Quake .mdl or an .obj",
                         reading->name);
    }
    struct buffer file = {0};
    if (!asset_load(reading, reading->name, &file, error)) {
        buffer_free(&file);
        return false;
    }
    struct model model = {reading, read_settings(reading), .animation = animation_begin(reading)};
    bool read =
        (is_quake ? model_read_quake : model_read_wavefront)(&model, buffer_span(&file), error) &&
        place_poses(&model, error);
    if (read) {
        finish(&model);
    }
    free_model(&model);
    buffer_free(&file);
    return read;
}

bool model_read(struct asset_reading *reading, struct error *error) {
    return read_with(reading, finish_model, error);
}

bool mesh_read(struct asset_reading *reading, struct error *error) {
    reading->without_look = true;
    return read_with(reading, finish_mesh, error);
}
