// TypeScript functions that read a state's types from protobuf, and write an action's.
#include "base/hash.h"
#include "schema/value_json.h"
#include "sdk/typescript.h"
#include "sdk/wire.h"

// The runtime has the functions for the built-in types; the others are generated.
static const char *function(const struct typescript *typescript, const char *module,
                            const char *verb, const struct type *type) {
    const struct glossary_entry *entry = glossary_find(typescript->glossary, type);
    return entry ? arena_format(typescript->arena, "%s%s", verb, entry->name)
                 : arena_format(typescript->arena, "%s.%s", module, type->name);
}

static const char *reader(const struct typescript *typescript, const struct type *type) {
    return function(typescript, "decode", "read", type);
}

static const char *writer(const struct typescript *typescript, const struct type *type) {
    return function(typescript, "encode", "write", type);
}

// What a field holds when it is not on the wire.
static const char *unsaid(const struct typescript *typescript, const struct member *field) {
    if (field->optional) {
        return "undefined";
    }
    if (field->type->kind == FRAY_RECORD) {
        return arena_format(typescript->arena, "decode.blank(%s)", reader(typescript, field->type));
    }
    fray_value value = field->fallback; // All zeros, if there is none.
    value.kind = field->type->kind;
    if (value.kind == FRAY_STRING && value.count == 0) {
        return "\"\"";
    }
    struct buffer literal = {0};
    value_write_json(&literal, field->type, &value);
    return sdk_keep(&literal, typescript->arena);
}

static const char *reading(const struct typescript *typescript, const struct member *field,
                           uint32_t number) {
    const struct type *type = field->type;
    uint32_t tag = wire_tag(number, type).value;
    if (glossary_is_repeated(field)) {
        return arena_format(typescript->arena, "input.%s(0x%02x, end, %s)",
                            wire_is_packed(type) ? "packed" : "repeated", tag,
                            reader(typescript, type->element));
    }
    return arena_format(typescript->arena, "input.has(0x%02x, end) ? %s(input) : %s", tag,
                        reader(typescript, type), unsaid(typescript, field));
}

// A record is made by one literal, so that all of a type have one shape, which V8 is quickest with.
static void write_reader(const struct typescript *typescript, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    struct buffer *out = typescript->out;
    buffer_format(out, "\nexport function read%s(input: decode.Reader): %s {\n", entry->name,
                  typescript_type(typescript, type, "messages."));
    if (type->kind == FRAY_ENUM) {
        buffer_format(out, "  return decode.choice(input, messages.%s);\n", entry->name);
    } else if (type->kind == FRAY_LIST) {
        buffer_format(out, "  const end = input.extent();\n  return %s;\n",
                      reading(typescript, &(struct member){.type = type}, 1));
    } else if (type->member_count == 0) {
        buffer_text(out, "  input.extent();\n  return {};\n");
    } else {
        buffer_text(out, "  const end = input.extent();\n  return {\n");
        for (uint32_t i = 0; i < type->member_count; i++) {
            buffer_format(out, "    %s: %s,\n",
                          typescript_property(&type->members[i], typescript->arena),
                          reading(typescript, &type->members[i], i + 1));
        }
        buffer_text(out, "  };\n");
    }
    buffer_text(out, "}\n");
}

static void write_fields(const struct typescript *typescript, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    struct buffer *out = typescript->out;
    buffer_format(out, "  %soutput.record(value, \"%s\", [",
                  type->member_count > 0 ? "const record = " : "", entry->name);
    for (uint32_t i = 0; i < type->member_count; i++) {
        buffer_format(out, "%s\"%s\"", i > 0 ? ", " : "",
                      typescript_property(&type->members[i], typescript->arena));
    }
    buffer_text(out, "]);\n");
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        bool repeated = glossary_is_repeated(field);
        const struct type *each = repeated ? field->type->element : field->type;
        const char *single = field->optional ? "optional" : "field";
        buffer_format(out, "  output.%s(record, \"%s\", 0x%02x, %s);\n",
                      repeated ? "repeated" : single, typescript_property(field, typescript->arena),
                      wire_tag(i + 1, each).value, writer(typescript, each));
    }
}

static void write_writer(const struct typescript *typescript, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    struct buffer *out = typescript->out;
    buffer_format(out, "\nexport function write%s(output: encode.Writer, value: unknown): void {\n",
                  entry->name);
    if (type->kind == FRAY_ENUM) {
        buffer_format(out, "  encode.choice(output, value, \"%s\", messages.%s);\n", entry->name,
                      entry->name);
    } else if (type->kind == FRAY_LIST) {
        buffer_format(out, "  output.items(value, 0x%02x, %s);\n", wire_tag(1, type->element).value,
                      writer(typescript, type->element));
    } else {
        write_fields(typescript, entry);
    }
    buffer_text(out, "}\n");
}

void typescript_write_codec(const struct typescript *typescript, const struct sdk_game *game) {
    buffer_format(
        typescript->out,
        "// The messages of %s as protobuf. Generated by Fray: `fray sdk` replaces this file.\n"
        "\n"
        "import * as decode from \"./decode.ts\";\n"
        "import * as encode from \"./encode.ts\";\n"
        "import * as messages from \"./messages.ts\";\n"
        "\n"
        "export const GAME_NAME = \"%s\";\n"
        "export const SCHEMA_FINGERPRINT = \"" HASH_FORMAT "\";\n",
        game->name, game->name, game->schema->fingerprint);
    for (const struct glossary_entry *entry = typescript->glossary; entry; entry = entry->next) {
        if (entry->in_state) {
            write_reader(typescript, entry);
        }
        if (entry->in_action) {
            write_writer(typescript, entry);
        }
    }
}
