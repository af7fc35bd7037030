#include "sdk/descriptor.h"

#include <ctype.h>

#include "base/memory.h"
#include "schema/protobuf.h"
#include "sdk/proto.h"

// The numbers of google/protobuf/descriptor.proto.
// clang-format off
enum { ANY_NAME = 1 };
enum { FILE_PACKAGE = 2, FILE_MESSAGE = 4, FILE_ENUM = 5, FILE_SERVICE = 6, FILE_SYNTAX = 12 };
enum { MESSAGE_FIELD = 2, MESSAGE_NESTED = 3, MESSAGE_ONEOF = 8 };
enum { FIELD_NUMBER = 3, FIELD_LABEL = 4, FIELD_TYPE = 5, FIELD_TYPE_NAME = 6, FIELD_ONEOF = 9,
       FIELD_JSON_NAME = 10, FIELD_OPTIONAL = 17 };
enum { ENUM_VALUE = 2, VALUE_NUMBER = 2 };
enum { SERVICE_METHOD = 2 };
enum { METHOD_INPUT = 2, METHOD_OUTPUT = 3, METHOD_CLIENT_STREAMS = 5, METHOD_SERVER_STREAMS = 6 };
enum { LABEL_SINGLE = 1, LABEL_REPEATED = 3 };
enum { TYPE_DOUBLE = 1, TYPE_INT32 = 5, TYPE_BOOL = 8, TYPE_STRING = 9, TYPE_MESSAGE = 11,
       TYPE_UINT32 = 13, TYPE_ENUM = 14 };
// clang-format on

struct field_plan {
    const char *name;
    uint32_t type;
    const char *type_name; // Of a message or an enum, within the package.
    bool repeated, optional;
};

struct message_plan {
    const char *name;
    const struct field_plan *fields; // In the order of their numbers, ended by one without a name.
    const struct message_plan *nested;
};

// These say what sdk/proto/service.proto does, and a test holds them to it.
static const struct message_plan JOIN_REQUEST = {
    .name = "JoinRequest",
    .fields = (const struct field_plan[]){{"schema", .type = TYPE_STRING}, {0}},
};

static const struct message_plan RESULT = {
    .name = "Result",
    .fields =
        (const struct field_plan[]){
            {"end", .type = TYPE_STRING},
            {"reason", .type = TYPE_STRING},
            {"scores", .type = TYPE_DOUBLE, .repeated = true},
            {"ranks", .type = TYPE_UINT32, .repeated = true},
            {0},
        },
};

static const struct message_plan TURN = {
    .name = "Turn",
    .fields =
        (const struct field_plan[]){
            {"tick", .type = TYPE_UINT32},
            {"state", .type = TYPE_MESSAGE, .type_name = "PlayerState"},
            {"done", .type = TYPE_BOOL},
            {"seat", .type = TYPE_UINT32},
            {"time_ms", .type = TYPE_UINT32},
            {"last_miss", .type = TYPE_STRING},
            {"result", .type = TYPE_MESSAGE, .type_name = "Turn.Result"},
            {"bank_ms", .type = TYPE_UINT32},
            {"used_ms", .type = TYPE_UINT32},
            {0},
        },
    .nested = &RESULT,
};

static const struct method {
    const char *name, *input;
    bool streams;
} METHODS[] = {
    {"Join", "JoinRequest", false},
    {"DoAction", "PlayerAction", false},
    {"Play", "PlayerAction", true},
};

struct writer {
    struct buffer *out;
    struct arena *arena;
    const char *package;
    const struct glossary_entry *glossary;
};

// Every part of a descriptor starts with its name. End it with buffer_end_sized.
static size_t begin_part(const struct writer *writer, uint32_t number, const char *name) {
    size_t begun = protobuf_begin_message(writer->out, number);
    protobuf_write_text(writer->out, ANY_NAME, name);
    return begun;
}

static void write_type_name(const struct writer *writer, uint32_t number, const char *name) {
    protobuf_write_text(writer->out, number,
                        arena_format(writer->arena, ".%s.%s", writer->package, name));
}

// Each underscore goes, and makes a capital of what follows.
static const char *json_name(const char *name, struct arena *arena) {
    char *camel = arena_allocate(arena, strlen(name) + 1);
    for (size_t i = 0, size = 0; name[i]; i++) {
        if (name[i] != '_') {
            camel[size++] = (char)(i > 0 && name[i - 1] == '_' ? toupper(name[i]) : name[i]);
        }
    }
    return camel;
}

static void write_field(const struct writer *writer, const struct field_plan *field,
                        uint32_t number, uint32_t oneof) {
    struct buffer *out = writer->out;
    size_t begun = begin_part(writer, MESSAGE_FIELD, field->name);
    protobuf_write_number(out, FIELD_NUMBER, number);
    protobuf_write_number(out, FIELD_LABEL, field->repeated ? LABEL_REPEATED : LABEL_SINGLE);
    protobuf_write_number(out, FIELD_TYPE, field->type);
    if (field->type_name) {
        write_type_name(writer, FIELD_TYPE_NAME, field->type_name);
    }
    protobuf_write_text(out, FIELD_JSON_NAME, json_name(field->name, writer->arena));
    if (field->optional) {
        protobuf_write_number(out, FIELD_ONEOF, oneof);
        protobuf_write_number(out, FIELD_OPTIONAL, true);
    }
    buffer_end_sized(out, begun);
}

// An optional field is the one member of a oneof that is named after it.
static void write_message(const struct writer *writer, uint32_t number,
                          const struct message_plan *message) {
    size_t begun = begin_part(writer, number, message->name);
    for (uint32_t i = 0, oneofs = 0; message->fields[i].name; i++) {
        const struct field_plan *field = &message->fields[i];
        write_field(writer, field, i + 1, oneofs);
        if (field->optional) {
            const char *name = arena_format(writer->arena, "_%s", field->name);
            buffer_end_sized(writer->out, begin_part(writer, MESSAGE_ONEOF, name));
            oneofs++;
        }
    }
    if (message->nested) {
        write_message(writer, MESSAGE_NESTED, message->nested);
    }
    buffer_end_sized(writer->out, begun);
}

static const struct field_plan *plan_fields(const struct writer *writer, const struct type *type) {
    static const uint32_t TYPES[FRAY_RECORD + 1] = {
        [FRAY_BOOL] = TYPE_BOOL,      [FRAY_INT] = TYPE_INT32, [FRAY_FLOAT] = TYPE_DOUBLE,
        [FRAY_STRING] = TYPE_STRING,  [FRAY_ENUM] = TYPE_ENUM, [FRAY_LIST] = TYPE_MESSAGE,
        [FRAY_RECORD] = TYPE_MESSAGE,
    };
    uint32_t count = proto_field_count(type);
    struct field_plan *plans = ARENA_ARRAY(writer->arena, struct field_plan, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        struct proto_field field = proto_field(type, i + 1, writer->arena);
        const struct glossary_entry *entry = glossary_find(writer->glossary, field.type);
        plans[i] = (struct field_plan){field.name, TYPES[field.type->kind],
                                       entry ? entry->name : NULL, field.repeated, field.optional};
    }
    return plans;
}

static void write_enum(const struct writer *writer, const struct glossary_entry *entry,
                       struct naming_scope *values) {
    const char **names = proto_enum_values(values, entry, writer->arena);
    size_t begun = begin_part(writer, FILE_ENUM, entry->name);
    for (uint32_t i = 0; i < entry->type->member_count; i++) {
        size_t value = begin_part(writer, ENUM_VALUE, names[i]);
        protobuf_write_number(writer->out, VALUE_NUMBER, i);
        buffer_end_sized(writer->out, value);
    }
    buffer_end_sized(writer->out, begun);
}

static void write_service(const struct writer *writer) {
    size_t begun = begin_part(writer, FILE_SERVICE, "Game");
    for (const struct method *method = METHODS; method < METHODS + COUNT_OF(METHODS); method++) {
        size_t part = begin_part(writer, SERVICE_METHOD, method->name);
        write_type_name(writer, METHOD_INPUT, method->input);
        write_type_name(writer, METHOD_OUTPUT, TURN.name);
        if (method->streams) {
            protobuf_write_number(writer->out, METHOD_CLIENT_STREAMS, true);
            protobuf_write_number(writer->out, METHOD_SERVER_STREAMS, true);
        }
        buffer_end_sized(writer->out, part);
    }
    buffer_end_sized(writer->out, begun);
}

void descriptor_write(struct buffer *out, const struct sdk_game *game) {
    struct arena arena = {0};
    struct naming_scope values = {0};
    struct writer writer = {out, &arena, proto_package_name(game->name, &arena),
                            proto_glossary(game->schema, &arena)};
    protobuf_write_text(out, ANY_NAME, proto_file_name(game->name, &arena));
    protobuf_write_text(out, FILE_PACKAGE, writer.package);
    write_message(&writer, FILE_MESSAGE, &JOIN_REQUEST);
    write_message(&writer, FILE_MESSAGE, &TURN);
    for (const struct glossary_entry *entry = writer.glossary; entry; entry = entry->next) {
        if (entry->type->kind == FRAY_ENUM) {
            write_enum(&writer, entry, &values);
        } else {
            struct message_plan message = {entry->name, plan_fields(&writer, entry->type), NULL};
            write_message(&writer, FILE_MESSAGE, &message);
        }
    }
    write_service(&writer);
    protobuf_write_text(out, FILE_SYNTAX, "proto3");
    arena_free(&arena);
}

// Where a kind of part keeps the parts within it.
struct branch {
    uint32_t number;               // 0 ends a list of them.
    const struct branch *branches; // Theirs.
    bool transparent;              // An enum's values are named as its neighbours are.
};

static const struct branch LEAF[] = {{0}};
static const struct branch IN_ENUM[] = {{ENUM_VALUE, LEAF, false}, {0}};
static const struct branch IN_SERVICE[] = {{SERVICE_METHOD, LEAF, false}, {0}};
static const struct branch IN_MESSAGE[] = {
    {MESSAGE_FIELD, LEAF, false}, {MESSAGE_NESTED, IN_MESSAGE, false}, {0}};
static const struct branch IN_FILE[] = {{FILE_MESSAGE, IN_MESSAGE, false},
                                        {FILE_ENUM, IN_ENUM, true},
                                        {FILE_SERVICE, IN_SERVICE, false},
                                        {0}};

// What is left of a symbol after the name in a part's field: "" if that was all, or NULL if it
// starts otherwise.
static const char *skip_name(const char *symbol, struct span part, uint32_t number) {
    struct reader reader = reader_of(part);
    struct protobuf_field field;
    while (protobuf_read_field(&reader, &field) && field.number != number) {
    }
    size_t size = field.payload.size;
    if (reader.failed || strncmp(symbol, (const char *)field.payload.bytes, size) != 0) {
        return NULL;
    }
    if (symbol[size] == '.' && symbol[size + 1]) {
        return symbol + size + 1;
    }
    return symbol[size] ? NULL : "";
}

static bool holds(struct span part, const struct branch *branches, const char *symbol) {
    struct protobuf_field field;
    for (struct reader reader = reader_of(part); protobuf_read_field(&reader, &field);) {
        const struct branch *branch = branches;
        while (branch->number && branch->number != field.number) {
            branch++;
        }
        const char *rest = branch->number ? skip_name(symbol, field.payload, ANY_NAME) : NULL;
        const char *within = branch->transparent ? symbol : rest;
        if ((rest && !rest[0]) || (within && holds(field.payload, branch->branches, within))) {
            return true;
        }
    }
    return false;
}

bool descriptor_declares(struct span descriptor, const char *symbol) {
    const char *rest = skip_name(symbol, descriptor, FILE_PACKAGE);
    return rest && holds(descriptor, IN_FILE, rest);
}
