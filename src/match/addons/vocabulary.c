#include "match/addons/vocabulary.h"

#include "base/memory.h"
#include "base/spelling.h"
#include "match/amendments.h"
#include "match/field_declaration.h"
#include "schema/declaration.h"

#define OPTION_TYPE "Scripting"

static const char *const MODES[] = {"off", "sandboxed", "elevated", NULL};

static const char *const ENGINE_HOOKS[OCCASION_COUNT] = {
    [ON_SPAWN] = "spawn", [ON_FREE] = "free",       [ON_THINK] = "think",     [ON_TOUCH] = "touch",
    [ON_USE] = "use",     [ON_BLOCKED] = "blocked", [ON_ARRIVED] = "arrived", [ON_START] = "start",
    [ON_TICK] = "tick",   [ON_STOP] = "stop",       [ON_COMMAND] = "command",
};

static const fray_parameter COMMAND_DETAILS[] = {
    {"name: string", offsetof(struct typed_command, name), false},
    {"argument: string", offsetof(struct typed_command, argument), false},
    {"seat: int", offsetof(struct typed_command, seat), false},
    {"player: entity?", offsetof(struct typed_command, player), false},
    {0},
};

static bool takes_scripts(const struct rules *rules) {
    const fray_scripting *offer = &rules->game->scripting;
    return rules->capabilities & CAPABILITY_ENTITIES || offer->hooks || offer->functions;
}

bool vocabulary_add_option(struct rules *rules, struct error *error) {
    (void)error;
    if (takes_scripts(rules)) {
        rules_add_type(rules, (fray_type){OPTION_TYPE, .values = MODES});
        rules_add_option(rules,
                         "scripting: " OPTION_TYPE " = sandboxed -- Whether maps' scripts and "
                         "mods' run; elevated ones may read the game's files",
                         false);
    }
    return true;
}

// A description that has come from another process has the option, but not what the game offers.
bool vocabulary_find_option(struct rules *rules, struct error *error) {
    const struct type *options = &rules->schema.options;
    int place = type_find_member(options, "scripting", strlen("scripting"));
    const struct member *option = place >= 0 ? &options->members[place] : NULL;
    bool fits = option && !option->optional && strcmp(option->type->name, OPTION_TYPE) == 0 &&
                option->type->kind == FRAY_ENUM &&
                option->type->member_count == COUNT_OF(MODES) - 1;
    rules->scripting_option = fits ? place : -1;
    rules->culprit = "scripting";
    return fits || !takes_scripts(rules) ||
           error_set(error, ERROR_DECLARATION,
                     "the option 'scripting' and the type '" OPTION_TYPE "' are the engine's");
}

enum scripting rules_scripting(const struct rules *rules, const fray_value *options) {
    int place = rules->scripting_option;
    return place < 0 ? SCRIPTING_OFF : (enum scripting)options->items[place].integer;
}

bool rules_check_scripting(const struct rules *rules, const fray_value *options,
                           struct error *error) {
    return rules_scripting(rules, options) != SCRIPTING_ELEVATED || rules->trusted ||
           error_set(error, ERROR_REFUSED,
                     "scripting=elevated lets scripts read the game's files; it needs --trust");
}

const struct parameter *term_find(const struct term *term, const char *name, struct error *error) {
    struct spelling spelling = {.typed = name};
    for (uint32_t i = 0; i < term->parameter_count; i++) {
        if (strcmp(term->parameters[i].field.name, name) == 0) {
            return &term->parameters[i];
        }
    }
    if (error) {
        for (uint32_t i = 0; i < term->parameter_count; i++) {
            spelling_offer(&spelling, term->parameters[i].field.name);
        }
        error_set(error, ERROR_VALUE, "%s has no '%.80s'", term->name, name);
        spelling_advise(&spelling, error);
    }
    return NULL;
}

bool vocabulary_has_subject(const struct vocabulary *vocabulary, int hook) {
    const struct term *term = &vocabulary->hooks[hook];
    return hook < BEHAVIOR_COUNT ||
           (term->parameter_count > 0 && term->parameters[0].field.kind == FIELD_ENTITY);
}

static bool check_place(const struct entity_field *field, size_t room, struct error *error) {
    bool points = field->kind == FIELD_ENTITY;
    size_t size = points ? sizeof(fray_entity *) : field_size(field->kind);
    size_t alignment = points ? alignof(fray_entity *) : field_alignment(field->kind);
    return (field->offset < room && size <= room - field->offset &&
            field->offset % alignment == 0) ||
           error_set(error, ERROR_DECLARATION, "it does not fit a struct of %zu bytes", room);
}

static bool declare_parameter(struct schema *schema, struct term *term, const fray_parameter *given,
                              size_t room, struct error *error) {
    struct member member = {0};
    struct parameter parameter = {.out = given->out};
    if (term->parameter_count == VOCABULARY_MAX_PARAMETERS) {
        return error_set(error, ERROR_DECLARATION, "there may be %d", VOCABULARY_MAX_PARAMETERS);
    }
    if (!declaration_parse_field(schema, given->declaration, &member, &parameter.fallback, error) ||
        !field_of_member(&member, &parameter.field, error)) {
        return false;
    }
    if (term_find(term, member.name, NULL)) {
        return error_set(error, ERROR_DECLARATION, "'%s' is declared twice", member.name);
    }
    parameter.comment = member.comment;
    parameter.field.offset = given->offset;
    ((struct parameter *)term->parameters)[term->parameter_count++] = parameter;
    return check_place(&parameter.field, room, error) &&
           (!parameter.fallback || field_set_default(&parameter.field, (void *)term->blank,
                                                     parameter.fallback, &schema->arena, error));
}

// Adds it after the others of its kind. A hook is declared as a function that has no call.
static bool declare_term(struct rules *rules, struct term *terms, uint32_t *count,
                         const fray_function *given, struct error *error) {
    struct schema *schema = &rules->vocabulary->schema;
    struct member member = {0};
    rules->culprit = given->declaration;
    if (!declaration_parse_value(schema, given->declaration, &member, error)) {
        return false;
    }
    for (uint32_t i = 0; i < *count; i++) {
        if (strcmp(terms[i].name, member.name) == 0) {
            return error_set(error, ERROR_DECLARATION, "there is a '%s' already", member.name);
        }
    }
    struct term *term = &terms[(*count)++];
    *term = (struct term){
        .name = member.name,
        .comment = member.comment,
        .parameters = ARENA_ARRAY(&schema->arena, struct parameter, VOCABULARY_MAX_PARAMETERS),
        .blank = arena_allocate(&schema->arena, FRAY_MAX_ARGUMENTS),
        .call = given->call,
    };
    for (const fray_parameter *each = given->parameters; each && each->declaration; each++) {
        if (!declare_parameter(schema, term, each, given->size, error)) {
            rules->culprit = each->declaration;
            return error_prefix(error, "\"%s\": ", each->declaration);
        }
    }
    return true;
}

static bool blame(const char *list, const char *declaration, struct error *error) {
    error->code = ERROR_DECLARATION;
    return error_prefix(error, "in scripting.%s, '%.*s': ", list, (int)strcspn(declaration, " "),
                        declaration);
}

static bool declare_hooks(struct rules *rules, struct error *error) {
    struct vocabulary *all = rules->vocabulary;
    all->hooks = ARENA_ARRAY(&all->schema.arena, struct term, VOCABULARY_MAX_HOOKS);
    for (; all->hook_count < ON_COMMAND; all->hook_count++) {
        all->hooks[all->hook_count] = (struct term){ENGINE_HOOKS[all->hook_count], .comment = ""};
    }
    fray_function command = {ENGINE_HOOKS[ON_COMMAND], COMMAND_DETAILS, .size = FRAY_MAX_ARGUMENTS};
    if (!declare_term(rules, all->hooks, &all->hook_count, &command, error)) {
        return false;
    }
    for (const fray_hook *hook = rules->game->scripting.hooks; hook && hook->declaration; hook++) {
        fray_function given = {hook->declaration, hook->details, .size = FRAY_MAX_ARGUMENTS};
        if (all->hook_count == VOCABULARY_MAX_HOOKS) {
            return error_set(error, ERROR_DECLARATION, "scripting.hooks: a game may have %d",
                             VOCABULARY_MAX_HOOKS - OCCASION_COUNT);
        }
        if (!declare_term(rules, all->hooks, &all->hook_count, &given, error)) {
            return blame("hooks", hook->declaration, error);
        }
    }
    return true;
}

static bool declare_functions(struct rules *rules, struct error *error) {
    struct vocabulary *all = rules->vocabulary;
    const fray_function *given = rules->game->scripting.functions;
    size_t count = 0;
    while (given && given[count].declaration) {
        count++;
    }
    if (count > VOCABULARY_MAX_FUNCTIONS) {
        return error_set(error, ERROR_DECLARATION, "scripting.functions: a game may have %d",
                         VOCABULARY_MAX_FUNCTIONS);
    }
    all->functions = ARENA_ARRAY(&all->schema.arena, struct term, count);
    for (size_t i = 0; i < count; i++) {
        bool sound = (given[i].call && given[i].size <= FRAY_MAX_ARGUMENTS) ||
                     error_set(error, ERROR_DECLARATION,
                               "it needs a call, and a size of at most %d", FRAY_MAX_ARGUMENTS);
        if (!sound ||
            !declare_term(rules, all->functions, &all->function_count, &given[i], error)) {
            return blame("functions", given[i].declaration, error);
        }
    }
    return true;
}

static bool declare_constants(struct rules *rules, struct error *error) {
    const fray_scripting *offer = &rules->game->scripting;
    struct schema *schema = &rules->vocabulary->schema;
    if (!schema_parse(schema, &(fray_game){.types = offer->types, .options = offer->constants},
                      error)) {
        rules->culprit = schema->culprit;
        return error_prefix(error, "in scripting's types and constants: ");
    }
    for (uint32_t i = 0; i < schema->options.member_count; i++) {
        const struct member *constant = &schema->options.members[i];
        if (constant->fallback.kind == FRAY_ABSENT) {
            rules->culprit = constant->source;
            return error_set(error, ERROR_DECLARATION, "in scripting.constants, %s needs a value",
                             constant->name);
        }
    }
    field_add_types(schema);
    return true;
}

bool vocabulary_prepare(struct rules *rules, struct error *error) {
    if (!takes_scripts(rules)) {
        return true;
    }
    rules->vocabulary = ARENA_ARRAY(&rules->arena, struct vocabulary, 1);
    return declare_constants(rules, error) && declare_hooks(rules, error) &&
           declare_functions(rules, error);
}

void vocabulary_free(struct rules *rules) {
    if (rules->vocabulary) {
        schema_free(&rules->vocabulary->schema);
        rules->vocabulary = NULL;
    }
}
