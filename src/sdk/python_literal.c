// Declared values as Python expressions.
#include <ctype.h>
#include <stdio.h>

#include "sdk/python.h"

const char *python_escape(const struct python *python, const char *text, size_t size) {
    char *escaped = arena_allocate(python->arena, size * sizeof "\\xff" + 1);
    char *end = escaped;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (iscntrl(byte)) {
            end += snprintf(end, sizeof "\\xff", "\\x%02x", byte);
            continue;
        }
        if (byte == '"' || byte == '\\') {
            *end++ = '\\';
        }
        *end++ = text[i];
    }
    return escaped;
}

static const char *enum_member(const struct python *python, const struct type *type,
                               int32_t place) {
    const struct glossary_entry *entry = glossary_find(python->glossary, type);
    return arena_format(python->arena, "%s.%s", entry->name, entry->values[place]);
}

const char *python_default(const struct python *python, const struct member *field) {
    if (field->optional) {
        return "None";
    }
    const fray_value *value = &field->fallback; // All zeros, if there is none.
    switch (field->type->kind) {
    case FRAY_BOOL:
        return value->boolean ? "True" : "False";
    case FRAY_INT:
        return arena_format(python->arena, "%d", value->integer);
    case FRAY_FLOAT:
        return sdk_float(value->number, python->arena);
    case FRAY_STRING:
        return arena_format(python->arena, "\"%s\"",
                            python_escape(python, value->text, value->count));
    case FRAY_ENUM:
        return enum_member(python, field->type, value->integer);
    case FRAY_RECORD:
        return arena_format(python->arena, "%s()", python_class(python, field->type));
    default:
        return "[]";
    }
}
