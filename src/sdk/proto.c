// The .proto file: a game's messages and its service, for any language that protoc knows.
#include "base/hash.h"
#include "sdk/catalog.h"
#include "sdk/language.h"
#include "sdk/naming.h"

// The service's own names, and those that would break the code that protoc writes for Python.
static const char *const RESERVED[] = {"Game", "JoinRequest", "Turn",       "None",
                                       "True", "False",       "DESCRIPTOR", NULL};

struct proto {
    struct buffer *out;
    struct arena *arena;
    const struct catalog_entry *catalog;
    struct naming_scope values; // The values of all enums share the package's scope.
};

static const char *type_name(const struct proto *proto, const struct type *type) {
    static const char *const SCALARS[FRAY_RECORD + 1] = {[FRAY_BOOL] = "bool",
                                                         [FRAY_INT] = "int32",
                                                         [FRAY_FLOAT] = "double",
                                                         [FRAY_STRING] = "string"};
    return SCALARS[type->kind] ? SCALARS[type->kind] : catalog_find(proto->catalog, type)->name;
}

static void write_enum(struct proto *proto, const struct catalog_entry *entry) {
    const struct type *type = entry->type;
    const char *prefix = arena_format(proto->arena, "%s_", naming_upper(entry->name, proto->arena));
    const char **names = naming_enum_values(&proto->values, type, prefix, proto->arena);
    buffer_format(proto->out, "\nenum %s {\n", entry->name);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const char *comment = type->members[i].comment;
        buffer_format(proto->out, "  %s = %u; // \"%s\"%s%s\n", names[i], i, type->members[i].name,
                      comment[0] ? " -- " : "", comment);
    }
    buffer_text(proto->out, "}\n");
}

static void write_field(const struct proto *proto, const struct member *field, uint32_t number) {
    bool repeated = catalog_is_repeated(field);
    bool optional = field->optional || field->fallback.kind != FRAY_ABSENT;
    buffer_format(proto->out, "  %s%s%s %s = %u;", repeated ? "repeated " : "",
                  optional ? "optional " : "",
                  type_name(proto, repeated ? field->type->element : field->type),
                  naming_snake(field->name, proto->arena), number);
    if (sdk_needs_comment(field)) {
        buffer_format(proto->out, " // %s", sdk_describe(field, proto->arena));
    }
    buffer_byte(proto->out, '\n');
}

static void write_message(const struct proto *proto, const struct catalog_entry *entry) {
    const struct type *type = entry->type;
    buffer_format(proto->out, "\nmessage %s {\n", entry->name);
    if (type->kind == FRAY_LIST) {
        buffer_format(proto->out, "  repeated %s items = 1;\n", type_name(proto, type->element));
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        write_field(proto, &type->members[i], i + 1);
    }
    buffer_text(proto->out, "}\n");
}

static const char *package_name(const char *game, struct arena *arena) {
    char *name = arena_string(arena, game);
    for (char *dash = strchr(name, '-'); dash; dash = strchr(dash, '-')) {
        *dash = '_';
    }
    return name;
}

static bool generate(struct sdk_output *output, struct error *error) {
    const struct sdk_game *game = output->game;
    struct arena *arena = &output->arena;
    struct proto proto = {.out = sdk_add_file(output, arena_format(arena, "%s.proto", game->name)),
                          .arena = arena,
                          .catalog = catalog_build(game->schema, RESERVED, arena)};
    const struct sdk_blank blanks[] = {
        {"GAME_NAME", game->name},
        {"PACKAGE_NAME", package_name(game->name, arena)},
        {"FINGERPRINT", arena_format(arena, HASH_FORMAT, game->schema->fingerprint)},
        {0},
    };
    if (!sdk_append_template(proto.out, "proto/service.proto", blanks, error)) {
        return false;
    }
    for (const struct catalog_entry *entry = proto.catalog; entry; entry = entry->next) {
        if (entry->type->kind == FRAY_ENUM) {
            write_enum(&proto, entry);
        } else {
            write_message(&proto, entry);
        }
    }
    naming_scope_free(&proto.values);
    return true;
}

const struct sdk_language SDK_PROTO = {.name = "proto", .generate = generate};
