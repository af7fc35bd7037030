// Messages.cs: a game's enums and records as C#'s.
//
// A property may be named like any type, so an expression in a record names types from `global::`.
#include "sdk/csharp.h"

#define VALUES "global::Fray.Internal.Values"

static void write_summary(const struct csharp *csharp, const char *indent, const char *text) {
    buffer_format(csharp->out, "%s/// <summary>%s</summary>\n", indent,
                  csharp_documentation(csharp, text));
}

static void write_enum(const struct csharp *csharp, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    buffer_format(csharp->out, "public enum %s\n{", entry->name);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *value = &type->members[i];
        buffer_byte(csharp->out, '\n');
        write_summary(csharp, "    ",
                      arena_format(csharp->arena, "\"%s\"%s%s", value->name,
                                   value->comment[0] ? " -- " : "", value->comment));
        buffer_format(csharp->out, "    %s,\n", csharp_enum_value(csharp, type, i));
    }
    buffer_text(csharp->out, "}\n");
}

static void write_declared_name(const struct csharp *csharp, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    write_summary(csharp, "    ", "The value as the game declares it, and as traces show it.");
    buffer_format(csharp->out,
                  "    public static string DeclaredName(this %s value) => value switch\n    {\n",
                  entry->name);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const char *text = type->members[i].name;
        buffer_format(csharp->out, "        %s.%s => %s,\n", entry->name,
                      csharp_enum_value(csharp, type, i),
                      csharp_string(csharp, text, strlen(text)));
    }
    buffer_text(csharp->out, "        _ => $\"{(int)value}\",\n    };\n");
}

static void write_declared_names(const struct csharp *csharp) {
    const char *start = "\n/// <summary>The game's own strings for the values of its enums."
                        "</summary>\npublic static class DeclaredNames\n{\n";
    bool started = false;
    for (const struct glossary_entry *entry = csharp->glossary; entry; entry = entry->next) {
        if (entry->type->kind == FRAY_ENUM) {
            buffer_text(csharp->out, started ? "\n" : start);
            write_declared_name(csharp, entry);
            started = true;
        }
    }
    buffer_text(csharp->out, started ? "}\n" : "");
}

// An expression for what a field holds when it is left out, or NULL if C#'s default will do.
static const char *initial_value(const struct csharp *csharp, const struct member *field) {
    const fray_value *value = &field->fallback;
    fray_kind kind = field->type->kind;
    if (field->optional) {
        return NULL;
    }
    if (kind == FRAY_LIST || kind == FRAY_RECORD) {
        return kind == FRAY_LIST ? "[]" : "new()";
    }
    if (kind == FRAY_STRING) {
        return csharp_string(csharp, value->text, value->count);
    }
    switch (value->kind) {
    case FRAY_BOOL:
        return value->boolean ? "true" : "false";
    case FRAY_INT:
        return arena_format(csharp->arena, "%d", value->integer);
    case FRAY_FLOAT:
        return sdk_float(value->number, csharp->arena);
    case FRAY_ENUM:
        return arena_format(csharp->arena, "%s.%s",
                            csharp_type(csharp, field->type, "global::Fray."),
                            csharp_enum_value(csharp, field->type, (uint32_t)value->integer));
    default:
        return NULL;
    }
}

// A record, while it is being written.
struct record {
    const struct csharp *csharp;
    const struct type *type;
    const char *name;
    const char **properties, **types;
};

// Writes a pattern for each field, with its name in place of `#` and its type in place of `@`.
static void write_each(const struct record *record, const char *pattern, const char *separator) {
    struct buffer *out = record->csharp->out;
    for (uint32_t i = 0; i < record->type->member_count; i++) {
        buffer_text(out, i > 0 ? separator : "");
        for (const char *letter = pattern; *letter; letter++) {
            if (*letter == '#' || *letter == '@') {
                buffer_text(out, *letter == '#' ? record->properties[i] : record->types[i]);
            } else {
                buffer_append(out, letter, 1);
            }
        }
    }
}

static void write_properties(const struct record *record) {
    const struct csharp *csharp = record->csharp;
    for (uint32_t i = 0; i < record->type->member_count; i++) {
        const struct member *field = &record->type->members[i];
        const char *value = initial_value(csharp, field);
        write_summary(csharp, "    ", sdk_describe(field, csharp->arena));
        buffer_format(csharp->out, "    public %s %s { get; set; }%s\n\n", record->types[i],
                      record->properties[i],
                      value ? arena_format(csharp->arena, " = %s;", value) : "");
    }
}

// The constructor that takes one record of its own type is C#'s, for copying.
static bool takes_values(const struct type *type) {
    return type->member_count > 1 ||
           (type->member_count == 1 && strcmp(type->members[0].type->name, type->name) != 0);
}

static void write_constructors(const struct record *record) {
    struct buffer *out = record->csharp->out;
    write_summary(record->csharp, "    ", "Gives each field its default, else zero or empty.");
    buffer_format(out, "    public %s() { }\n\n", record->name);
    if (takes_values(record->type)) {
        write_summary(record->csharp, "    ", "Takes every field, in declared order.");
        buffer_format(out, "    public %s(", record->name);
        write_each(record, "@ #", ", ");
        buffer_text(out, ")\n    {\n");
        write_each(record, "        this.# = #;\n", "");
        buffer_text(out, "    }\n\n");
    }
    if (record->type->member_count > 1) {
        write_summary(record->csharp, "    ", "Gives every field, in declared order.");
        buffer_text(out, "    public void Deconstruct(");
        write_each(record, "out @ #", ", ");
        buffer_text(out, ")\n    {\n");
        write_each(record, "        # = this.#;\n", "");
        buffer_text(out, "    }\n\n");
    }
}

static bool has_lists(const struct type *type) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        if (type->members[i].type->kind == FRAY_LIST) {
            return true;
        }
    }
    return false;
}

// C#'s own equality would compare lists by their identity.
static void write_equality(const struct record *record) {
    struct buffer *out = record->csharp->out;
    buffer_format(out,
                  "    /// <inheritdoc/>\n"
                  "    public bool Equals(%s? other) => other is not null",
                  record->name);
    write_each(record, "\n        && " VALUES ".Equal(#, other.#)", "");
    buffer_text(out, ";\n\n"
                     "    /// <inheritdoc/>\n"
                     "    public override int GetHashCode()\n"
                     "    {\n"
                     "        var hash = new global::System.HashCode();\n");
    write_each(record, "        hash.Add(" VALUES ".Hash(#));\n", "");
    buffer_text(out, "        return hash.ToHashCode();\n    }\n\n");
}

static void write_record(const struct csharp *csharp, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    struct record record = {csharp, type, entry->name,
                            ARENA_ARRAY(csharp->arena, const char *, type->member_count),
                            ARENA_ARRAY(csharp->arena, const char *, type->member_count)};
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        record.properties[i] = csharp_property(csharp, type, field);
        record.types[i] = arena_format(csharp->arena, "%s%s", csharp_type(csharp, field->type, ""),
                                       field->optional ? "?" : "");
    }
    buffer_format(csharp->out, "public sealed partial record %s\n{\n", entry->name);
    write_properties(&record);
    write_constructors(&record);
    if (has_lists(type)) {
        write_equality(&record);
    }
    buffer_format(csharp->out,
                  "    /// <inheritdoc/>\n"
                  "    public override string ToString() => " VALUES ".Print(\n        \"%s\"",
                  entry->name);
    write_each(&record, ",\n        \"#\", #", "");
    buffer_text(csharp->out, ");\n}\n");
}

static const char *describe_type(const struct csharp *csharp, const struct glossary_entry *entry) {
    if (entry == csharp->glossary || entry == csharp->glossary->next) {
        return entry == csharp->glossary ? "What a seat sees." : "What a seat does in a turn.";
    }
    return arena_format(csharp->arena, "The game's %s.", entry->type->name);
}

void csharp_write_types(const struct csharp *csharp) {
    buffer_text(csharp->out, "using System.Collections.Generic;\n\nnamespace Fray;\n");
    for (const struct glossary_entry *entry = csharp->glossary; entry; entry = entry->next) {
        if (entry->type->kind != FRAY_LIST) {
            buffer_byte(csharp->out, '\n');
            write_summary(csharp, "", describe_type(csharp, entry));
            (entry->type->kind == FRAY_ENUM ? write_enum : write_record)(csharp, entry);
        }
    }
    write_declared_names(csharp);
}
