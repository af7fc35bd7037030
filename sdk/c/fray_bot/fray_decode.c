// Reads protobuf as Fray writes it: numbers are packed, a list's items come together, and a field
// with a default is always there.
#include <string.h>

#include "fray_private.h"

// One field on the wire.
struct entry {
    uint64_t number;
    enum fray_wire wire;
    uint64_t bits;          // Of a number.
    struct fray_span bytes; // Of anything else.
};

static void expect(bool condition) {
    if (!condition) {
        fray_fail("Fray sent a turn that this SDK cannot read. Write a new SDK with `fray sdk`.");
    }
}

static struct fray_span take_bytes(struct fray_span *rest, uint64_t size) {
    expect(size <= rest->size);
    struct fray_span taken = {rest->bytes, (size_t)size};
    rest->bytes += size;
    rest->size -= taken.size;
    return taken;
}

static uint64_t take_varint(struct fray_span *rest) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        expect(shift < 64);
        uint8_t byte = take_bytes(rest, 1).bytes[0];
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
}

static uint64_t take_number(struct fray_span *rest, enum fray_wire wire) {
    if (wire == FRAY_WIRE_VARINT) {
        return take_varint(rest);
    }
    expect(wire == FRAY_WIRE_FIXED64 || wire == FRAY_WIRE_FIXED32);
    struct fray_span fixed = take_bytes(rest, wire == FRAY_WIRE_FIXED64 ? 8 : 4);
    uint64_t number = 0;
    while (fixed.size > 0) {
        number = number << 8 | fixed.bytes[--fixed.size];
    }
    return number;
}

static struct entry take_entry(struct fray_span *rest) {
    uint64_t tag = take_varint(rest);
    struct entry entry = {.number = tag >> 3, .wire = (enum fray_wire)(tag & 7)};
    if (entry.wire == FRAY_WIRE_SIZED) {
        entry.bytes = take_bytes(rest, take_varint(rest));
    } else {
        entry.bits = take_number(rest, entry.wire);
    }
    return entry;
}

static const char *read_string(struct fray_span bytes) {
    size_t zeros = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        zeros += bytes.bytes[i] == 0;
    }
    char *text = fray_allocate(bytes.size + zeros + 1, 1);
    char *end = text;
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.bytes[i] == 0) {
            *end++ = FRAY_ZERO_IN_TEXT[0];
            *end++ = FRAY_ZERO_IN_TEXT[1];
        } else {
            *end++ = (char)bytes.bytes[i];
        }
    }
    return text;
}

static void store_number(const struct fray_type *type, uint64_t bits, void *value) {
    if (type->kind == FRAY_KIND_BOOL) {
        *(bool *)value = bits != 0;
    } else if (type->kind == FRAY_KIND_FLOAT) {
        memcpy(value, &bits, sizeof bits);
    } else {
        *(uint32_t *)value = (uint32_t)bits;
    }
}

static void read_list(const struct fray_type *type, struct fray_span *rest, void *value);

static void read_value(const struct fray_type *type, struct entry entry, void *value) {
    expect(entry.wire == fray_wire_of(type));
    if (type->kind == FRAY_KIND_STRING) {
        *(const char **)value = read_string(entry.bytes);
    } else if (type->kind == FRAY_KIND_RECORD) {
        fray_decode(type, entry.bytes, value);
    } else if (type->kind != FRAY_KIND_LIST) {
        store_number(type, entry.bits, value);
    } else if (entry.bytes.size > 0) {
        read_list(type, &entry.bytes, value); // It is wrapped in a message of its own.
    }
}

static struct fray_list read_packed(const struct fray_type *element, struct entry entry) {
    expect(entry.wire == FRAY_WIRE_SIZED);
    enum fray_wire wire = fray_wire_of(element);
    struct fray_list list = {0};
    for (size_t i = 0; i < entry.bytes.size; i++) {
        list.count += wire == FRAY_WIRE_VARINT ? entry.bytes.bytes[i] < 0x80 : i % 8 == 0;
    }
    list.items = fray_allocate(list.count, element->size);
    for (size_t i = 0; i < list.count; i++) {
        store_number(element, take_number(&entry.bytes, wire), list.items + i * element->size);
    }
    return list;
}

static struct fray_list read_repeated(const struct fray_type *element, struct fray_span *rest) {
    struct fray_span ahead = *rest;
    uint64_t number = take_entry(&ahead).number;
    struct fray_list list = {.count = 1};
    while (ahead.size > 0 && take_entry(&ahead).number == number) {
        list.count++;
    }
    list.items = fray_allocate(list.count, element->size);
    for (size_t i = 0; i < list.count; i++) {
        read_value(element, take_entry(rest), list.items + i * element->size);
    }
    return list;
}

// Reads the list that starts with the next entry.
static void read_list(const struct fray_type *type, struct fray_span *rest, void *value) {
    struct fray_list list = fray_wire_of(type->element) == FRAY_WIRE_SIZED
                                ? read_repeated(type->element, rest)
                                : read_packed(type->element, take_entry(rest));
    memcpy(value, &list, sizeof list);
}

static void read_field(const struct fray_field *field, struct fray_span *rest, char *record) {
    void *value = record + field->offset;
    if (field->type->kind == FRAY_KIND_LIST && !field->optional) {
        read_list(field->type, rest, value);
        return;
    }
    if (field->optional && field->type->kind != FRAY_KIND_STRING) {
        value = fray_allocate(1, field->type->size);
        memcpy(record + field->offset, &value, sizeof value);
    }
    read_value(field->type, take_entry(rest), value);
}

void fray_decode(const struct fray_type *type, struct fray_span message, void *record) {
    for (size_t i = 0; i < type->count; i++) {
        const struct fray_field *field = &type->fields[i];
        if (field->type->kind == FRAY_KIND_STRING && !field->optional) {
            *(const char **)(void *)((char *)record + field->offset) = "";
        }
    }
    while (message.size > 0) {
        struct fray_span ahead = message;
        uint64_t place = (take_varint(&ahead) >> 3) - 1;
        if (place < type->count) {
            read_field(&type->fields[place], &message, record);
        } else {
            take_entry(&message);
        }
    }
}

bool fray_has_field(struct fray_span message, size_t number) {
    while (message.size > 0) {
        if (take_entry(&message).number == number) {
            return true;
        }
    }
    return false;
}
