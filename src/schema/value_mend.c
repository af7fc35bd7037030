#include "schema/value_mend.h"

#include <math.h>

#include "base/text.h"

static double within(const struct type *type, double amount) {
    return fmin(fmax(isnan(amount) ? 0 : amount, type->low), type->high);
}

static fray_value mend_string(const struct type *type, fray_value value, struct arena *arena) {
    if (value.kind == FRAY_STRING && text_is_utf8(value.text, value.count)) {
        double characters = (double)text_character_count(value.text, value.count);
        if (within(type, characters) == characters) {
            return value;
        }
    }
    return fray_string(arena_format(arena, "%*s", (int)within(type, 0), ""));
}

static fray_value mend_container(const struct type *type, fray_value value, struct arena *arena) {
    uint32_t given = value.kind == type->kind ? value.count : 0;
    bool is_list = type->kind == FRAY_LIST;
    fray_value mended = value_container(
        type->kind, is_list ? (uint32_t)within(type, given) : type->member_count, arena);
    for (uint32_t i = 0; i < mended.count; i++) {
        fray_value item = i < given ? value.items[i] : (fray_value){0};
        if (is_list) {
            mended.items[i] = value_mend(type->element, item, arena);
        } else if (item.kind != FRAY_ABSENT ||
                   (!type->members[i].optional && type->members[i].fallback.kind == FRAY_ABSENT)) {
            mended.items[i] = value_mend(type->members[i].type, item, arena);
        }
    }
    return mended;
}

fray_value value_mend(const struct type *type, fray_value value, struct arena *arena) {
    double number = value.kind == FRAY_FLOAT ? value.number : 0;
    number = value.kind == FRAY_INT ? value.integer : number;
    switch (type->kind) {
    case FRAY_BOOL:
        return fray_bool(value.kind == FRAY_BOOL && value.boolean);
    case FRAY_INT:
        return fray_int((int32_t)within(type, number));
    case FRAY_FLOAT:
        return fray_float(within(type, number));
    case FRAY_ENUM:
        return value.kind == FRAY_ENUM && (uint32_t)value.integer < type->member_count
                   ? value
                   : fray_enum(0);
    case FRAY_STRING:
        return mend_string(type, value, arena);
    default:
        return mend_container(type, value, arena);
    }
}
