// Enums and records as Python classes.
#include "base/names.h"
#include "sdk/python.h"

// As a docstring, an author's comment shows in editors, and cannot pass for a linter's directive.
static void write_docstring(const struct python *python, const struct member *member) {
    if (sdk_needs_comment(member)) {
        const char *text = sdk_describe(member, python->arena);
        buffer_format(python->out, "    \"\"\"%s\"\"\"\n",
                      python_escape(python, text, strlen(text)));
    }
}

static void write_enum(const struct python *python, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    buffer_format(python->out, "\n\nclass %s(_enums.Enum):\n", entry->name);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const char *text = type->members[i].name;
        buffer_format(python->out, "    %s = \"%s\"\n", entry->values[i],
                      python_escape(python, text, strlen(text)));
        write_docstring(python, &type->members[i]);
    }
}

// A record's class, while it is being written.
struct record {
    const struct python *python;
    const struct type *type;
    const char **attributes;
    struct names taken; // By those.
};

// Within a class, a field named `int` hides the type.
static const char *builtin(const struct record *record, const char *name) {
    return names_find(&record->taken, name)
               ? arena_format(record->python->arena, "_builtins.%s", name)
               : name;
}

// With `loose`, an enum's value may be a plain string.
static const char *annotation(const struct record *record, const struct type *type, bool loose) {
    struct arena *arena = record->python->arena;
    switch (type->kind) {
    case FRAY_LIST:
        return arena_format(arena, "%s[%s]", loose ? "_Sequence" : builtin(record, "list"),
                            annotation(record, type->element, loose));
    case FRAY_ENUM:
    case FRAY_RECORD: {
        const char *name = python_class(record->python, type);
        return loose ? arena_format(arena, "%s | %s", name, builtin(record, "str")) : name;
    }
    default:
        return builtin(record, type->kind == FRAY_STRING ? "str" : type->name);
    }
}

static void write_attributes(const struct record *record) {
    struct buffer *out = record->python->out;
    uint32_t count = record->type->member_count;
    buffer_text(out, "    __slots__ = (");
    for (uint32_t i = 0; i < count; i++) {
        buffer_format(out, "%s\"%s\"", i > 0 ? ", " : "", record->attributes[i]);
    }
    buffer_format(out, "%s)\n%s", count == 1 ? "," : "", count > 0 ? "\n" : "");
    for (uint32_t i = 0; i < count; i++) {
        const struct member *field = &record->type->members[i];
        buffer_format(out, "    %s: %s%s\n", record->attributes[i],
                      annotation(record, field->type, false), field->optional ? " | None" : "");
        write_docstring(record->python, field);
    }
}

static bool holds_enums(const struct member *field) {
    return glossary_innermost(field->type)->kind == FRAY_ENUM;
}

// A default list or record must be made anew for each call, so its parameter defaults to None.
static bool has_mutable_default(const struct member *field) {
    return !field->optional && (field->type->kind == FRAY_LIST || field->type->kind == FRAY_RECORD);
}

static void write_parameter(const struct record *record, const struct member *field,
                            const char *name) {
    bool nullable = field->optional || has_mutable_default(field);
    buffer_format(record->python->out, "        %s: %s%s = %s,\n", name,
                  annotation(record, field->type, holds_enums(field)), nullable ? " | None" : "",
                  nullable ? "None" : python_default(record->python, field));
}

static void write_assignment(const struct python *python, const struct member *field,
                             const char *self, const char *name) {
    buffer_format(python->out, "        %s.%s = ", self, name);
    if (has_mutable_default(field)) {
        buffer_format(python->out, "%s if %s is None else ", python_default(python, field), name);
    }
    if (holds_enums(field)) {
        buffer_format(python->out, "_enums.adopt(%s, %s)\n",
                      python_class(python, glossary_innermost(field->type)), name);
    } else {
        buffer_format(python->out, "%s\n", name);
    }
}

static void write_constructor(const struct record *record) {
    const struct type *type = record->type;
    const char *self = names_find(&record->taken, "self") ? "_self" : "self";
    buffer_format(record->python->out, "\n    def __init__(\n        %s,\n", self);
    for (uint32_t i = 0; i < type->member_count; i++) {
        write_parameter(record, &type->members[i], record->attributes[i]);
    }
    buffer_text(record->python->out, "    ) -> None:\n");
    for (uint32_t i = 0; i < type->member_count; i++) {
        write_assignment(record->python, &type->members[i], self, record->attributes[i]);
    }
}

static void write_record(const struct python *python, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    struct record record = {
        python, type, .attributes = ARENA_ARRAY(python->arena, const char *, type->member_count)};
    for (uint32_t i = 0; i < type->member_count; i++) {
        record.attributes[i] = python_attribute(python, &type->members[i]);
        names_add(&record.taken, record.attributes[i], &type->members[i], python->arena);
    }
    buffer_format(python->out, "\n\nclass %s(_records.Record):\n", entry->name);
    write_attributes(&record);
    if (type->member_count > 0) {
        write_constructor(&record);
    }
}

void python_write_class(const struct python *python, const struct glossary_entry *entry) {
    (entry->type->kind == FRAY_ENUM ? write_enum : write_record)(python, entry);
}
