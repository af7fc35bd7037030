// The engine's annotations are copied from the templates, and a game's are made from what it
// declares. scripts/reference.py reads both, and takes `-- ## ` lines for its headings.
#include "sdk/lua.h"

#include "base/disk.h"
#include "base/places.h"
#include "match/addons/vocabulary.h"
#include "match/entity_rules.h"
#include "schema/declaration.h"
#include "script/constants.h"
#include "sdk/language.h"
#include "sdk/lua_notation.h"
#include "sdk/naming.h"

static const char *const KEYWORDS[] = {"and",   "break", "do",       "else",  "elseif", "end",
                                       "false", "for",   "function", "goto",  "if",     "in",
                                       "local", "nil",   "not",      "or",    "repeat", "return",
                                       "then",  "true",  "until",    "while", NULL};

static void write_heading(struct notation *notation, const char *heading) {
    buffer_format(notation->out, "\n-- ## %s\n", heading);
}

static void write_summary(struct notation *notation, const struct term *term) {
    const char *sentence = notation_sentence(notation, term->comment);
    buffer_format(notation->out, "\n---%s\n", sentence + (sentence[0] ? 1 : 0));
}

static struct entry entry_of(struct notation *notation, const struct parameter *parameter,
                             bool given) {
    return notation_of_field(notation, &parameter->field, parameter->comment, parameter->fallback,
                             given);
}

static void write_hook(struct notation *notation, const struct term *hook, bool has_subject) {
    struct buffer *out = notation->out;
    const char *call =
        arena_format(notation->arena, "fun(details: game.on_%s): boolean?", hook->name);
    write_summary(notation, hook);
    if (has_subject) {
        buffer_format(out, "---@param class fray.ClassName\n---@param call %s\n", call);
        buffer_format(out, "---@overload fun(call: %s)\n", call);
    } else {
        buffer_format(out, "---@param call %s\n", call);
    }
    buffer_format(out, "function fray.on_%s(%scall) end\n\n---@class game.on_%s\n", hook->name,
                  has_subject ? "class, " : "", hook->name);
    for (uint32_t i = 0; i < hook->parameter_count; i++) {
        const struct parameter *detail = &hook->parameters[i];
        struct entry entry = entry_of(notation, detail, detail->out);
        entry.description = arena_format(notation->arena, "%s%s", entry.description,
                                         detail->out ? " **It may be changed.**" : "");
        notation_write_field(notation, entry);
    }
}

static struct entry argument_of(struct notation *notation, const struct parameter *parameter) {
    struct entry entry = entry_of(notation, parameter, true);
    entry.optional = entry.optional || parameter_has_default(parameter);
    return entry;
}

// Writes its parameters, and returns their names.
static const char *write_parameters(struct notation *notation, const struct term *function) {
    struct buffer names = {0};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (!function->parameters[i].out) {
            struct entry entry = argument_of(notation, &function->parameters[i]);
            const char *name = naming_avoid(entry.name, KEYWORDS, notation->arena);
            buffer_format(notation->out, "---@param %s%s %s%s\n", name, entry.optional ? "?" : "",
                          entry.type, entry.description);
            buffer_format(&names, "%s%s", names.size ? ", " : "", name);
        }
    }
    return sdk_keep(&names, notation->arena);
}

// The same for its results, and their types as the end of a function's type.
static const char *write_results(struct notation *notation, const struct term *function) {
    struct buffer types = {0};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (function->parameters[i].out) {
            struct entry entry = entry_of(notation, &function->parameters[i], false);
            const char *mark = entry.optional ? "?" : "";
            buffer_format(notation->out, "---@return %s%s %s%s\n", entry.type, mark, entry.name,
                          entry.description);
            buffer_format(&types, "%s%s%s", types.size ? ", " : ": ", entry.type, mark);
        }
    }
    return sdk_keep(&types, notation->arena);
}

static void write_named_arguments(struct notation *notation, const struct term *function) {
    buffer_format(notation->out, "\n---@class game.arguments.%s\n", function->name);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (!function->parameters[i].out) {
            notation_write_field(notation, argument_of(notation, &function->parameters[i]));
        }
    }
}

static void write_function(struct notation *notation, const struct term *function) {
    const char *name = function->name;
    write_summary(notation, function);
    const char *parameters = write_parameters(notation, function);
    const char *results = write_results(notation, function);
    if (parameters[0]) {
        buffer_format(notation->out, "---@overload fun(named: game.arguments.%s)%s\n", name,
                      results);
    }
    if (notation_is_plain(notation, name, KEYWORDS)) {
        buffer_format(notation->out, "function fray.%s(%s) end\n", name, parameters);
    } else {
        buffer_format(notation->out, "fray[%s] = function(%s) end\n",
                      notation_quote(notation, name), parameters);
    }
    if (parameters[0]) {
        write_named_arguments(notation, function);
    }
}

static void write_enum_constants(struct notation *notation, const struct type *type) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *value = &type->members[i];
        const char *comment = value->comment[0]
                                  ? value->comment
                                  : arena_format(notation->arena, "a value of `%s`", type->name);
        struct constant_name name = constant_name_of(type, value);
        notation_write_field(notation,
                             (struct entry){name.text, notation_quote(notation, value->name),
                                            .description = notation_sentence(notation, comment)});
    }
}

static void write_constants(struct notation *notation, const struct schema *schema) {
    write_heading(notation, "Constants");
    buffer_text(notation->out, "\n---@class fray\n");
    for (uint32_t i = 0; i < schema->type_count; i++) {
        if (schema->types[i].kind == FRAY_ENUM) {
            write_enum_constants(notation, &schema->types[i]);
        }
    }
    for (uint32_t i = 0; i < schema->options.member_count; i++) {
        notation_write_field(notation, notation_of_constant(notation, &schema->options.members[i]));
    }
}

static void write_vocabulary(struct notation *notation, const struct vocabulary *vocabulary) {
    write_heading(notation, "Hooks");
    buffer_text(
        notation->out,
        "-- A hook's function is given its details as one table. With a class, it hears only "
        "of those whose\n-- first detail is of that class. Returning false cancels what can "
        "be cancelled, and later hooks.\n");
    for (int hook = OCCASION_COUNT; hook < (int)vocabulary->hook_count; hook++) {
        write_hook(notation, &vocabulary->hooks[hook], vocabulary_has_subject(vocabulary, hook));
    }
    write_heading(notation, "Functions");
    buffer_text(notation->out, "-- Each takes its arguments in order, or by name in one table.\n");
    for (uint32_t i = 0; i < vocabulary->function_count; i++) {
        write_function(notation, &vocabulary->functions[i]);
    }
    write_constants(notation, &vocabulary->schema);
}

static void write_record(struct notation *notation, const char *class, const struct type *record) {
    buffer_format(notation->out, "\n---@class %s\n", class);
    for (uint32_t i = 0; i < record->member_count; i++) {
        notation_write_field(notation, notation_of_member(notation, &record->members[i]));
    }
}

static void write_entities(struct notation *notation, const struct entity_rules *entities) {
    write_heading(notation, "Fields of entities");
    buffer_text(notation->out, "\n---@class fray.Entity\n");
    const fray_field *given = entities->game->fields;
    for (const struct entity_field *field = entities->declared; field->name; field++, given++) {
        const char *comment = declaration_comment(given->declaration, notation->arena);
        struct entry entry = notation_of_field(notation, field, comment, NULL, true);
        entry.optional = entry.optional || field->kind == FIELD_ENTITY;
        notation_write_field(notation, entry);
    }
    write_heading(notation, "Traits");
    buffer_text(
        notation->out,
        "-- The figures of a class. An entity gives a copy of one, so changing that does "
        "nothing. Setting a\n-- table changes the parts that it names, for that entity, and "
        "nil restores its class's.\n");
    write_record(notation, "fray.Entity", entities->traits);
    write_heading(notation, "Classes");
    buffer_text(notation->out, "\n---@alias (partial) fray.ClassName\n");
    for (uint32_t i = 0; i < entities->class_count; i++) {
        const struct entity_class *class = &entities->classes[i];
        buffer_format(notation->out, "---| %s", notation_quote(notation, class->name));
        if (class->parent) {
            buffer_format(notation->out, " # Extends %s.",
                          notation_quote(notation, class->parent->name));
        }
        buffer_byte(notation->out, '\n');
    }
}

static void write_declarations(struct notation *notation, const struct rules *rules) {
    buffer_format(notation->out,
                  "---@meta _\n-- What %s offers to scripts. `fray sdk GAME lua DIR` writes this "
                  "file anew.\n\n---@class fray\nlocal fray = {}\n",
                  rules->game->name);
    write_vocabulary(notation, rules->vocabulary);
    if (rules->entities) {
        write_entities(notation, rules->entities);
    }
    write_heading(notation, "Options");
    write_record(notation, "fray.Options", &rules->schema.options);
    write_heading(notation, "Types");
    notation_write_types(notation);
}

static bool copy_template(struct sdk_output *output, struct buffer *out, const char *name,
                          struct error *error) {
    const char *template = arena_format(&output->arena, "templates/annotations/%s", name);
    return disk_read(places_shared(&output->arena, template), DISK_MAX_FILE_SIZE, out, error);
}

bool sdk_write_annotations(const struct rules *rules, const char *folder, struct error *error) {
    if (!rules->vocabulary) {
        return error_set(error, ERROR_REFUSED,
                         "%s takes no scripts, as it has neither entities nor hooks",
                         rules->game->name);
    }
    struct sdk_output output = {0};
    write_declarations(&(struct notation){sdk_add_file(&output, SDK_LUA_LIBRARY "/declared.lua"),
                                          .arena = &output.arena},
                       rules);
    bool written =
        copy_template(&output, sdk_add_file(&output, SDK_LUA_LIBRARY "/fray.lua"), "fray.lua",
                      error) &&
        copy_template(&output, sdk_add_file(&output, SDK_LUA_LIBRARY "/script.lua"), "script.lua",
                      error) &&
        copy_template(&output, sdk_offer_file(&output, SDK_LUA_SETTINGS), "luarc.json", error) &&
        disk_make_folder(folder, error) && sdk_store_output(&output, folder, error);
    sdk_free_output(&output);
    return written;
}
