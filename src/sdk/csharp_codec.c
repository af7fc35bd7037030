// Codec.cs: C# methods that read a state's types from protobuf, and write an action's.
#include "base/hash.h"
#include "sdk/csharp.h"
#include "sdk/naming.h"
#include "sdk/wire.h"

// The runtime's own names come first in its namespace.
static const char *qualified(const struct csharp *csharp, const struct type *type) {
    return csharp_type(csharp, type, "Fray.");
}

// The expression that reads what follows a tag.
static const char *read_call(const struct csharp *csharp, const struct type *type) {
    const struct glossary_entry *entry = glossary_find(csharp->glossary, type);
    if (type->kind == FRAY_ENUM) {
        return arena_format(csharp->arena, "(%s)reader.Int()", qualified(csharp, type));
    }
    return entry ? arena_format(csharp->arena, "Read%s(reader)", entry->name)
                 : arena_format(csharp->arena, "reader.%s()",
                                naming_pascal(type->name, csharp->arena));
}

static void write_list_reading(const struct csharp *csharp, const struct type *list,
                               uint32_t number, const char *target) {
    uint32_t tag = wire_tag(number, list).value;
    if (wire_is_packed(list)) {
        buffer_format(csharp->out,
                      "        for (int end = reader.Packed(0x%02X); reader.IsBefore(end);)", tag);
    } else {
        buffer_format(csharp->out, "        while (reader.Takes(0x%02X))", tag);
    }
    buffer_format(csharp->out, " %s.Add(%s);\n", target, read_call(csharp, list->element));
}

static void write_reader(const struct csharp *csharp, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    buffer_format(csharp->out,
                  "\n    public static %s Read%s(Reader reader)\n"
                  "    {\n"
                  "        int outer = reader.Enter();\n"
                  "        var value = new %s();\n",
                  qualified(csharp, type), entry->name, qualified(csharp, type));
    if (type->kind == FRAY_LIST) {
        write_list_reading(csharp, type, 1, "value");
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        const char *target =
            arena_format(csharp->arena, "value.%s", csharp_property(csharp, type, field));
        if (glossary_is_repeated(field)) {
            write_list_reading(csharp, field->type, i + 1, target);
        } else {
            buffer_format(csharp->out, "        if (reader.Takes(0x%02X)) %s = %s;\n",
                          wire_tag(i + 1, field->type).value, target,
                          read_call(csharp, field->type));
        }
    }
    buffer_text(csharp->out, "        reader.Leave(outer);\n        return value;\n    }\n");
}

static const char *cast(const struct type *type) {
    return type->kind == FRAY_ENUM ? "(int)" : "";
}

static void write_list_writing(const struct csharp *csharp, const struct type *list,
                               uint32_t number, const char *name, const char *source) {
    buffer_format(csharp->out,
                  "        writer.Repeat(\"%s\", %s);\n"
                  "        foreach (var item in %s) writer.Item(0x%02X).Write(%sitem);\n",
                  name, source, source, wire_tag(number, list->element).value, cast(list->element));
}

static void write_field_writing(const struct csharp *csharp, const struct member *field,
                                uint32_t number, const char *name) {
    const char *source = arena_format(csharp->arena, "value.%s", name);
    if (glossary_is_repeated(field)) {
        write_list_writing(csharp, field->type, number, name, source);
        return;
    }
    buffer_text(csharp->out, "        ");
    if (field->optional) {
        buffer_format(csharp->out, "if (%s is { } field%u) ", source, number);
        source = arena_format(csharp->arena, "field%u", number);
    }
    buffer_format(csharp->out, "writer.Field(0x%02X, \"%s\").Write(%s%s);\n",
                  wire_tag(number, field->type).value, name, cast(field->type), source);
}

static void write_writer(const struct csharp *csharp, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    buffer_format(csharp->out,
                  "\n    public static void Write(this Writer writer, %s? value)\n"
                  "    {\n"
                  "        writer.Begin(value, \"%s\");\n",
                  qualified(csharp, type), type->kind == FRAY_LIST ? "a list" : entry->name);
    if (type->kind == FRAY_LIST) {
        write_list_writing(csharp, type, 1, "", "value");
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        write_field_writing(csharp, field, i + 1, csharp_property(csharp, type, field));
    }
    buffer_text(csharp->out, "        writer.End();\n    }\n");
}

void csharp_write_codec(const struct csharp *csharp, const struct sdk_game *game) {
    buffer_format(csharp->out,
                  "using System.Collections.Generic;\n"
                  "\n"
                  "namespace Fray.Internal;\n"
                  "\n"
                  "internal static class Codec\n"
                  "{\n"
                  "    public const string GameName = \"%s\";\n"
                  "    public const string SchemaFingerprint = \"" HASH_FORMAT "\";\n",
                  game->name, game->schema->fingerprint);
    for (const struct glossary_entry *entry = csharp->glossary; entry; entry = entry->next) {
        if (entry->type->kind != FRAY_ENUM && entry->in_state) {
            write_reader(csharp, entry);
        }
        if (entry->type->kind != FRAY_ENUM && entry->in_action) {
            write_writer(csharp, entry);
        }
    }
    buffer_text(csharp->out, "}\n");
}
