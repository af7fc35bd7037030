#include "sdk/wire.h"

static enum protobuf_wire wire_of(const struct type *type) {
    if (type->kind == FRAY_BOOL || type->kind == FRAY_INT || type->kind == FRAY_ENUM) {
        return PROTOBUF_VARINT;
    }
    return type->kind == FRAY_FLOAT ? PROTOBUF_FIXED64 : PROTOBUF_SIZED;
}

struct wire_tag wire_tag(uint32_t number, const struct type *type) {
    _Static_assert(SCHEMA_MAX_MEMBERS < 1 << 11, "a tag has one or two bytes");
    uint32_t value = number << 3 | wire_of(type);
    if (value < 0x80) {
        return (struct wire_tag){value, {(uint8_t)value}, 1};
    }
    return (struct wire_tag){value, {(uint8_t)(value | 0x80), (uint8_t)(value >> 7)}, 2};
}

bool wire_is_packed(const struct type *list) {
    return wire_of(list->element) != PROTOBUF_SIZED;
}
