#include "scene/changes.h"

#include "scene/difference.h"

static void write_operation(struct buffer *out, enum change_operation operation, uint64_t operand) {
    buffer_varint(out, operand << CHANGE_OPERATION_BITS | operation);
}

static void write_text(struct buffer *out, const char *before, const char *after) {
    size_t shared = 0;
    while (before[shared] && before[shared] == after[shared]) {
        shared++;
    }
    buffer_varint(out, shared);
    buffer_sized_text(out, after + shared);
}

static void write_point(struct buffer *out, struct scene_point near, struct scene_point point) {
    for (int axis = 0; axis < 3; axis++) {
        difference_write(out, near.axes[axis], point.axes[axis]);
    }
}

// How many of the old points follow, in order, from this place among the new.
static uint32_t count_kept(const struct scene_item *before, const struct scene_item *after,
                           uint32_t first) {
    uint32_t kept = 0;
    while (kept < before->point_count && first + kept < after->point_count &&
           memcmp(&before->points[kept], &after->points[first + kept], sizeof *after->points) ==
               0) {
        kept++;
    }
    return kept;
}

// A line usually grows at one end and shrinks at the other.
static void write_points(struct buffer *out, const struct scene_item *before,
                         const struct scene_item *after) {
    bool pushed = count_kept(before, after, 1) > count_kept(before, after, 0);
    uint32_t kept = count_kept(before, after, pushed);
    buffer_varint(out, (uint64_t)(before->point_count - kept) << 1 | pushed);
    buffer_varint(out, after->point_count - pushed - kept);
    if (pushed && before->point_count > 0) {
        write_point(out, before->points[0], after->points[0]);
    }
    for (uint32_t i = pushed + kept; i < after->point_count; i++) {
        write_point(out, i > 0 ? after->points[i - 1] : (struct scene_point){0}, after->points[i]);
    }
}

static void write_item(struct buffer *out, enum change_operation operation,
                       const struct scene_item *before, const struct scene_item *after,
                       uint64_t parts) {
    write_operation(out, operation, parts);
    if (parts & SCENE_POINTS_BIT) {
        write_points(out, before, after);
    }
    for (int i = 0; i < SCENE_TEXT_COUNT; i++) {
        if (parts & SCENE_TEXT_BIT(i)) {
            write_text(out, before->texts[i], after->texts[i]);
        }
    }
    for (int i = 0; parts >= SCENE_NUMBER_BIT(i); i++) {
        if (parts & SCENE_NUMBER_BIT(i)) {
            difference_write(out, before->numbers[i], after->numbers[i]);
        }
    }
}

struct script {
    struct buffer *out;
    uint32_t cursor;
    uint32_t unchanged; // Items that the cursor has passed, but that are not written yet.
};

static void write_unchanged(struct script *script) {
    if (script->unchanged > 0) {
        write_operation(script->out, CHANGE_KEEP, script->unchanged);
        script->unchanged = 0;
    }
}

static void seek(struct script *script, uint32_t place) {
    if (place != script->cursor) {
        write_unchanged(script);
        uint64_t zigzag = place > script->cursor ? 2 * (place - script->cursor)
                                                 : 2 * (script->cursor - place) - 1;
        write_operation(script->out, CHANGE_SEEK, zigzag);
        script->cursor = place;
    }
}

// Most items are where they were.
static int find_old(const struct scene *before, uint32_t cursor, const char *id) {
    bool stayed = cursor < scene_count(before) &&
                  scene_text_equal(scene_at(before, cursor)->texts[SCENE_ID], id);
    int place = stayed ? (int)cursor : scene_find(before, id);
    return place < (int)scene_count(before) ? place : -1; // See scene_as_recorded.
}

void changes_encode(struct buffer *out, const struct scene *before, const struct scene *after) {
    if (!scene_stage_equal(&before->stage, &after->stage)) {
        write_operation(out, CHANGE_SEEK, 0);
        difference_write(out, before->stage.columns, after->stage.columns);
        difference_write(out, before->stage.rows, after->stage.rows);
        difference_write(out, before->stage.background, after->stage.background);
    }
    struct script script = {.out = out};
    for (uint32_t i = 0; i < scene_count(after); i++) {
        const struct scene_item *item = scene_at(after, i);
        int place = find_old(before, script.cursor, item->texts[SCENE_ID]);
        if (place < 0) {
            write_unchanged(&script);
            const struct scene_item *last = i > 0 ? scene_at(after, i - 1) : &SCENE_BLANK_ITEM;
            write_item(out, CHANGE_ADD, last, item, scene_item_difference(last, item));
            continue;
        }
        seek(&script, (uint32_t)place);
        const struct scene_item *old = scene_at(before, script.cursor++);
        uint64_t parts = scene_item_difference(old, item);
        if (parts == 0) {
            script.unchanged++;
        } else {
            write_unchanged(&script);
            write_item(out, CHANGE_EDIT, old, item, parts);
        }
    }
    seek(&script, scene_count(before));
    write_operation(out, CHANGE_KEEP, 0);
}
