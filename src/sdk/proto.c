// The .proto file: a game's messages and its service, for any language that protoc knows.
#include "sdk/proto.h"

#include "base/hash.h"
#include "sdk/language.h"

// The service's own names, and those that would break the code that protoc writes for Python.
static const char *const RESERVED[] = {"Game", "JoinRequest", "Turn",       "None",
                                       "True", "False",       "DESCRIPTOR", NULL};

const char *proto_file_name(const char *game, struct arena *arena) {
    return arena_format(arena, "%s.proto", game);
}

const char *proto_package_name(const char *game, struct arena *arena) {
    char *name = arena_format(arena, "fray.%s", game);
    for (char *dash = strchr(name, '-'); dash; dash = strchr(dash, '-')) {
        *dash = '_';
    }
    return name;
}

const char *proto_service_name(const char *game, struct arena *arena) {
    return arena_format(arena, "%s.Game", proto_package_name(game, arena));
}

const struct glossary_entry *proto_glossary(const struct schema *schema, struct arena *arena) {
    return glossary_build(schema, RESERVED, arena);
}

const char **proto_enum_values(struct naming_scope *scope, const struct glossary_entry *entry,
                               struct arena *arena) {
    const char *prefix = arena_format(arena, "%s_", naming_upper(entry->name, arena));
    return naming_enum_values(scope, entry->type, prefix, arena);
}

uint32_t proto_field_count(const struct type *message) {
    return message->kind == FRAY_LIST ? 1 : message->member_count;
}

struct proto_field proto_field(const struct type *message, uint32_t number, struct arena *arena) {
    if (message->kind == FRAY_LIST) {
        return (struct proto_field){"items", message->element, .repeated = true};
    }
    const struct member *member = &message->members[number - 1];
    bool repeated = glossary_is_repeated(member);
    return (struct proto_field){
        .name = naming_snake(member->name, arena),
        .type = repeated ? member->type->element : member->type,
        .repeated = repeated,
        .optional = member->optional || member->fallback.kind != FRAY_ABSENT,
    };
}

struct proto {
    struct buffer *out;
    struct arena *arena;
    const struct glossary_entry *glossary;
    struct naming_scope values;
};

static const char *type_name(const struct proto *proto, const struct type *type) {
    static const char *const SCALARS[FRAY_RECORD + 1] = {[FRAY_BOOL] = "bool",
                                                         [FRAY_INT] = "int32",
                                                         [FRAY_FLOAT] = "double",
                                                         [FRAY_STRING] = "string"};
    return SCALARS[type->kind] ? SCALARS[type->kind] : glossary_find(proto->glossary, type)->name;
}

static void write_enum(struct proto *proto, const struct glossary_entry *entry) {
    const struct type *type = entry->type;
    const char **names = proto_enum_values(&proto->values, entry, proto->arena);
    buffer_format(proto->out, "\nenum %s {\n", entry->name);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const char *comment = type->members[i].comment;
        buffer_format(proto->out, "  %s = %u; // \"%s\"%s%s\n", names[i], i, type->members[i].name,
                      comment[0] ? " -- " : "", comment);
    }
    buffer_text(proto->out, "}\n");
}

static void write_field(const struct proto *proto, const struct type *message, uint32_t number) {
    struct proto_field field = proto_field(message, number, proto->arena);
    buffer_format(proto->out, "  %s%s%s %s = %u;", field.repeated ? "repeated " : "",
                  field.optional ? "optional " : "", type_name(proto, field.type), field.name,
                  number);
    if (message->kind == FRAY_RECORD && sdk_needs_comment(&message->members[number - 1])) {
        buffer_format(proto->out, " // %s",
                      sdk_describe(&message->members[number - 1], proto->arena));
    }
    buffer_byte(proto->out, '\n');
}

static void write_message(const struct proto *proto, const struct glossary_entry *entry) {
    buffer_format(proto->out, "\nmessage %s {\n", entry->name);
    for (uint32_t number = 1; number <= proto_field_count(entry->type); number++) {
        write_field(proto, entry->type, number);
    }
    buffer_text(proto->out, "}\n");
}

static bool generate(struct sdk_output *output, struct error *error) {
    const struct sdk_game *game = output->game;
    struct arena *arena = &output->arena;
    struct proto proto = {.out = sdk_add_file(output, proto_file_name(game->name, arena)),
                          .arena = arena,
                          .glossary = proto_glossary(game->schema, arena)};
    const struct sdk_blank blanks[] = {
        {"GAME_NAME", game->name},
        {"PACKAGE_NAME", proto_package_name(game->name, arena)},
        {"FINGERPRINT", arena_format(arena, HASH_FORMAT, game->schema->fingerprint)},
        {0},
    };
    if (!sdk_append_template(proto.out, "proto/service.proto", blanks, error)) {
        return false;
    }
    for (const struct glossary_entry *entry = proto.glossary; entry; entry = entry->next) {
        if (entry->type->kind == FRAY_ENUM) {
            write_enum(&proto, entry);
        } else {
            write_message(&proto, entry);
        }
    }
    return true;
}

const struct sdk_language SDK_PROTO = {.name = "proto", .generate = generate};
