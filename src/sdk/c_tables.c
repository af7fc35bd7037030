// fray_messages.c: the tables that the runtime's codec works from, and each type's function.
#include "sdk/c.h"
#include "sdk/naming.h"

// An expression for the address of a type's table.
static const char *table_of(const struct c_sdk *sdk, const struct type *type) {
    const struct glossary_entry *found = glossary_find(sdk->glossary, type);
    int place = 0;
    for (const struct glossary_entry *entry = sdk->glossary; entry; entry = entry->next, place++) {
        if (entry == found) {
            return arena_format(sdk->arena, "&FRAY_TYPES[%d]", place);
        }
    }
    return arena_format(sdk->arena, "&FRAY_%s_TYPE", naming_upper(type->name, sdk->arena));
}

static void write_members(const struct c_sdk *sdk, struct buffer *out, const struct type *type) {
    buffer_format(out, "        .count = %u,\n        %s{\n", type->member_count,
                  type->kind == FRAY_ENUM ? ".values = (const char *const[])"
                                          : ".fields = (const struct fray_field[])");
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *member = &type->members[i];
        const char *name = c_string(sdk, member->name, strlen(member->name));
        if (type->kind == FRAY_ENUM) {
            buffer_format(out, "            %s,\n", name);
        } else {
            buffer_format(out, "            {%s, %s, offsetof(%s, %s), %s},\n", name,
                          table_of(sdk, member->type), c_type(sdk, type), c_member(sdk, member),
                          member->optional ? "true" : "false");
        }
    }
    buffer_text(out, "        },\n");
}

static void write_table(const struct c_sdk *sdk, struct buffer *out, const struct type *type) {
    static const char *const KINDS[] = {
        [FRAY_ENUM] = "ENUM", [FRAY_LIST] = "LIST", [FRAY_RECORD] = "RECORD"};
    buffer_format(out, "    {\n        .kind = FRAY_KIND_%s,\n        .size = sizeof(%s),\n",
                  KINDS[type->kind], c_type(sdk, type));
    if (type->kind == FRAY_LIST) {
        buffer_format(out, "        .element = %s,\n", table_of(sdk, type->element));
    } else if (type->member_count > 0) {
        write_members(sdk, out, type);
    }
    buffer_text(out, "    },\n");
}

// An expression for a value that was left out, or NULL where zeros will do.
static const char *default_of(const struct c_sdk *sdk, const struct type *type,
                              const fray_value *declared) {
    if (type->kind == FRAY_RECORD) {
        return arena_format(sdk->arena, "%s()", c_function(sdk, type));
    }
    switch (declared->kind) {
    case FRAY_BOOL:
        return declared->boolean ? "true" : "false";
    case FRAY_INT:
        return c_int(sdk, declared->integer);
    case FRAY_FLOAT:
        return sdk_float(declared->number, sdk->arena);
    case FRAY_STRING:
        return c_string(sdk, declared->text, declared->count);
    case FRAY_ENUM:
        return c_constant(sdk, type, (uint32_t)declared->integer);
    default:
        return type->kind == FRAY_STRING ? "\"\"" : NULL;
    }
}

static void write_default(const struct c_sdk *sdk, struct buffer *out, const struct type *type) {
    buffer_format(out, "    %s record = {0};\n", c_type(sdk, type));
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        const char *value = field->optional ? NULL : default_of(sdk, field->type, &field->fallback);
        if (value) {
            buffer_format(out, "    record.%s = %s;\n", c_member(sdk, field), value);
        }
    }
    buffer_text(out, "    return record;\n");
}

static void write_new(const struct c_sdk *sdk, struct buffer *out, const struct type *type) {
    buffer_format(out, "    %s list = {fray_allocate(count, sizeof *list.items), count};\n",
                  c_type(sdk, type));
    const char *value = default_of(sdk, type->element, &(fray_value){0});
    if (value) {
        buffer_format(out,
                      "    for (size_t i = 0; i < count; i++) {\n"
                      "        list.items[i] = %s;\n"
                      "    }\n",
                      value);
    }
    buffer_text(out, "    return list;\n");
}

static void write_function(const struct c_sdk *sdk, struct buffer *out, const struct type *type) {
    buffer_format(out, "\n%s {\n", c_signature(sdk, type));
    if (type->kind == FRAY_ENUM) {
        buffer_format(out, "    return fray_value_name(%s, (int32_t)value);\n",
                      table_of(sdk, type));
    } else {
        (type->kind == FRAY_LIST ? write_new : write_default)(sdk, out, type);
    }
    buffer_text(out, "}\n");
}

void c_write_tables(const struct c_sdk *sdk, struct buffer *out) {
    buffer_text(out, "// The tables that describe the game's messages, and their functions.\n"
                     "#include \"fray_private.h\"\n"
                     "\n"
                     "#pragma GCC diagnostic ignored \"-Woverlength-strings\" // In a default.\n"
                     "\n"
                     "const struct fray_type FRAY_TYPES[] = {\n");
    for (const struct glossary_entry *entry = sdk->glossary; entry; entry = entry->next) {
        write_table(sdk, out, entry->type);
    }
    buffer_text(out, "};\n");
    for (const struct glossary_entry *entry = sdk->glossary; entry; entry = entry->next) {
        write_function(sdk, out, entry->type);
    }
}
