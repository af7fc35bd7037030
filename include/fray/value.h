// Values: the form that declared messages and options take in memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum fray_kind {
    FRAY_ABSENT, // Left out. The field takes its default, else zero, empty or the first enum value.
    FRAY_BOOL,
    FRAY_INT,
    FRAY_FLOAT,
    FRAY_STRING,
    FRAY_ENUM,
    FRAY_LIST,
    FRAY_RECORD,
} fray_kind;

// One value of any declared type. Whatever the engine hands to a game has been validated: a record
// has all its fields, and only a `T?` field can be absent. It lasts until the end of the tick.
typedef struct fray_value {
    fray_kind kind;
    uint32_t count; // A string's bytes, a list's items or a record's fields.
    union {
        bool boolean;
        int32_t integer; // An int, or an enum value's place in its declaration, from 0.
        double number;
        const char *text;         // UTF-8. The engine's own strings also end with a zero byte.
        struct fray_value *items; // A list's items, or a record's fields in declared order.
    };
} fray_value;

static inline fray_value fray_bool(bool boolean) {
    return (fray_value){.kind = FRAY_BOOL, .boolean = boolean};
}

static inline fray_value fray_int(int32_t integer) {
    return (fray_value){.kind = FRAY_INT, .integer = integer};
}

static inline fray_value fray_float(double number) {
    return (fray_value){.kind = FRAY_FLOAT, .number = number};
}

static inline fray_value fray_enum(int32_t place) {
    return (fray_value){.kind = FRAY_ENUM, .integer = place};
}

// The text is not copied: it must stay as it is until the end of the tick.
static inline fray_value fray_string(const char *text) {
    return (fray_value){.kind = FRAY_STRING, .count = (uint32_t)strlen(text), .text = text};
}
