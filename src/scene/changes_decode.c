#include "scene/changes.h"

#include "scene/difference.h"

struct decoding {
    struct reader *reader;
    const struct scene *before;
    struct scene *after;
    struct arena *scratch;
    uint32_t cursor;
};

static const char *read_text(const struct decoding *decoding, const char *before) {
    uint32_t shared = reader_bounded(decoding->reader, (uint32_t)strlen(before));
    struct span rest = reader_sized(decoding->reader);
    return arena_format(decoding->scratch, "%.*s%.*s", (int)shared, before, (int)rest.size,
                        (const char *)rest.bytes);
}

static void read_point(struct reader *reader, const struct scene_point *near,
                       struct scene_point *point) {
    for (int axis = 0; axis < 3; axis++) {
        point->axes[axis] = difference_read(reader, near ? near->axes[axis] : 0);
    }
}

static void read_points(const struct decoding *decoding, struct scene_item *item) {
    uint32_t head = reader_bounded(decoding->reader, item->point_count << 1 | 1);
    uint32_t pushed = head & 1;
    uint32_t kept = item->point_count - (head >> 1);
    uint32_t count = pushed + kept + reader_count(decoding->reader);
    struct scene_point *points = ARENA_ARRAY(decoding->scratch, struct scene_point, count);
    if (pushed) {
        read_point(decoding->reader, item->points, &points[0]);
    }
    if (item->points) {
        memcpy(points + pushed, item->points, kept * sizeof *points);
    }
    for (uint32_t i = pushed + kept; i < count; i++) {
        read_point(decoding->reader, i > 0 ? &points[i - 1] : NULL, &points[i]);
    }
    item->points = points;
    item->point_count = count;
}

// Adds an item that differs from `item` in these parts.
static bool read_item(const struct decoding *decoding, struct scene_item item, uint64_t parts) {
    if (parts & SCENE_POINTS_BIT) {
        read_points(decoding, &item);
    }
    for (int i = 0; i < SCENE_TEXT_COUNT; i++) {
        if (parts & SCENE_TEXT_BIT(i)) {
            item.texts[i] = read_text(decoding, item.texts[i]);
        }
    }
    for (int i = 0; i < SCENE_NUMBER_COUNT; i++) {
        if (parts & SCENE_NUMBER_BIT(i)) {
            item.numbers[i] = difference_read(decoding->reader, item.numbers[i]);
        }
    }
    struct error ignored;
    return parts < SCENE_NUMBER_BIT(SCENE_NUMBER_COUNT) &&
           (uint32_t)item.numbers[SCENE_KIND] < SCENE_KIND_COUNT &&
           (item.numbers[SCENE_FLAGS] & SCENE_ALIGN_MASK) <= FRAY_ALIGN_RIGHT &&
           scene_add(decoding->after, &item, &ignored);
}

static bool take_old_item(struct decoding *decoding, uint64_t parts) {
    return decoding->cursor < scene_count(decoding->before) &&
           read_item(decoding, *scene_at(decoding->before, decoding->cursor++), parts);
}

static bool keep(struct decoding *decoding, uint64_t count) {
    bool kept = true;
    for (uint64_t i = 0; kept && i < count; i++) {
        kept = take_old_item(decoding, 0);
    }
    return kept;
}

static bool seek(struct decoding *decoding, uint64_t zigzag) {
    if (zigzag == 0) {
        struct scene_stage *stage = &decoding->after->stage;
        stage->columns = difference_read(decoding->reader, stage->columns);
        stage->rows = difference_read(decoding->reader, stage->rows);
        stage->background = difference_read(decoding->reader, stage->background);
    }
    uint64_t place = decoding->cursor + (zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1);
    decoding->cursor = (uint32_t)place;
    return place <= scene_count(decoding->before);
}

static bool perform(struct decoding *decoding, uint64_t word) {
    uint64_t operand = word >> CHANGE_OPERATION_BITS;
    uint32_t count = scene_count(decoding->after);
    switch (word & ((1 << CHANGE_OPERATION_BITS) - 1)) {
    case CHANGE_KEEP:
        return keep(decoding, operand ? operand : scene_count(decoding->before) - decoding->cursor);
    case CHANGE_EDIT:
        return take_old_item(decoding, operand);
    case CHANGE_ADD:
        return read_item(decoding, count ? *scene_at(decoding->after, count - 1) : SCENE_BLANK_ITEM,
                         operand);
    default:
        return seek(decoding, operand);
    }
}

bool changes_decode(struct reader *reader, const struct scene *before, struct scene *after,
                    struct arena *scratch) {
    struct decoding decoding = {reader, before, after, scratch, 0};
    scene_clear(after);
    after->stage = before->stage;
    uint64_t word;
    do {
        word = reader_varint(reader);
        if (!perform(&decoding, word) || reader->failed) {
            return reader_fail(reader);
        }
    } while (word != CHANGE_KEEP);
    return true;
}
