// Writes an action as protobuf. What would not arrive as it is stops here; Fray checks the rest:
// ranges, enum values, NaN and UTF-8.
#include <string.h>

#include "fray_private.h"

enum {
    MAX_DEPTH = 32, // These two are Fray's own limits.
    MAX_SIZE = 1 << 20,
    DEAD_STACK_SIZE = 1 << 16, // Any thread's stack goes on for at least this far.
};

struct encoder {
    struct fray_buffer *out;
    uintptr_t dead_stack;
    int depth;
    const char *complaint; // Such as ".moves[2].x: why". It grows from the right, as it rises.
};

static bool complain(struct encoder *encoder, const char *reason) {
    encoder->complaint = fray_format(": %s", reason);
    return false;
}

static bool check_size(struct encoder *encoder, size_t more) {
    return (more <= MAX_SIZE && encoder->out->size + more <= MAX_SIZE) ||
           complain(encoder, "it makes the action larger than 1 MiB");
}

static bool check_alive(struct encoder *encoder, const void *pointer) {
    uintptr_t address = (uintptr_t)pointer;
    return address >= encoder->dead_stack || encoder->dead_stack - address > DEAD_STACK_SIZE ||
           complain(encoder, "it points to a local variable of a function that has returned; use "
                             "FRAY_NEW, FRAY_LIST, fray_format or fray_allocate");
}

static void write_varint(struct fray_buffer *out, uint64_t number) {
    fray_reserve(out, 10);
    for (; number >= 0x80; number >>= 7) {
        out->bytes[out->size++] = (uint8_t)(number | 0x80);
    }
    out->bytes[out->size++] = (uint8_t)number;
}

// Puts a length in front of all that was written from `start` on.
static void insert_length(struct fray_buffer *out, size_t start) {
    size_t size = out->size - start;
    write_varint(out, size);
    uint8_t length[10];
    size_t length_size = out->size - start - size;
    memcpy(length, out->bytes + start + size, length_size);
    memmove(out->bytes + start + length_size, out->bytes + start, size);
    memcpy(out->bytes + start, length, length_size);
}

static void write_float(struct fray_buffer *out, const void *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    fray_reserve(out, sizeof bits);
    for (size_t i = 0; i < sizeof bits; i++, bits >>= 8) {
        out->bytes[out->size++] = (uint8_t)bits;
    }
}

// A bool that was never set may hold any byte.
static bool write_bool(struct encoder *encoder, const unsigned char *byte) {
    fray_append(encoder->out, byte, 1);
    return *byte <= 1 || complain(encoder, fray_format("expected bool, got %d", *byte));
}

static bool write_string(struct encoder *encoder, const char *text) {
    if (!text) {
        return complain(encoder, "expected string, got NULL");
    }
    if (!check_alive(encoder, text) || !check_size(encoder, strlen(text))) {
        return false;
    }
    for (; *text; text++) {
        bool zero = text[0] == FRAY_ZERO_IN_TEXT[0] && text[1] == FRAY_ZERO_IN_TEXT[1];
        fray_append(encoder->out, zero ? "" : text, 1);
        text += zero;
    }
    return true;
}

static bool write_list(struct encoder *encoder, size_t number, const struct fray_type *type,
                       const void *value);
static bool write_record(struct encoder *encoder, const struct fray_type *type, const void *record);

// Without a tag or a length.
static bool write_value(struct encoder *encoder, const struct fray_type *type, const void *value) {
    switch (type->kind) {
    case FRAY_KIND_BOOL:
        return write_bool(encoder, value);
    case FRAY_KIND_FLOAT:
        write_float(encoder->out, value);
        return true;
    case FRAY_KIND_STRING:
        return write_string(encoder, *(const char *const *)value);
    case FRAY_KIND_LIST:
        return write_list(encoder, 1, type, value);
    case FRAY_KIND_RECORD:
        return write_record(encoder, type, value);
    default:
        write_varint(encoder->out, (uint64_t)(*(const int32_t *)value));
        return true;
    }
}

// Writes a zero too, so that Fray never takes it for a field left out.
static bool write_entry(struct encoder *encoder, size_t number, const struct fray_type *type,
                        const void *value) {
    enum fray_wire wire = fray_wire_of(type);
    write_varint(encoder->out, number << 3 | (size_t)wire);
    size_t start = encoder->out->size;
    if (!write_value(encoder, type, value)) {
        return false;
    }
    if (wire == FRAY_WIRE_SIZED) {
        insert_length(encoder->out, start);
    }
    return check_size(encoder, 0);
}

static bool check_list(struct encoder *encoder, struct fray_list list) {
    if (!list.items) {
        return complain(encoder,
                        fray_format("its count is %zu, but its items are NULL", list.count));
    }
    if (list.count > MAX_SIZE) {
        return complain(encoder, fray_format("its count of %zu is too large", list.count));
    }
    return check_alive(encoder, list.items);
}

static bool write_list(struct encoder *encoder, size_t number, const struct fray_type *type,
                       const void *value) {
    struct fray_list list;
    memcpy(&list, value, sizeof list);
    if (list.count == 0 || !check_list(encoder, list)) {
        return list.count == 0;
    }
    bool packed = fray_wire_of(type->element) != FRAY_WIRE_SIZED;
    if (packed) {
        write_varint(encoder->out, number << 3 | FRAY_WIRE_SIZED);
    }
    size_t start = encoder->out->size;
    for (size_t i = 0; i < list.count; i++) {
        const char *item = list.items + i * type->element->size;
        if (!(packed ? write_value(encoder, type->element, item)
                     : write_entry(encoder, number, type->element, item))) {
            encoder->complaint = fray_format("[%zu]%s", i, encoder->complaint);
            return false;
        }
    }
    if (packed) {
        insert_length(encoder->out, start);
    }
    return check_size(encoder, 0);
}

static bool write_field(struct encoder *encoder, size_t number, const struct fray_field *field,
                        const void *record) {
    const void *value = fray_field_value(field, record);
    if (!value) {
        return true;
    }
    if (field->type->kind == FRAY_KIND_LIST && !field->optional) {
        return write_list(encoder, number, field->type, value);
    }
    bool is_pointer = field->optional && field->type->kind != FRAY_KIND_STRING;
    return (!is_pointer || check_alive(encoder, value)) &&
           write_entry(encoder, number, field->type, value);
}

static bool write_record(struct encoder *encoder, const struct fray_type *type,
                         const void *record) {
    if (++encoder->depth > MAX_DEPTH) {
        return complain(encoder, "it holds itself, or is nested too deeply");
    }
    for (size_t i = 0; i < type->count; i++) {
        if (!write_field(encoder, i + 1, &type->fields[i], record)) {
            encoder->complaint = fray_format(".%s%s", type->fields[i].name, encoder->complaint);
            return false;
        }
    }
    encoder->depth--;
    return true;
}

const char *fray_encode(struct fray_buffer *out, const struct fray_type *type, const void *record,
                        const void *dead_stack) {
    struct encoder encoder = {.out = out, .dead_stack = (uintptr_t)dead_stack};
    write_record(&encoder, type, record);
    return encoder.complaint;
}
