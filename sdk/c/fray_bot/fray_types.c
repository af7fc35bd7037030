// Looking at structs through their tables.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fray_private.h"

const struct fray_type FRAY_BOOL_TYPE = {.kind = FRAY_KIND_BOOL, .size = sizeof(bool)};
const struct fray_type FRAY_INT_TYPE = {.kind = FRAY_KIND_INT, .size = sizeof(int32_t)};
const struct fray_type FRAY_FLOAT_TYPE = {.kind = FRAY_KIND_FLOAT, .size = sizeof(double)};
const struct fray_type FRAY_STRING_TYPE = {.kind = FRAY_KIND_STRING, .size = sizeof(char *)};

enum fray_wire fray_wire_of(const struct fray_type *type) {
    switch (type->kind) {
    case FRAY_KIND_BOOL:
    case FRAY_KIND_INT:
    case FRAY_KIND_ENUM:
        return FRAY_WIRE_VARINT;
    case FRAY_KIND_FLOAT:
        return FRAY_WIRE_FIXED64;
    default:
        return FRAY_WIRE_SIZED;
    }
}

const void *fray_field_value(const struct fray_field *field, const void *record) {
    const void *place = (const char *)record + field->offset;
    bool is_string = field->type->kind == FRAY_KIND_STRING;
    if (!field->optional && !is_string) {
        return place;
    }
    const void *pointer;
    memcpy(&pointer, place, sizeof pointer);
    return is_string && pointer ? place : pointer;
}

const char *fray_value_name(const struct fray_type *type, int32_t value) {
    return value >= 0 && (size_t)value < type->count ? type->values[value] : "?";
}

static void print_word(struct fray_buffer *out, const char *word) {
    fray_append(out, word, strlen(word));
}

static void print_string(struct fray_buffer *out, const char *text) {
    print_word(out, "\"");
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (strncmp(text, FRAY_ZERO_IN_TEXT, 2) == 0) {
            byte = 0;
            text++;
        }
        if (byte < ' ') {
            print_word(out, fray_format("\\u%04x", byte));
        } else {
            print_word(out, byte == '"' || byte == '\\' ? "\\" : "");
            fray_append(out, &byte, 1);
        }
    }
    print_word(out, "\"");
}

static const char *format_float(double number) {
    const char *brief = fray_format("%.15g", number);
    return strtod(brief, NULL) == number ? brief : fray_format("%.17g", number);
}

static void print_value(struct fray_buffer *out, const struct fray_type *type, const void *value);

static void print_list(struct fray_buffer *out, const struct fray_type *type, const void *value) {
    struct fray_list list;
    memcpy(&list, value, sizeof list);
    print_word(out, "[");
    for (size_t i = 0; i < list.count; i++) {
        print_word(out, i > 0 ? ", " : "");
        print_value(out, type->element, list.items + i * type->element->size);
    }
    print_word(out, "]");
}

static void print_record(struct fray_buffer *out, const struct fray_type *type, const void *value) {
    print_word(out, "{");
    for (size_t i = 0; i < type->count; i++) {
        const struct fray_field *field = &type->fields[i];
        print_word(out, i > 0 ? ", " : "");
        print_string(out, field->name);
        print_word(out, ": ");
        print_value(out, field->type, fray_field_value(field, value));
    }
    print_word(out, "}");
}

static void print_value(struct fray_buffer *out, const struct fray_type *type, const void *value) {
    if (!value || (type->kind == FRAY_KIND_STRING && !*(const char *const *)value)) {
        print_word(out, "null");
        return;
    }
    switch (type->kind) {
    case FRAY_KIND_BOOL:
        print_word(out, *(const bool *)value ? "true" : "false");
        break;
    case FRAY_KIND_INT:
        print_word(out, fray_format("%" PRId32, *(const int32_t *)value));
        break;
    case FRAY_KIND_FLOAT:
        print_word(out, format_float(*(const double *)value));
        break;
    case FRAY_KIND_STRING:
        print_string(out, *(const char *const *)value);
        break;
    case FRAY_KIND_ENUM:
        print_string(out, fray_value_name(type, *(const int32_t *)value));
        break;
    case FRAY_KIND_LIST:
        print_list(out, type, value);
        break;
    case FRAY_KIND_RECORD:
        print_record(out, type, value);
        break;
    }
}

void fray_print_state(const PlayerState *state) {
    struct fray_buffer out = {0};
    print_value(&out, FRAY_STATE_TYPE, state);
    print_word(&out, "\n");
    fwrite(out.bytes, 1, out.size, stdout);
    free(out.bytes);
}
