// A vocabulary: all that a game offers to scripts, checked, with the engine's own hooks.
#pragma once

#include "match/entity_field.h"
#include "match/rules.h"

enum {
    VOCABULARY_MAX_HOOKS = 64, // The engine's and the game's together.
    VOCABULARY_MAX_FUNCTIONS = 256,
    VOCABULARY_MAX_PARAMETERS = 32,
};

// The values of the option `scripting`.
enum scripting {
    SCRIPTING_OFF,
    SCRIPTING_SANDBOXED,
    SCRIPTING_ELEVATED,
};

// Unlike an entity's field, one of the kind FIELD_ENTITY holds a pointer.
struct parameter {
    struct entity_field field;
    const char *comment;
    const char *fallback; // Its default as it was written, or NULL.
    bool out;
};

// An entity or a string has none, unless it says so.
static inline bool parameter_has_default(const struct parameter *parameter) {
    enum field_kind kind = parameter->field.kind;
    return parameter->fallback || (kind != FIELD_ENTITY && kind != FIELD_STRING);
}

// A hook or a function.
struct term {
    const char *name, *comment;
    const struct parameter *parameters;
    uint32_t parameter_count;
    const void *blank; // FRAY_MAX_ARGUMENTS bytes, with the defaults.
    void (*call)(fray_context *fray, void *state, void *arguments); // Of a function.
};

// The details of ON_COMMAND.
struct typed_command {
    const char *name, *argument;
    int32_t seat;
    fray_entity *player;
};

struct vocabulary {
    struct schema schema; // Its types are the enums, and its options are the constants.
    struct term *hooks;   // By enum occasion, then the game's.
    struct term *functions;
    uint32_t hook_count, function_count;
};

// Two steps of declaring rules, before their messages are parsed and after: a game with entities or
// with something to offer has the option `scripting`.
bool vocabulary_add_option(struct rules *rules, struct error *error);
bool vocabulary_find_option(struct rules *rules, struct error *error);

// Sets `rules->vocabulary`, for such a game.
bool vocabulary_prepare(struct rules *rules, struct error *error);
void vocabulary_free(struct rules *rules);

enum scripting rules_scripting(const struct rules *rules, const fray_value *options);

// Refuses options that would elevate scripts without trust.
bool rules_check_scripting(const struct rules *rules, const fray_value *options,
                           struct error *error);

// NULL if it has none of that name. With an error, that suggests the nearest.
const struct parameter *term_find(const struct term *term, const char *name, struct error *error);

// Whether a hook is about an entity, so that scripts may ask to hear it only of one class.
bool vocabulary_has_subject(const struct vocabulary *vocabulary, int hook);
