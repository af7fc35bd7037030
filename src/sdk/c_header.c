// fray_messages.h: enums, records and lists as C types.
#include "base/hash.h"
#include "sdk/c.h"

struct header {
    const struct c_sdk *sdk;
    struct buffer *out;
    struct buffer written; // The records that have their struct by now.
};

static void write_comment(const struct header *header, const char *text) {
    buffer_format(header->out, "    /// %s\n", c_comment(header->sdk, text));
}

static void write_member(const struct header *header, const struct type *type, bool pointer,
                         const char *name) {
    buffer_format(header->out, "    %s%s%s%s;\n", c_type(header->sdk, type),
                  type->kind == FRAY_STRING ? "" : " ", pointer ? "*" : "", name);
}

static void write_function(const struct header *header, const struct type *type, const char *job) {
    buffer_format(header->out, "\n/// %s\n%s;\n", job, c_signature(header->sdk, type));
}

static void write_enum(struct header *header, const struct type *type) {
    const struct c_sdk *sdk = header->sdk;
    buffer_format(header->out, "\ntypedef enum %s {\n", c_type(sdk, type));
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *value = &type->members[i];
        write_comment(header, arena_format(sdk->arena, "\"%s\"%s%s", value->name,
                                           value->comment[0] ? " -- " : "", value->comment));
        buffer_format(header->out, "    %s,\n", c_constant(sdk, type, i));
    }
    buffer_format(header->out, "} %s;\n\n#define %s %u\n", c_type(sdk, type),
                  c_constant(sdk, type, type->member_count), type->member_count);
    write_function(header, type, "The value's declared string, or \"?\" if it is none of them.");
}

static void declare_record(struct header *header, const struct type *type) {
    const char *name = c_type(header->sdk, type);
    buffer_format(header->out, "typedef struct %s %s;\n", name, name);
}

static void write_list(struct header *header, const struct type *type) {
    const char *name = c_type(header->sdk, type);
    buffer_format(header->out, "\ntypedef struct %s {\n", name);
    write_member(header, type->element, true, "items");
    buffer_format(header->out, "    size_t count;\n} %s;\n", name);
    write_function(header, type, "A list that lasts for this turn, each item with its defaults.");
}

// Notes that a record is being written, and says whether that is news.
static bool begin_record(struct header *header, const struct type *type) {
    for (size_t i = 0; i < BUFFER_COUNT(&header->written, const void *); i++) {
        if (BUFFER_ITEMS(&header->written, const void *)[i] == type) {
            return false;
        }
    }
    buffer_append(&header->written, (const void *)&type, sizeof(const void *));
    return true;
}

// A struct comes after those that it holds by value. A schema has no cycle among these.
static void write_record(struct header *header, const struct type *type) {
    const struct c_sdk *sdk = header->sdk;
    if (!begin_record(header, type)) {
        return;
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        if (type->members[i].type->kind == FRAY_RECORD && !type->members[i].optional) {
            write_record(header, type->members[i].type);
        }
    }
    buffer_format(header->out, "\nstruct %s {\n", c_type(sdk, type));
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        if (sdk_needs_comment(field) || field->optional) {
            write_comment(header, sdk_describe(field, sdk->arena));
        }
        write_member(header, field->type, c_is_pointer(field), c_member(sdk, field));
    }
    buffer_text(header->out, type->member_count > 0
                                 ? "};\n"
                                 : "    char unused; // C has no empty struct.\n};\n");
    write_function(header, type, "A record whose fields have their declared defaults.");
}

static void write_each(struct header *header, fray_kind kind,
                       void (*write)(struct header *, const struct type *)) {
    for (const struct glossary_entry *entry = header->sdk->glossary; entry; entry = entry->next) {
        if (entry->type->kind == kind) {
            write(header, entry->type);
        }
    }
}

void c_write_header(const struct c_sdk *sdk, struct buffer *out) {
    buffer_format(
        out,
        "// The game's messages. A field whose type has a `?` is NULL when it is absent.\n"
        "#ifndef FRAY_MESSAGES_H\n"
        "#define FRAY_MESSAGES_H\n"
        "\n"
        "#include <stdbool.h>\n"
        "#include <stddef.h>\n"
        "#include <stdint.h>\n"
        "\n"
        "#define FRAY_GAME_NAME \"%s\"\n"
        "#define FRAY_SCHEMA_FINGERPRINT \"" HASH_FORMAT "\"\n"
        "\n"
        "#ifdef __cplusplus\n"
        "extern \"C\" {\n"
        "#endif\n"
        "\n",
        sdk->game->name, sdk->game->schema->fingerprint);
    struct header header = {.sdk = sdk, .out = out};
    write_each(&header, FRAY_RECORD, declare_record);
    write_each(&header, FRAY_ENUM, write_enum);
    write_each(&header, FRAY_LIST, write_list);
    write_each(&header, FRAY_RECORD, write_record);
    buffer_free(&header.written);
    buffer_text(out, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}
