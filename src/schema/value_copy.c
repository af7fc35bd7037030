#include "schema/value_copy.h"

fray_value value_copy(const fray_value *value, struct arena *arena) {
    fray_value copy = *value;
    if (value->kind == FRAY_STRING) {
        copy.text = arena_copy(arena, value->text, value->count);
    } else if (value->kind == FRAY_LIST || value->kind == FRAY_RECORD) {
        copy.items = ARENA_ARRAY(arena, fray_value, value->count);
        for (uint32_t i = 0; i < value->count; i++) {
            copy.items[i] = value_copy(&value->items[i], arena);
        }
    }
    return copy;
}
