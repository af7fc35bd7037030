#include "schema/protobuf.h"

#include <math.h>

static enum protobuf_wire wire_of(const struct type *type) {
    switch (type->kind) {
    case FRAY_BOOL:
    case FRAY_INT:
    case FRAY_ENUM:
        return PROTOBUF_VARINT;
    case FRAY_FLOAT:
        return PROTOBUF_FIXED64;
    default:
        return PROTOBUF_SIZED;
    }
}

static bool is_repeated(const struct member *field) {
    return field->type->kind == FRAY_LIST && !field->optional;
}

void protobuf_write_tag(struct buffer *out, uint32_t number, enum protobuf_wire wire) {
    buffer_varint(out, (uint64_t)number << 3 | wire);
}

void protobuf_write_number(struct buffer *out, uint32_t number, uint64_t value) {
    protobuf_write_tag(out, number, PROTOBUF_VARINT);
    buffer_varint(out, value);
}

void protobuf_write_bytes(struct buffer *out, uint32_t number, struct span bytes) {
    protobuf_write_tag(out, number, PROTOBUF_SIZED);
    buffer_sized(out, bytes.bytes, bytes.size);
}

void protobuf_write_text(struct buffer *out, uint32_t number, const char *text) {
    protobuf_write_tag(out, number, PROTOBUF_SIZED);
    buffer_sized_text(out, text);
}

size_t protobuf_begin_message(struct buffer *out, uint32_t number) {
    protobuf_write_tag(out, number, PROTOBUF_SIZED);
    return buffer_begin_sized(out);
}

static void write_repeated(struct buffer *out, uint32_t number, const struct type *type,
                           const fray_value *list);

// What follows a tag.
static void write_payload(struct buffer *out, const struct type *type, const fray_value *value) {
    if (type->kind == FRAY_INT || type->kind == FRAY_ENUM) {
        buffer_varint(out, (uint64_t)(int64_t)value->integer);
    } else if (type->kind == FRAY_BOOL) {
        buffer_byte(out, value->boolean);
    } else if (type->kind == FRAY_FLOAT) {
        buffer_double(out, value->number);
    } else if (type->kind == FRAY_STRING) {
        buffer_sized(out, value->text, value->count);
    } else {
        size_t begun = buffer_begin_sized(out);
        if (type->kind == FRAY_LIST) {
            write_repeated(out, 1, type, value);
        } else {
            protobuf_encode(out, type, value);
        }
        buffer_end_sized(out, begun);
    }
}

static void write_repeated(struct buffer *out, uint32_t number, const struct type *type,
                           const fray_value *list) {
    if (wire_of(type->element) == PROTOBUF_SIZED) {
        for (uint32_t i = 0; i < list->count; i++) {
            protobuf_write_tag(out, number, PROTOBUF_SIZED);
            write_payload(out, type->element, &list->items[i]);
        }
    } else if (list->count > 0) {
        protobuf_write_tag(out, number, PROTOBUF_SIZED);
        size_t begun = buffer_begin_sized(out);
        for (uint32_t i = 0; i < list->count; i++) {
            write_payload(out, type->element, &list->items[i]);
        }
        buffer_end_sized(out, begun);
    }
}

// Whether a reader would arrive at this value without being told.
static bool goes_unsaid(const struct member *field, const fray_value *value) {
    if (value->kind == FRAY_ABSENT || field->optional || field->fallback.kind != FRAY_ABSENT) {
        return value->kind == FRAY_ABSENT;
    }
    switch (value->kind) {
    case FRAY_BOOL:
        return !value->boolean;
    case FRAY_INT:
    case FRAY_ENUM:
        return value->integer == 0;
    case FRAY_FLOAT:
        return value->number == 0 && !signbit(value->number);
    case FRAY_STRING:
        return value->count == 0;
    default:
        return false;
    }
}

void protobuf_encode(struct buffer *out, const struct type *type, const fray_value *record) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        if (is_repeated(field)) {
            write_repeated(out, i + 1, field->type, &record->items[i]);
        } else if (!goes_unsaid(field, &record->items[i])) {
            protobuf_write_tag(out, i + 1, wire_of(field->type));
            write_payload(out, field->type, &record->items[i]);
        }
    }
}

static struct span read_payload(struct reader *reader, enum protobuf_wire wire) {
    struct reader ahead = *reader;
    switch (wire) {
    case PROTOBUF_VARINT:
        reader_varint(&ahead);
        return reader_bytes(reader, ahead.failed ? SIZE_MAX : reader->left - ahead.left);
    case PROTOBUF_FIXED64:
        return reader_bytes(reader, 8);
    case PROTOBUF_FIXED32:
        return reader_bytes(reader, 4);
    case PROTOBUF_SIZED:
        return reader_sized(reader);
    default:
        return reader_bytes(reader, SIZE_MAX);
    }
}

bool protobuf_read_field(struct reader *reader, struct protobuf_field *field) {
    uint32_t tag = reader_bounded(reader, UINT32_MAX);
    field->number = tag >> 3;
    field->wire = tag & 7;
    field->payload = read_payload(reader, field->wire);
    return (field->number > 0 && !reader->failed) || reader_fail(reader);
}

struct decoding {
    struct arena *arena;
    struct error *error;
    size_t values;
    int depth;
};

static bool fail_malformed(const struct decoding *decoding, const struct value_path *path) {
    return value_fail(path, decoding->error, "the bytes are not well-formed protobuf");
}

// Counts values before they are allocated: two bytes on the wire can stand for a wide record.
static bool afford(struct decoding *decoding, size_t values, const struct value_path *path) {
    decoding->values += values;
    return (decoding->values <= MESSAGE_MAX_VALUES && decoding->depth <= MESSAGE_MAX_DEPTH) ||
           value_fail_too_large(path, decoding->error);
}

// A list's capacity is the power of two that its count rounds up to.
static fray_value *append_item(struct arena *arena, fray_value *list) {
    uint32_t count = list->count;
    if ((count & (count - 1)) == 0) {
        fray_value *items = ARENA_ARRAY(arena, fray_value, count > 0 ? 2 * count : 1);
        list->items = count > 0 ? memcpy(items, list->items, count * sizeof *items) : items;
    }
    list->kind = FRAY_LIST;
    return &list->items[list->count++];
}

static bool read_message(struct decoding *decoding, const struct type *type, struct span bytes,
                         const struct value_path *path, fray_value *value);

static bool read_single(struct decoding *decoding, const struct type *type,
                        const struct protobuf_field *field, const struct value_path *path,
                        fray_value *value) {
    if (field->wire != wire_of(type)) {
        return value_fail_expected(path, type, "another protobuf wire type", decoding->error);
    }
    struct reader reader = reader_of(field->payload);
    if (type->kind == FRAY_BOOL) {
        *value = fray_bool(reader_varint(&reader) != 0);
    } else if (type->kind == FRAY_INT || type->kind == FRAY_ENUM) {
        int64_t number = (int64_t)reader_varint(&reader);
        if (number < INT32_MIN || number > UINT32_MAX) {
            return value_fail_expected(path, type, "more than 32 bits", decoding->error);
        }
        *value = (fray_value){.kind = type->kind, .integer = (int32_t)(uint32_t)number};
    } else if (type->kind == FRAY_FLOAT) {
        *value = fray_float(reader_double(&reader));
    } else if (type->kind == FRAY_STRING) {
        *value = (fray_value){.kind = FRAY_STRING, .count = (uint32_t)field->payload.size};
        value->text = arena_copy(decoding->arena, field->payload.bytes, field->payload.size);
    } else {
        return read_message(decoding, type, field->payload, path, value);
    }
    return true;
}

static bool read_item(struct decoding *decoding, const struct type *type,
                      const struct protobuf_field *field, const struct value_path *path,
                      fray_value *list) {
    struct value_path step = {.parent = path, .index = list->count};
    return afford(decoding, 1, path) &&
           read_single(decoding, type->element, field, &step, append_item(decoding->arena, list));
}

// Numbers may come one to a field, or packed together in one.
static bool read_repeated(struct decoding *decoding, const struct type *type,
                          const struct protobuf_field *field, const struct value_path *path,
                          fray_value *list) {
    struct protobuf_field item = {.wire = wire_of(type->element)};
    if (field->wire != PROTOBUF_SIZED || item.wire == PROTOBUF_SIZED) {
        return read_item(decoding, type, field, path, list);
    }
    for (struct reader packed = reader_of(field->payload); packed.left > 0;) {
        item.payload = read_payload(&packed, item.wire);
        if (packed.failed) {
            return fail_malformed(decoding, path);
        }
        if (!read_item(decoding, type, &item, path, list)) {
            return false;
        }
    }
    return true;
}

static bool read_member(struct decoding *decoding, const struct type *type,
                        const struct protobuf_field *field, const struct value_path *path,
                        fray_value *value) {
    if (field->number > (type->kind == FRAY_LIST ? 1 : type->member_count)) {
        return value_fail(path, decoding->error, "%s has no field number %u", type->name,
                          field->number);
    }
    if (type->kind == FRAY_LIST) {
        return read_repeated(decoding, type, field, path, value);
    }
    const struct member *member = &type->members[field->number - 1];
    struct value_path step = {.parent = path, .name = member->name};
    return (is_repeated(member) ? read_repeated : read_single)(decoding, member->type, field, &step,
                                                               &value->items[field->number - 1]);
}

// Reads a record or a wrapped list. One that comes twice is merged, as protobuf requires.
static bool read_message(struct decoding *decoding, const struct type *type, struct span bytes,
                         const struct value_path *path, fray_value *value) {
    decoding->depth++;
    if (value->kind == FRAY_ABSENT) {
        if (!afford(decoding, type->member_count, path)) {
            return false;
        }
        *value = value_container(type->kind, type->member_count, decoding->arena);
    }
    for (struct reader reader = reader_of(bytes); reader.left > 0;) {
        struct protobuf_field field;
        if (!protobuf_read_field(&reader, &field)) {
            return fail_malformed(decoding, path);
        }
        if (!read_member(decoding, type, &field, path, value)) {
            return false;
        }
    }
    decoding->depth--;
    return true;
}

bool protobuf_decode(const struct type *type, struct span bytes, const struct value_path *path,
                     struct arena *arena, fray_value *record, struct error *error) {
    struct decoding decoding = {.arena = arena, .error = error};
    *record = (fray_value){0};
    return read_message(&decoding, type, bytes, path, record);
}
