// Python functions that read a state's types from protobuf, and write an action's.
#include "sdk/python.h"
#include "sdk/wire.h"

struct tag {
    const char *literal; // Its bytes.
    const char *test;    // Whether they come next.
    int size;
};

static struct tag make_tag(struct arena *arena, uint32_t number, const struct type *type) {
    struct wire_tag tag = wire_tag(number, type);
    if (tag.size == 1) {
        return (struct tag){arena_format(arena, "b\"\\x%02x\"", tag.value),
                            arena_format(arena, "at < end and data[at] == 0x%02X", tag.value), 1};
    }
    const char *literal = arena_format(arena, "b\"\\x%02x\\x%02x\"", tag.bytes[0], tag.bytes[1]);
    return (struct tag){literal, arena_format(arena, "data.startswith(%s, at, end)", literal), 2};
}

// The runtime has the functions for the built-in types; the others are generated.
static const char *function(const struct python *python, const char *module, const char *verb,
                            const struct type *type) {
    const struct glossary_entry *entry = glossary_find(python->glossary, type);
    return entry ? arena_format(python->arena, "_%s_%s", verb, entry->name)
                 : arena_format(python->arena, "%s.%s_%s", module, verb, type->name);
}

static const char *reader(const struct python *python, const struct type *type) {
    return function(python, "_decode", "read", type);
}

static const char *writer(const struct python *python, const struct type *type) {
    return function(python, "_encode", "write", type);
}

// The call that reads what follows a tag. A repeated field is one of packed numbers.
static const char *read_call(const struct python *python, const struct member *field, int skip) {
    if (!glossary_is_repeated(field)) {
        return arena_format(python->arena, "%s(data, at + %d)", reader(python, field->type), skip);
    }
    if (field->type->element->kind == FRAY_INT) {
        return arena_format(python->arena, "_decode.read_ints(data, at + %d)", skip);
    }
    return arena_format(python->arena, "_decode.read_packed(data, at + %d, %s)", skip,
                        reader(python, field->type->element));
}

static void write_field_reading(const struct python *python, const struct member *field,
                                uint32_t number, const char *target) {
    struct tag tag = make_tag(python->arena, number, field->type);
    if (glossary_is_repeated(field) && !wire_is_packed(field->type)) {
        buffer_format(python->out, "    %s, at = _decode.read_repeated(data, at, end, %s, %s)\n",
                      target, tag.literal, reader(python, field->type->element));
        return;
    }
    buffer_format(python->out, "    if %s:\n", tag.test);
    if (field->type->kind == FRAY_INT) { // Most are one byte, and a call costs more than that.
        buffer_format(python->out,
                      "        %s = data[at + %d]\n"
                      "        at += %d\n"
                      "        if %s >= 0x80:\n"
                      "            %s, at = _decode.read_int(data, at - 1)\n",
                      target, (int)tag.size, (int)tag.size + 1, target, target);
    } else {
        buffer_format(python->out, "        %s, at = %s\n", target,
                      read_call(python, field, tag.size));
    }
    buffer_format(python->out, "    else:\n        %s = %s\n", target,
                  python_default(python, field));
}

static const char *annotation(const struct python *python, const struct type *type) {
    if (type->kind == FRAY_LIST) {
        return arena_format(python->arena, "list[%s]", annotation(python, type->element));
    }
    if (type->kind == FRAY_ENUM || type->kind == FRAY_RECORD) {
        return python_class(python, type);
    }
    return type->kind == FRAY_STRING ? "str" : type->name;
}

static void write_reader(const struct python *python, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    buffer_format(
        python->out,
        "\n\ndef _read_%s(data: bytes, at: int) -> tuple[%s, int]:\n"
        "    size = data[at]\n"
        "    at, end = (at + 1, at + 1 + size) if size < 0x80 else _decode.read_extent(data, at)\n",
        entry->name, annotation(python, type));
    if (type->kind == FRAY_LIST) {
        write_field_reading(python, &(struct member){.type = type}, 1, "value");
    } else {
        buffer_format(python->out, "    value = object.__new__(%s)\n", entry->name);
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        const char *target =
            arena_format(python->arena, "value.%s", python_attribute(python, field));
        write_field_reading(python, field, i + 1, target);
    }
    buffer_text(python->out, "    return value, end\n");
}

static void write_field_writing(const struct python *python, const struct member *field,
                                uint32_t number) {
    bool repeated = glossary_is_repeated(field);
    const struct type *type = repeated ? field->type->element : field->type;
    const char *single = field->optional ? "optional" : "field";
    const char *name = python_attribute(python, field);
    if (field->type->kind == FRAY_INT && !field->optional) {
        buffer_format(python->out, "    data += _encode.int_field(%s, value.%s, \".%s\")\n",
                      make_tag(python->arena, number, type).literal, name, name);
        return;
    }
    buffer_format(python->out, "    data += _encode.%s(%s, %s, value.%s, \".%s\")\n",
                  repeated ? "repeated" : single, make_tag(python->arena, number, type).literal,
                  writer(python, type), name, name);
}

static void write_writer(const struct python *python, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    buffer_format(python->out, "\n\ndef _write_%s(value: object) -> bytes:\n", entry->name);
    if (type->kind == FRAY_LIST) {
        buffer_format(python->out, "    return _encode.repeated(%s, %s, value, \"\")\n",
                      make_tag(python->arena, 1, type->element).literal,
                      writer(python, type->element));
        return;
    }
    buffer_format(python->out,
                  "    if not isinstance(value, %s):\n"
                  "        raise _encode.mismatch(\"%s\", value)\n"
                  "    data = b\"\"\n",
                  entry->name, entry->name);
    for (uint32_t i = 0; i < type->member_count; i++) {
        write_field_writing(python, &type->members[i], i + 1);
    }
    buffer_text(python->out, "    return data\n");
}

void python_write_codec(const struct python *python, const struct glossary_entry *entry) {
    const char *name = entry->name;
    if (entry->type->kind == FRAY_ENUM) {
        buffer_format(python->out, "\n\n_read_%s = _enums.reader(%s)\n", name, name);
        buffer_format(python->out, "_write_%s = _enums.writer(%s)\n", name, name);
        return;
    }
    if (entry->in_state) {
        write_reader(python, entry);
    }
    if (entry->in_action) {
        write_writer(python, entry);
    }
}
