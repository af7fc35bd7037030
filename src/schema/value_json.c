#include "schema/value_json.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "base/json.h"
#include "base/json_fault.h"

static void write_record(struct buffer *out, const struct type *type, const fray_value *record,
                         bool every_field) {
    buffer_byte(out, '{');
    for (uint32_t i = 0; i < record->count; i++) {
        if (every_field || record->items[i].kind != FRAY_ABSENT) {
            json_write_key(out, type->members[i].name);
            value_write_json(out, type->members[i].type, &record->items[i]);
        }
    }
    buffer_byte(out, '}');
}

void value_write_json(struct buffer *out, const struct type *type, const fray_value *value) {
    switch (value->kind) {
    case FRAY_ABSENT:
        buffer_text(out, "null");
        break;
    case FRAY_BOOL:
        buffer_text(out, value->boolean ? "true" : "false");
        break;
    case FRAY_INT:
        json_write_integer(out, value->integer);
        break;
    case FRAY_FLOAT:
        json_write_number(out, value->number);
        break;
    case FRAY_STRING:
        json_write_string(out, value->text, value->count);
        break;
    case FRAY_ENUM:
        json_write_text(out, type->members[value->integer].name);
        break;
    case FRAY_LIST:
        buffer_byte(out, '[');
        for (uint32_t i = 0; i < value->count; i++) {
            json_write_comma(out);
            value_write_json(out, type->element, &value->items[i]);
        }
        buffer_byte(out, ']');
        break;
    case FRAY_RECORD:
        write_record(out, type, value, true);
        break;
    }
}

void value_write_json_given(struct buffer *out, const struct type *type, const fray_value *record) {
    write_record(out, type, record, false);
}

struct reading {
    struct arena *arena;
    struct error *error;
    size_t fields; // Two bytes of JSON can stand for a wide record.
};

static bool fail_kind(const struct reading *reading, const struct type *type, const json_t *json,
                      const struct value_path *path) {
    struct buffer got = {0};
    if (json_is_number(json)) {
        json_write_number(&got, json_number_value(json));
    } else if (json_is_string(json)) {
        buffer_format(&got, "the string \"%.40s\"", json_string_value(json));
    } else if (json_is_array(json) || json_is_object(json)) {
        buffer_text(&got, json_is_array(json) ? "a list" : "an object");
    } else if (json_is_boolean(json)) {
        buffer_text(&got, json_is_true(json) ? "true" : "false");
    } else {
        buffer_text(&got, "null");
    }
    value_fail_expected(path, type, buffer_string(&got), reading->error);
    buffer_free(&got);
    return false;
}

static bool read_value(struct reading *reading, const struct type *type, json_t *json,
                       const struct value_path *path, fray_value *value);

static bool read_enum(const struct type *type, const char *name, size_t size,
                      const struct value_path *path, fray_value *value, struct error *error) {
    *value = fray_enum(type_find_member(type, name, size));
    return value->integer >= 0 || value_fail_member(path, type, name, error);
}

static bool read_list(struct reading *reading, const struct type *type, const json_t *json,
                      const struct value_path *path, fray_value *list) {
    *list = value_container(FRAY_LIST, (uint32_t)json_array_size(json), reading->arena);
    for (uint32_t i = 0; i < list->count; i++) {
        struct value_path step = {.parent = path, .index = i};
        if (!read_value(reading, type->element, json_array_get(json, i), &step, &list->items[i])) {
            return false;
        }
    }
    return true;
}

static bool read_record(struct reading *reading, const struct type *type, json_t *json,
                        const struct value_path *path, fray_value *record) {
    reading->fields += type->member_count;
    if (reading->fields > MESSAGE_MAX_VALUES) {
        return value_fail_too_large(path, reading->error);
    }
    *record = value_container(FRAY_RECORD, type->member_count, reading->arena);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *name = json_object_iter_key(at);
        json_t *member = json_object_iter_value(at);
        int place = type_find_member(type, name, strlen(name));
        if (place < 0) {
            return value_fail_member(path, type, name, reading->error);
        }
        struct value_path step = {.parent = path, .name = name};
        if (!json_is_null(member) &&
            !read_value(reading, type->members[place].type, member, &step, &record->items[place])) {
            return false;
        }
    }
    return true;
}

static bool read_value(struct reading *reading, const struct type *type, json_t *json,
                       const struct value_path *path, fray_value *value) {
    double number = json_number_value(json);
    const char *text = json_string_value(json);
    size_t size = json_string_length(json);
    if (type->kind == FRAY_BOOL && json_is_boolean(json)) {
        *value = fray_bool(json_is_true(json));
    } else if (type->kind == FRAY_INT && json_is_number(json) && number == floor(number) &&
               number >= INT32_MIN && number <= INT32_MAX) {
        *value = fray_int((int32_t)number);
    } else if (type->kind == FRAY_FLOAT && json_is_number(json)) {
        *value = fray_float(number);
    } else if (type->kind == FRAY_STRING && text) {
        *value = (fray_value){.kind = FRAY_STRING, .count = (uint32_t)size};
        value->text = arena_copy(reading->arena, text, size);
    } else if (type->kind == FRAY_ENUM && text) {
        return read_enum(type, text, size, path, value, reading->error);
    } else if (type->kind == FRAY_LIST && json_is_array(json)) {
        return read_list(reading, type, json, path, value);
    } else if (type->kind == FRAY_RECORD && json_is_object(json)) {
        return read_record(reading, type, json, path, value);
    } else {
        return fail_kind(reading, type, json, path);
    }
    return true;
}

bool value_parse_json(const struct type *type, const char *text, size_t size,
                      const struct value_path *path, struct arena *arena, fray_value *value,
                      struct error *error) {
    size_t flags =
        JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES;
    json_error_t cause;
    json_t *json = json_loadb(text, size, flags, &cause);
    if (!json) {
        return value_fail(path, error, "not JSON: %s (at character %d)", json_fault_text(&cause),
                          cause.position);
    }
    *value = (fray_value){0};
    bool read = json_is_null(json) ||
                read_value(&(struct reading){arena, .error = error}, type, json, path, value);
    json_decref(json);
    return read;
}

// A number as people type it: "+5", "05" and ".5" are not JSON, but are plain enough.
static bool read_number(struct reading *reading, const struct type *type, const char *text,
                        const struct value_path *path, fray_value *value) {
    char *end;
    double number = strtod(text, &end);
    bool whole_text = end != text && !end[strspn(end, " ")] && isfinite(number);
    json_t *json = whole_text ? json_real(number) : json_string_nocheck(text);
    bool read = read_value(reading, type, json, path, value);
    json_decref(json);
    return read;
}

bool value_parse_text(const struct type *type, const char *text, const struct value_path *path,
                      struct arena *arena, fray_value *value, struct error *error) {
    switch (type->kind) {
    case FRAY_STRING:
        *value = fray_string(arena_string(arena, text));
        return true;
    case FRAY_ENUM:
        return read_enum(type, text, strlen(text), path, value, error);
    case FRAY_BOOL:
        *value = fray_bool(strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0);
        return value->boolean || strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0 ||
               value_fail(path, error, "expected true or false, got '%.40s'", text);
    case FRAY_INT:
    case FRAY_FLOAT:
        return read_number(&(struct reading){arena, .error = error}, type, text, path, value);
    default:
        return value_parse_json(type, text, strlen(text), path, arena, value, error);
    }
}
