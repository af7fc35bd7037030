#include "match/entity_rules.h"

#include "match/field_declaration.h"
#include "scene/draw.h"
#include "schema/declaration.h"
#include "schema/value_json.h"

enum {
    DEFAULT_REWIND_MS = 1000,
    MILLISECONDS = 1000
};

// What scripts find on an entity beside its fields.
static const char *const RESERVED[] = {
    "id",      "remove",  "origin_at", "spawn",   "think",        "blocked",         "touch",
    "extends", "arrived", "move_to",   "turn_to", "level_object", "level_direction", NULL};

struct declaring {
    struct entity_rules *entities;
    struct schema schema; // The game's types, and a field's. It borrows the game's arena.
    struct entity_field *next;
    size_t laid_out; // How much of the data the engine has given to fields.
};

static bool check_name(const struct entity_rules *entities, const char *name, struct error *error) {
    bool taken = field_find(ENGINE_FIELDS, name);
    for (const char *const *reserved = RESERVED; *reserved; reserved++) {
        taken = taken || strcmp(name, *reserved) == 0;
    }
    if (taken) {
        return error_set(error, ERROR_DECLARATION, "every entity has '%s' already", name);
    }
    return !field_find(entities->fields, name) ||
           error_set(error, ERROR_DECLARATION, "'%s' is declared twice", name);
}

static bool place_field(struct declaring *declaring, struct entity_field *field, size_t offset,
                        struct error *error) {
    size_t given = declaring->entities->game->data_size;
    size_t size = field_size(field->kind);
    size_t alignment = field_alignment(field->kind);
    if (given == 0) {
        offset = (declaring->laid_out + alignment - 1) / alignment * alignment;
        declaring->laid_out = offset + size;
    }
    field->offset = offsetof(struct entity_record, data) + offset;
    size_t room = given ? given : ENTITY_MAX_DATA_SIZE;
    return (offset < room && size <= room - offset && offset % alignment == 0) ||
           error_set(error, ERROR_DECLARATION, "it does not fit an entity's %zu bytes of data",
                     room);
}

static bool declare_field(struct declaring *declaring, const fray_field *given,
                          struct error *error) {
    struct member member = {0};
    struct entity_field field;
    const char *fallback;
    if (declaring->next == declaring->entities->fields + ENTITY_MAX_FIELDS) {
        return error_set(error, ERROR_DECLARATION, "an entity may have %d fields",
                         ENTITY_MAX_FIELDS);
    }
    if (!declaration_parse_field(&declaring->schema, given->declaration, &member, &fallback,
                                 error) ||
        !check_name(declaring->entities, member.name, error) ||
        !field_of_member(&member, &field, error) ||
        !place_field(declaring, &field, given->offset, error)) {
        return false;
    }
    *declaring->next++ = field;
    return field_set_default(&field, declaring->entities->blank, fallback, &declaring->schema.arena,
                             error);
}

static void start_declaring(struct declaring *declaring) {
    struct entity_rules *entities = declaring->entities;
    struct schema *schema = &declaring->schema;
    field_add_types(schema);
    entities->fields = ARENA_ARRAY(&schema->arena, struct entity_field, ENTITY_MAX_FIELDS + 1);
    declaring->next = entities->fields;
    for (const struct entity_field *field = ENGINE_FIELDS; field->name; field++) {
        *declaring->next++ = *field;
    }
    entities->declared = declaring->next;
    entities->blank =
        arena_allocate(&schema->arena, sizeof *entities->blank + ENTITY_MAX_DATA_SIZE);
    entities->blank->entity = (fray_entity){.next_think = FRAY_NEVER,
                                            .visible = true,
                                            .frame = FRAY_PLAYING,
                                            .scale = {1, 1, 1},
                                            .opacity = 1,
                                            .gravity = 1,
                                            .bounce = 0.5};
}

static bool declare_fields(struct rules *rules, struct entity_rules *entities,
                           struct error *error) {
    struct declaring declaring = {entities, .schema = rules->schema};
    start_declaring(&declaring);
    const fray_field *given = entities->game->fields;
    while (given && given->declaration && declare_field(&declaring, given, error)) {
        given++;
    }
    rules->schema.arena = declaring.schema.arena;
    entities->data_size = declaring.laid_out ? declaring.laid_out : entities->game->data_size;
    entities->record_size = sizeof(struct entity_record) + entities->data_size;
    if (given && given->declaration) {
        rules->culprit = given->declaration;
        error->code = ERROR_DECLARATION;
        return error_prefix(error, "in entities.fields, \"%s\": ", given->declaration);
    }
    return true;
}

static bool check_traits(struct rules *rules, struct entity_rules *entities, struct error *error) {
    const struct type *traits = entities->traits = &rules->schema.traits;
    for (uint32_t i = 0; i < traits->member_count; i++) {
        if (!check_name(entities, traits->members[i].name, error)) {
            rules->culprit = traits->members[i].source;
            return error_prefix(error, "in entities.traits, \"%s\": ", rules->culprit);
        }
    }
    entities->blank_traits =
        value_container(FRAY_RECORD, traits->member_count, &rules->schema.arena);
    if (!value_validate(traits, &entities->blank_traits,
                        &(struct value_path){.name = "entities.traits"}, &rules->schema.arena,
                        error)) {
        rules->culprit = "traits";
        return error_append(error, "; a class may leave it out, so give it a default");
    }
    return true;
}

static bool check_numbers(struct rules *rules, struct entity_rules *entities, struct error *error) {
    const fray_entities *game = entities->game;
    int rate = rules->game->tick_rate > 0 ? rules->game->tick_rate : 1;
    int rewind_ms = game->rewind_ms ? game->rewind_ms : DEFAULT_REWIND_MS;
    if (rewind_ms > ENTITY_MAX_REWIND_MS) {
        rules->culprit = "rewind_ms";
        return error_set(error, ERROR_DECLARATION,
                         "entities.rewind_ms: expected at most %d, got %d", ENTITY_MAX_REWIND_MS,
                         rewind_ms);
    }
    entities->tick_rate = rate;
    entities->rewind_ticks = rewind_ms > 0 ? (uint32_t)(rewind_ms * rate / MILLISECONDS) : 0;
    return game->data_size <= ENTITY_MAX_DATA_SIZE ||
           error_set(error, ERROR_DECLARATION, "entities.data_size: expected at most %d, got %zu",
                     ENTITY_MAX_DATA_SIZE, game->data_size);
}

static bool check_stage(struct rules *rules, struct entity_rules *entities, struct error *error) {
    const fray_entities *game = entities->game;
    struct scene scene = {0};
    if (game->background && !draw_background(&scene, game->background, error)) {
        rules->culprit = game->background;
        return error_prefix(error, "in entities.background, ");
    }
    if ((game->grid.x != 0 || game->grid.y != 0) &&
        !draw_grid(&scene, game->grid.x, game->grid.y, error)) {
        rules->culprit = "grid";
        return error_prefix(error, "in entities.grid, ");
    }
    return true;
}

static bool find_carried(struct rules *rules, struct entity_rules *entities, struct error *error) {
    const char *const *names = entities->game->spawn_parameters;
    size_t count = 0;
    while (names && names[count]) {
        count++;
    }
    entities->carried = ARENA_ARRAY(&rules->schema.arena, const struct entity_field *, count + 1);
    for (size_t i = 0; i < count; i++) {
        const struct entity_field *field = field_require(entities->fields, names[i], error);
        if (field && (field->kind == FIELD_ENTITY || field->kind == FIELD_SIZE ||
                      field->traits & TRAIT_FIXED)) {
            error_set(error, ERROR_DECLARATION, "'%s' cannot outlast a level", names[i]);
            field = NULL;
        }
        if (!field) {
            rules->culprit = "spawn_parameters";
            return error_prefix(error, "in entities.spawn_parameters, ");
        }
        entities->carried[i] = field;
    }
    return true;
}

static bool add_kill_command(struct rules *rules, struct entity_rules *entities,
                             struct error *error) {
    static const struct console_command KILL = {"kill", "give up your life", NULL};
    if (!entities->game->kill) {
        return true;
    }
    size_t count = 0;
    for (; rules->commands[count].name; count++) {
        if (strcmp(rules->commands[count].name, KILL.name) == 0) {
            rules->culprit = "console";
            return error_set(error, ERROR_DECLARATION,
                             "console: a game that has a kill function has that command already");
        }
    }
    struct console_command *commands =
        ARENA_ARRAY(&rules->schema.arena, struct console_command, count + 2);
    memcpy(commands, rules->commands, count * sizeof *commands);
    commands[count] = KILL;
    rules->commands = commands;
    return true;
}

bool entity_rules_prepare(struct rules *rules, struct error *error) {
    static bool (*const STEPS[])(struct rules *, struct entity_rules *, struct error *) = {
        check_numbers,    check_stage,  declare_fields,
        check_traits,     find_carried, entity_rules_add_classes,
        add_kill_command, NULL};
    if (!(rules->capabilities & CAPABILITY_ENTITIES)) {
        return true;
    }
    struct entity_rules *entities = ARENA_ARRAY(&rules->schema.arena, struct entity_rules, 1);
    entities->game = &rules->game->entities;
    rules->culprit = NULL;
    for (size_t i = 0; STEPS[i]; i++) {
        if (!STEPS[i](rules, entities, error)) {
            return false;
        }
    }
    rules->entities = entities;
    rules->drop_in = true;
    return true;
}
