// Wavefront's .obj. Each corner of each polygon becomes a vertex, so that frames can be matched up.
#include "assets/model/model.h"

#include <math.h>
#include <stdlib.h>

#include "assets/model/lines.h"
#include "assets/model/materials.h"
#include "base/disk.h"
#include "base/text.h"
#include "physics/geometry.h"

enum list {
    LIST_POINTS,
    LIST_PLACES, // In a picture.
    LIST_NORMALS,
    LIST_COUNT,
};

struct entry {
    float numbers[6]; // A point's last three are its colour.
    uint32_t weld;    // 1 + the first vertex of a smooth polygon at this point, or 0.
};

struct wavefront {
    struct model *model;
    struct error *error;
    struct lines lines;
    struct buffer lists[LIST_COUNT]; // struct entry.
    struct buffer materials;
    bool objects_are_frames;
    size_t frames_size; // Of the further files so far.

    const char *frame;    // The name of the frame that is being read.
    size_t frame_start;   // Its first pose.
    const char *material; // Its paint is looked up only once a polygon needs it.
    bool painted, smooth;
    struct paint paint;
};

static size_t pose_count(const struct model *model) {
    return BUFFER_COUNT(&model->poses, struct model_pose);
}

static bool read_entry(struct wavefront *file, enum list list) {
    struct entry entry = {0};
    int count = lines_numbers(&file->lines, entry.numbers, list == LIST_PLACES ? 1 : 3,
                              list == LIST_POINTS ? 6 : 3, file->error);
    for (int i = 3; count < 6 && i < 6; i++) {
        entry.numbers[i] = 1;
    }
    buffer_append(&file->lists[list], &entry, sizeof entry);
    return count >= 0 && (BUFFER_COUNT(&file->lists[list], struct entry) <= MODEL_MAX_POSES ||
                          error_set(file->error, ERROR_VALUE, "a file may have %d lines of '%s'",
                                    MODEL_MAX_POSES, file->lines.keyword));
}

// A corner is "point", "point/place", "point//normal" or "point/place/normal". Each counts from 1,
// or back from the latest.
static bool read_corner(struct wavefront *file, const char *word, struct entry *found[LIST_COUNT]) {
    static const char *const NAMES[] = {"vertex", "texture coordinate", "normal"};
    const char *rest = word;
    for (int list = 0; list < LIST_COUNT; list++) {
        char *end;
        long index = strtol(rest, &end, 10);
        long count = (long)BUFFER_COUNT(&file->lists[list], struct entry);
        if ((*end && (*end != '/' || list == LIST_NORMALS)) ||
            (end == rest && list == LIST_POINTS)) {
            error_set(file->error, ERROR_DAMAGED, "expected a corner such as 1/2/3, got '%.40s'",
                      word);
            return false;
        }
        if (end != rest && (index == 0 || index > count || index < -count)) {
            error_set(file->error, ERROR_DAMAGED, "there is no %s %ld: so far there are %ld",
                      NAMES[list], index, count);
            return false;
        }
        long place = index < 0 ? count + index : index - 1;
        found[list] = end != rest ? &BUFFER_ITEMS(&file->lists[list], struct entry)[place] : NULL;
        rest = end + (*end == '/');
    }
    return true;
}

static void add_vertex(struct wavefront *file, struct entry *const corner[LIST_COUNT]) {
    struct model_vertex vertex = file->paint.vertex;
    struct entry *point = corner[LIST_POINTS];
    uint32_t weld = model_vertex_count(file->model);
    if (corner[LIST_PLACES]) {
        vertex.picture[0] = corner[LIST_PLACES]->numbers[0];
        vertex.picture[1] = 1 - corner[LIST_PLACES]->numbers[1];
    }
    for (int i = 0; i < 3; i++) {
        vertex.color[i] =
            (uint8_t)roundf((float)vertex.color[i] * fminf(fmaxf(point->numbers[3 + i], 0), 1));
    }
    if (file->smooth) {
        point->weld = point->weld ? point->weld : weld + 1;
        weld = point->weld - 1;
    }
    model_add_vertex(file->model, vertex, weld);
}

// Its corners are the latest vertices.
static bool add_triangles(struct wavefront *file, uint32_t count) {
    struct model *model = file->model;
    uint32_t first = model_vertex_count(model) - count;
    fray_vector points[MODEL_MAX_CORNERS];
    uint32_t cut[MODEL_MAX_CORNERS][3];
    for (uint32_t i = 0; i < count; i++) {
        points[i] =
            vector_of_floats(BUFFER_ITEMS(&model->poses, struct model_pose)[first + i].position);
    }
    model_cut_polygon(points, count, cut);
    for (uint32_t i = 0; i < count - 2; i++) {
        struct model_triangle triangle = {{first + cut[i][0], first + cut[i][1], first + cut[i][2]},
                                          file->paint.surface};
        buffer_append(&model->triangles, &triangle, sizeof triangle);
    }
    return model_triangle_count(model) <= MODEL_MAX_TRIANGLES ||
           error_set(file->error, ERROR_VALUE, "a model may have %d triangles",
                     MODEL_MAX_TRIANGLES);
}

// Only the first frame says how the corners are joined and painted.
static bool read_polygon(struct wavefront *file) {
    struct model *model = file->model;
    bool is_first_frame = file->frame_start == 0;
    if (is_first_frame && !file->painted) {
        file->paint = materials_use(model, &file->materials, file->material);
        file->painted = true;
    }
    uint32_t count = 0;
    for (const char *word; *(word = lines_word(&file->lines)); count++) {
        struct entry *corner[LIST_COUNT];
        if (!read_corner(file, word, corner) || !model_check_room(model, 1, file->error)) {
            return false;
        }
        struct model_pose pose = {0};
        memcpy(pose.position, corner[LIST_POINTS]->numbers, sizeof pose.position);
        if (corner[LIST_NORMALS]) {
            memcpy(pose.normal, corner[LIST_NORMALS]->numbers, sizeof pose.normal);
        }
        buffer_append(&model->poses, &pose, sizeof pose);
        if (is_first_frame) {
            add_vertex(file, corner);
        }
    }
    if (count < 3 || count > MODEL_MAX_CORNERS) {
        return error_set(file->error, ERROR_DAMAGED, "expected a face of 3 to %d corners, got %u",
                         MODEL_MAX_CORNERS, count);
    }
    return !is_first_frame || add_triangles(file, count);
}

static bool end_frame(struct wavefront *file) {
    struct model *model = file->model;
    size_t count = pose_count(model) - file->frame_start;
    if (count != model_vertex_count(model)) {
        return error_set(
            file->error, ERROR_DAMAGED,
            "the faces of the frame '%s' have %zu corners, and the first frame's have %u",
            file->frame, count, model_vertex_count(model));
    }
    model_add_frame(model, file->frame, 0);
    file->frame_start = pose_count(model);
    return true;
}

static bool has_open_frame(const struct wavefront *file) {
    return pose_count(file->model) > file->frame_start;
}

static bool read_line(struct wavefront *file) {
    static const char *const KEYWORDS[LIST_COUNT] = {"v", "vt", "vn"};
    struct lines *lines = &file->lines;
    for (enum list list = 0; list < LIST_COUNT; list++) {
        if (lines_say(lines, KEYWORDS[list])) {
            return read_entry(file, list);
        }
    }
    if (lines_say(lines, "f")) {
        return read_polygon(file);
    }
    if (lines_say(lines, "o") && file->objects_are_frames) {
        bool ended = !has_open_frame(file) || end_frame(file);
        file->frame = arena_string(&file->model->scratch, lines->rest);
        return ended;
    }
    if (lines_say(lines, "s")) {
        const char *group = lines_word(lines);
        file->smooth = strcmp(group, "off") != 0 && strcmp(group, "0") != 0;
    } else if (lines_say(lines, "usemtl") && file->frame_start == 0) {
        file->material = arena_string(&file->model->scratch, lines->rest);
        file->painted = false;
    } else if (lines_say(lines, "mtllib") && file->frame_start == 0) {
        materials_read(file->model, lines->rest, &file->materials);
    } else {
        lines_pass_over(lines, file->model->reading);
    }
    return true;
}

static bool read_file(struct wavefront *file, const char *name, struct span content) {
    size_t poses_before = pose_count(file->model);
    file->frame = disk_name_of(settings_with_ending(file->model->reading, name, ""));
    bool read = lines_open(&file->lines, name, content, file->error);
    while (read && lines_next(&file->lines)) {
        read = read_line(file) || lines_blame(&file->lines, file->error);
    }
    lines_close(&file->lines);
    for (int list = 0; list < LIST_COUNT; list++) {
        buffer_free(&file->lists[list]);
    }
    if (read && pose_count(file->model) == poses_before) {
        return error_set(file->error, ERROR_DAMAGED, "%s: it has no faces", name);
    }
    return read &&
           (!has_open_frame(file) || end_frame(file) || error_prefix(file->error, "%s: ", name));
}

static bool read_further_frame(struct wavefront *file, const json_t *path) {
    struct asset_reading *reading = file->model->reading;
    if (!json_is_string(path) || !text_ends_with(json_string_value(path), ".obj")) {
        return error_set(file->error, ERROR_VALUE, "%s: frames: expected the names of .obj files",
                         file->model->settings.file);
    }
    const char *name = asset_path_beside(reading->arena, reading->name, json_string_value(path));
    struct buffer content = {0};
    bool read = asset_load(reading, name, &content, file->error);
    file->frames_size += content.size;
    if (file->frames_size > MODEL_MAX_FRAMES_SIZE) {
        read = error_set(file->error, ERROR_VALUE, "%s: frames: their files may have %d MiB in all",
                         file->model->settings.file, MODEL_MAX_FRAMES_SIZE >> 20);
    }
    read = read && read_file(file, name, buffer_span(&content));
    buffer_free(&content);
    return read;
}

bool model_read_wavefront(struct model *model, struct span content, struct error *error) {
    struct setting frames = setting_member(model->settings, "frames");
    const char *word = json_string_value(frames.value);
    struct wavefront file = {model, error,
                             .objects_are_frames = word && strcmp(word, "objects") == 0};
    if (!file.objects_are_frames && !json_is_array(frames.value)) {
        setting_refuse(frames, "\"objects\", or a list of the files of further frames");
    }
    bool read = read_file(&file, model->reading->name, content);
    for (size_t i = 0; read && i < json_array_size(frames.value); i++) {
        read = read_further_frame(&file, json_array_get(frames.value, i));
    }
    buffer_free(&file.materials);
    model->skin_count = 1;
    model->y_is_up = true;
    return read;
}
