// Random values of a declared type, for the `random` player.
#include "schema/value.h"

#include <math.h>

// Where a declaration leaves an end open, values stay this near to the other end, or to zero.
enum {
    NUMBER_REACH = 10,
    STRING_REACH = 8,
    OPEN_LIST_REACH = 4,
    LIST_REACH = 16,
    MAX_NESTING = 4
};

struct drawing {
    struct random *random;
    struct arena *arena;
    bool least; // Whether to leave out all that can be.
    size_t values, text;
    int depth;
    bool too_large; // For a message. No more is drawn then.
};

struct bounds {
    double low, high;
};

static struct bounds number_bounds(const struct type *type) {
    struct bounds bounds = {type->low, type->high};
    if (!type->has_low) {
        bounds.low = fmax(type->low, (type->has_high ? type->high : 0) - NUMBER_REACH);
    }
    if (!type->has_high) {
        bounds.high = fmin(type->high, (type->has_low ? type->low : 0) + NUMBER_REACH);
    }
    return bounds;
}

static int32_t draw_whole(struct drawing *drawing, double low, double high) {
    return (int32_t)(low + (double)random_below(drawing->random, (uint64_t)(high - low) + 1));
}

static fray_value draw_float(struct drawing *drawing, struct bounds bounds) {
    double fraction = random_fraction(drawing->random);
    double number = bounds.low * (1 - fraction) + bounds.high * fraction;
    return fray_float(fmin(fmax(number, bounds.low), bounds.high));
}

static fray_value draw_string(struct drawing *drawing, const struct type *type) {
    double most = drawing->least ? type->low : fmin(type->high, type->low + STRING_REACH);
    int32_t size = draw_whole(drawing, type->low, most);
    drawing->text += (size_t)size;
    drawing->too_large |= drawing->text > MESSAGE_MAX_SIZE;
    size = drawing->too_large ? 0 : size;
    char *text = arena_allocate(drawing->arena, (size_t)size + 1);
    for (int32_t i = 0; i < size; i++) {
        text[i] = (char)draw_whole(drawing, 'a', 'z');
    }
    return fray_string(text);
}

static fray_value draw_value(struct drawing *drawing, const struct type *type, int nesting);

static fray_value draw_list(struct drawing *drawing, const struct type *type, int nesting) {
    double most = type->has_high ? fmin(type->high, LIST_REACH) : OPEN_LIST_REACH;
    int32_t count = nesting < MAX_NESTING ? draw_whole(drawing, 0, most) : 0;
    fray_value list = value_container(FRAY_LIST, (uint32_t)count, drawing->arena);
    for (uint32_t i = 0; i < list.count && !drawing->too_large; i++) {
        list.items[i] = draw_value(drawing, type->element, nesting + 1);
    }
    return list;
}

static fray_value draw_record(struct drawing *drawing, const struct type *type, int nesting) {
    fray_value record = value_container(FRAY_RECORD, type->member_count, drawing->arena);
    for (uint32_t i = 0; i < record.count && !drawing->too_large; i++) {
        const struct member *field = &type->members[i];
        if (!field->optional || (nesting < MAX_NESTING && draw_whole(drawing, 0, 1))) {
            record.items[i] = draw_value(drawing, field->type, nesting + field->optional);
        }
    }
    return record;
}

static fray_value draw_container(struct drawing *drawing, const struct type *type, int nesting) {
    drawing->too_large |= ++drawing->depth > MESSAGE_MAX_DEPTH;
    fray_value value = (type->kind == FRAY_LIST ? draw_list : draw_record)(drawing, type, nesting);
    drawing->depth--;
    drawing->values += value.count;
    drawing->too_large |= drawing->values > MESSAGE_MAX_VALUES;
    return value;
}

static fray_value draw_value(struct drawing *drawing, const struct type *type, int nesting) {
    struct bounds bounds = number_bounds(type);
    switch (type->kind) {
    case FRAY_BOOL:
        return fray_bool(draw_whole(drawing, 0, 1));
    case FRAY_INT:
        return fray_int(draw_whole(drawing, bounds.low, bounds.high));
    case FRAY_FLOAT:
        return draw_float(drawing, bounds);
    case FRAY_STRING:
        return draw_string(drawing, type);
    case FRAY_ENUM:
        return fray_enum(draw_whole(drawing, 0, type->member_count - 1));
    default:
        return draw_container(drawing, type, nesting);
    }
}

fray_value value_random(const struct type *type, struct random *random, struct arena *arena) {
    struct drawing drawing = {random, .arena = arena};
    fray_value value = draw_value(&drawing, type, 0);
    return drawing.too_large
               ? draw_value(&(struct drawing){random, arena, .least = true}, type, MAX_NESTING)
               : value;
}
