#include "schema/value.h"

#include <math.h>
#include <stdio.h>

#include "base/json.h"
#include "base/text.h"

enum {
    SHOWN_PATH_END = 200 // A whole path could leave a message no room for the cause.
};

struct validation {
    struct arena *arena;
    struct error *error;
    size_t values; // A game may share one list many times over, so sizes are counted as if apart.
    size_t bytes;
    int depth;
};

// Returns the number that the root gives to a list's first item.
static uint32_t write_path(struct buffer *out, const struct value_path *path) {
    if (!path->parent) {
        buffer_text(out, path->name);
        return path->index;
    }
    uint32_t first = write_path(out, path->parent);
    if (path->name) {
        buffer_format(out, ".%s", path->name);
    } else {
        buffer_format(out, "[%u]", first + path->index);
    }
    return first;
}

bool value_fail(const struct value_path *path, struct error *error, const char *format, ...) {
    va_list list;
    va_start(list, format);
    error_set_list(error, ERROR_VALUE, format, list);
    va_end(list);

    struct buffer place = {0};
    write_path(&place, path);
    const char *whole = buffer_string(&place);
    if (place.size > 2 * (size_t)SHOWN_PATH_END) {
        error_prefix(error, "%.*s...%s: ", SHOWN_PATH_END, whole,
                     whole + place.size - SHOWN_PATH_END);
    } else {
        error_prefix(error, "%s: ", whole);
    }
    buffer_free(&place);
    return false;
}

void value_describe_type(struct buffer *out, const struct type *type) {
    buffer_text(out, type->name);
    while (type->kind == FRAY_LIST) {
        type = type->element;
    }
    if (type->has_low || type->has_high) {
        buffer_byte(out, ' ');
        if (type->has_low) {
            json_write_number(out, type->low);
        }
        buffer_text(out, "..");
        if (type->has_high) {
            json_write_number(out, type->high);
        }
    }
}

bool value_fail_expected(const struct value_path *path, const struct type *type, const char *got,
                         struct error *error) {
    struct buffer wanted = {0};
    value_describe_type(&wanted, type);
    value_fail(path, error, "expected %s, got %s", buffer_string(&wanted), got);
    buffer_free(&wanted);
    return false;
}

bool value_fail_member(const struct value_path *path, const struct type *type, const char *name,
                       struct error *error) {
    bool named = !path->parent && strcmp(path->name, type->name) == 0;
    value_fail(path, error, "%s has no %s '%.80s'", named ? "it" : type->name,
               type->kind == FRAY_ENUM ? "value" : "field", name);
    return type_advise_member(type, name, error);
}

fray_value value_container(fray_kind kind, uint32_t count, struct arena *arena) {
    return (fray_value){
        .kind = kind, .count = count, .items = ARENA_ARRAY(arena, fray_value, count)};
}

static bool fail_amount(const struct value_path *path, const struct type *type, double amount,
                        const char *unit, struct error *error) {
    struct buffer got = {0};
    if (isfinite(amount)) {
        json_write_number(&got, amount);
    } else {
        buffer_text(&got, isnan(amount) ? "NaN" : "an infinity");
    }
    buffer_text(&got, unit);
    value_fail_expected(path, type, buffer_string(&got), error);
    buffer_free(&got);
    return false;
}

static bool is_within(const struct type *type, double amount) {
    return amount >= type->low && amount <= type->high;
}

bool value_fail_too_large(const struct value_path *path, struct error *error) {
    return value_fail(path, error, "a message may have %d values, %d MiB of text and %d levels",
                      MESSAGE_MAX_VALUES, MESSAGE_MAX_SIZE >> 20, MESSAGE_MAX_DEPTH);
}

static bool check_value(struct validation *validation, const struct type *type, fray_value *value,
                        const struct value_path *path);

// Most values are numbers in their range, or records of such, and need no call and no path.
static inline bool is_plain_number(const struct type *type, const fray_value *value) {
    if (value->kind == FRAY_INT) {
        return type->kind == FRAY_INT && is_within(type, value->integer);
    }
    return value->kind == FRAY_FLOAT && type->kind == FRAY_FLOAT && is_within(type, value->number);
}

static inline bool is_plain_record(const struct type *type, const fray_value *value) {
    bool plain = value->kind == FRAY_RECORD && value->count == type->member_count;
    for (uint32_t i = 0; plain && i < value->count; i++) {
        plain = is_plain_number(type->members[i].type, &value->items[i]);
    }
    return plain;
}

// How many of a list's items are plain, before the first that is not.
static uint32_t count_plain_items(const struct type *element, const fray_value *list) {
    const fray_value *item = list->items;
    uint32_t left = list->count;
    if (element->kind == FRAY_INT) {
        uint32_t low = (uint32_t)(int32_t)element->low;
        uint32_t width = (uint32_t)(int32_t)element->high - low;
        for (; left > 0 && item->kind == FRAY_INT && (uint32_t)item->integer - low <= width;
             item++) {
            left--;
        }
    } else if (element->kind == FRAY_RECORD) {
        for (; left > 0 && is_plain_record(element, item); item++) {
            left--;
        }
    }
    return list->count - left;
}

static bool check_string(struct validation *validation, const struct type *type,
                         const fray_value *value, const struct value_path *path) {
    validation->bytes += value->count;
    if (validation->bytes > MESSAGE_MAX_SIZE) {
        return value_fail_too_large(path, validation->error);
    }
    if (!text_is_utf8(value->text, value->count)) {
        return value_fail_expected(path, type, "bytes that are not UTF-8", validation->error);
    }
    double characters = (double)text_character_count(value->text, value->count);
    if (characters > type->high && !type->has_high) { // The engine's limit, not a declared one.
        return value_fail(path, validation->error, "expected at most %.0f characters, got %.0f",
                          type->high, characters);
    }
    return is_within(type, characters) ||
           fail_amount(path, type, characters, " characters", validation->error);
}

static bool check_items(struct validation *validation, const struct type *type, fray_value *list,
                        const struct value_path *path) {
    if (!is_within(type, list->count)) {
        return fail_amount(path, type, list->count, " items", validation->error);
    }
    uint32_t plain = count_plain_items(type->element, list);
    validation->values += (size_t)plain * type->element->member_count;
    if (validation->values > MESSAGE_MAX_VALUES) {
        return value_fail_too_large(path, validation->error);
    }
    for (uint32_t i = plain; i < list->count; i++) {
        struct value_path step = {.parent = path, .index = i};
        if (!check_value(validation, type->element, &list->items[i], &step)) {
            return false;
        }
    }
    return true;
}

static bool widen_record(const struct type *type, fray_value *record, const struct value_path *path,
                         struct arena *arena, struct error *error) {
    if (record->count > type->member_count) {
        return fail_amount(path, type, record->count, " fields, which is too many", error);
    }
    fray_value whole = value_container(FRAY_RECORD, type->member_count, arena);
    for (uint32_t i = 0; i < record->count; i++) {
        whole.items[i] = record->items[i];
    }
    *record = whole;
    return true;
}

static bool check_fields(struct validation *validation, const struct type *type, fray_value *record,
                         const struct value_path *path) {
    if (record->count != type->member_count &&
        !widen_record(type, record, path, validation->arena, validation->error)) {
        return false;
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        fray_value *value = &record->items[i];
        if (is_plain_number(field->type, value)) {
            continue;
        }
        struct value_path step = {.parent = path, .name = field->name};
        if (value->kind == FRAY_ABSENT && field->fallback.kind != FRAY_ABSENT) {
            *value = field->fallback;
        } else if ((value->kind != FRAY_ABSENT || !field->optional) &&
                   !check_value(validation, field->type, value, &step)) {
            return false;
        }
    }
    return true;
}

static bool check_container(struct validation *validation, const struct type *type,
                            fray_value *value, const struct value_path *path) {
    validation->values += type->kind == FRAY_LIST ? value->count : type->member_count;
    if (validation->values > MESSAGE_MAX_VALUES || validation->depth == MESSAGE_MAX_DEPTH) {
        return value_fail_too_large(path, validation->error);
    }
    validation->depth++;
    bool valid = type->kind == FRAY_LIST ? check_items(validation, type, value, path)
                                         : check_fields(validation, type, value, path);
    validation->depth--;
    return valid;
}

// Gives an absent value its zero, and turns an int into a float where one is wanted.
static bool adopt_kind(const struct type *type, fray_value *value, const struct value_path *path,
                       struct error *error) {
    static const char *const KINDS[] = {"nothing",  "a bool",        "an int", "a float",
                                        "a string", "an enum value", "a list", "a record"};
    if (value->kind == FRAY_INT && type->kind == FRAY_FLOAT) {
        *value = fray_float(value->integer);
        return true;
    }
    if (value->kind != FRAY_ABSENT) {
        const char *got = value->kind <= FRAY_RECORD ? KINDS[value->kind] : "no kind of value";
        return value_fail_expected(path, type, got, error);
    }
    if (!is_within(type, 0)) {
        return value_fail_expected(path, type, "nothing", error);
    }
    memset(value, 0, sizeof *value);
    value->kind = type->kind;
    if (type->kind == FRAY_STRING) {
        value->text = "";
    }
    return true;
}

static bool check_value(struct validation *validation, const struct type *type, fray_value *value,
                        const struct value_path *path) {
    struct error *error = validation->error;
    if (value->kind != type->kind && !adopt_kind(type, value, path, error)) {
        return false;
    }
    switch (type->kind) {
    case FRAY_INT:
        return is_within(type, value->integer) ||
               fail_amount(path, type, value->integer, "", error);
    case FRAY_FLOAT:
        return is_within(type, value->number) || fail_amount(path, type, value->number, "", error);
    case FRAY_ENUM:
        return (uint32_t)value->integer < type->member_count ||
               fail_amount(path, type, value->integer, ", which is none of its values", error);
    case FRAY_STRING:
        return check_string(validation, type, value, path);
    case FRAY_LIST:
    case FRAY_RECORD:
        return check_container(validation, type, value, path);
    default:
        return true;
    }
}

bool value_validate(const struct type *type, fray_value *value, const struct value_path *path,
                    struct arena *arena, struct error *error) {
    struct validation validation = {.arena = arena, .error = error};
    return (type->kind == FRAY_RECORD && is_plain_record(type, value)) ||
           check_value(&validation, type, value, path);
}

bool value_validate_given(const struct type *type, fray_value *record,
                          const struct value_path *path, struct arena *arena, struct error *error) {
    if ((record->kind != FRAY_RECORD && !adopt_kind(type, record, path, error)) ||
        !widen_record(type, record, path, arena, error)) {
        return false;
    }
    for (uint32_t i = 0; i < record->count; i++) {
        struct value_path step = {.parent = path, .name = type->members[i].name};
        if (record->items[i].kind != FRAY_ABSENT &&
            !value_validate(type->members[i].type, &record->items[i], &step, arena, error)) {
            return false;
        }
    }
    return true;
}

bool value_equal(const fray_value *first, const fray_value *second) {
    if (first->kind != second->kind) {
        return false;
    }
    switch (first->kind) {
    case FRAY_ABSENT:
        return true;
    case FRAY_BOOL:
        return first->boolean == second->boolean;
    case FRAY_INT:
    case FRAY_ENUM:
        return first->integer == second->integer;
    case FRAY_FLOAT:
        return first->number == second->number;
    case FRAY_STRING:
        return span_equal((struct span){(const uint8_t *)first->text, first->count},
                          (struct span){(const uint8_t *)second->text, second->count});
    default:
        break;
    }
    bool equal = first->count == second->count;
    for (uint32_t i = 0; equal && i < first->count; i++) {
        const fray_value *one = &first->items[i];
        const fray_value *other = &second->items[i];
        bool ints = one->kind == FRAY_INT && other->kind == FRAY_INT;
        equal = ints ? one->integer == other->integer : value_equal(one, other);
    }
    return equal;
}
