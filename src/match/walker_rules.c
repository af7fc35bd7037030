#include "match/walker_rules.h"

#include "base/memory.h"
#include "match/amendments.h"

#define STYLE_TYPE "MovementStyle"

static const char *const STYLES[] = {"quakeworld", "quake2", NULL};

// A field or an option, with the least range that it needs, or the most that it may have.
struct demand {
    const char *name;
    fray_kind kind;
    double low, high;
    const char *comment;
};

static const struct demand FIELDS[WALKER_FIELD_COUNT] = {
    [WALKER_FORWARD] = {"forward", FRAY_FLOAT, .low = -1, .high = 1},
    [WALKER_SIDE] = {"side", FRAY_FLOAT, .low = -1, .high = 1},
    [WALKER_YAW] = {"yaw", FRAY_FLOAT, .low = -180, .high = 180},
    [WALKER_PITCH] = {"pitch", FRAY_FLOAT, .low = -MOVEMENT_MAX_PITCH, .high = MOVEMENT_MAX_PITCH},
    [WALKER_JUMP] = {"jump", .kind = FRAY_BOOL},
    [WALKER_CROUCH] = {"crouch", .kind = FRAY_BOOL},
};

static const struct demand OPTIONS[MOVEMENT_OPTION_COUNT] = {
    [MOVEMENT_GRAVITY] = {"sv_gravity", FRAY_FLOAT, 0, 10000, "How quickly things fall"},
    [MOVEMENT_STOP_SPEED] = {"sv_stopspeed", FRAY_FLOAT, 0, 5000,
                             "Below this speed, friction brakes as hard as at it"},
    [MOVEMENT_MAX_SPEED] = {"sv_maxspeed", FRAY_FLOAT, 0, 5000, "The speed of running"},
    [MOVEMENT_ACCELERATE] = {"sv_accelerate", FRAY_FLOAT, 0, 1000,
                             "How quickly a runner gains speed"},
    [MOVEMENT_WATER_ACCELERATE] = {"sv_wateraccelerate", FRAY_FLOAT, 0, 1000,
                                   "How quickly a swimmer gains speed"},
    [MOVEMENT_AIR_ACCELERATE] = {"sv_airaccelerate", FRAY_FLOAT, 0, 1000,
                                 "Anything but 0 gives QuakeWorld's control in the air"},
    [MOVEMENT_FRICTION] = {"sv_friction", FRAY_FLOAT, 0, 100, "How quickly a runner slows"},
    [MOVEMENT_WATER_FRICTION] = {"sv_waterfriction", FRAY_FLOAT, 0, 100,
                                 "How quickly a swimmer slows"},
    [MOVEMENT_SPECTATOR_MAX_SPEED] = {"sv_spectatormaxspeed", FRAY_FLOAT, 0, 5000,
                                      "The speed of a spectator's flight"},
    [MOVEMENT_MAX_VELOCITY] = {"sv_maxvelocity", FRAY_FLOAT, 0, 10000,
                               "The most speed along each axis"},
    [MOVEMENT_EDGE_FRICTION] = {"edgefriction", FRAY_FLOAT, 0, 100,
                                "Multiplies friction before a drop, in quakeworld"},
};

// One on which the styles differ has no default: while it is absent, the style decides.
static const char *declaration_of(enum movement_option place, struct arena *arena) {
    const struct demand *option = &OPTIONS[place];
    double first = movement_rules_of(MOVEMENT_QUAKEWORLD, 1).options[place];
    double second = movement_rules_of(MOVEMENT_QUAKE2, 1).options[place];
    if (first == second) {
        return arena_format(arena, "%s: float %g..%g = %g -- %s", option->name, option->low,
                            option->high, first, option->comment);
    }
    return arena_format(arena, "%s: float? %g..%g -- %s. If not set: %g, or %g in quake2",
                        option->name, option->low, option->high, option->comment, first, second);
}

bool walker_rules_add_options(struct rules *rules, struct error *error) {
    if (!(rules->capabilities & CAPABILITY_MOVEMENT)) {
        return true;
    }
    if (!(rules->capabilities & CAPABILITY_ENTITIES) || rules->game->tick_rate <= 0) {
        rules->culprit = "movement";
        return error_set(error, ERROR_DECLARATION,
                         "capabilities: 'movement' needs 'entities' too, and a tick_rate");
    }
    rules_add_type(rules, (fray_type){STYLE_TYPE, .values = STYLES});
    rules_add_option(rules, "movement: " STYLE_TYPE " = quakeworld -- How players move", true);
    for (enum movement_option i = 0; i < MOVEMENT_OPTION_COUNT; i++) {
        rules_add_option(rules, declaration_of(i, &rules->arena), true);
    }
    return true;
}

static const struct member *member_named(struct rules *rules, const struct type *record,
                                         const char *name, int *place) {
    *place = type_find_member(record, name, strlen(name));
    rules->culprit = *place < 0 ? "movement" : record->members[*place].source;
    return *place < 0 ? NULL : &record->members[*place];
}

static bool find_field(struct rules *rules, const struct demand *wanted, int *place,
                       struct error *error) {
    const struct member *field =
        member_named(rules, &rules->schema.player_action, wanted->name, place);
    bool is_number = wanted->kind == FRAY_FLOAT;
    if (field && !field->optional && field->type->kind == wanted->kind &&
        (!is_number || (field->type->low <= wanted->low && field->type->high >= wanted->high))) {
        return true;
    }
    error_set(error, ERROR_DECLARATION, "player_action: movement needs \"%s: %s", wanted->name,
              is_number ? "float" : "bool\"");
    return is_number &&
           error_append(error, " %g..%g\", or a wider range", wanted->low, wanted->high);
}

static bool find_option(struct rules *rules, const struct demand *wanted, int *place,
                        struct error *error) {
    const struct member *option = member_named(rules, &rules->schema.options, wanted->name, place);
    return (option && option->type->kind == FRAY_FLOAT && option->type->low >= wanted->low &&
            option->type->high <= wanted->high) ||
           error_set(error, ERROR_DECLARATION,
                     "options: movement needs \"%s: float %g..%g\", or a narrower range",
                     wanted->name, wanted->low, wanted->high);
}

static bool find_style(struct rules *rules, int *place, struct error *error) {
    const struct member *option = member_named(rules, &rules->schema.options, "movement", place);
    bool fits = option && !option->optional && option->type->kind == FRAY_ENUM &&
                option->type->member_count == MOVEMENT_STYLE_COUNT;
    for (int i = 0; fits && i < MOVEMENT_STYLE_COUNT; i++) {
        fits = strcmp(option->type->members[i].name, STYLES[i]) == 0;
    }
    return fits || error_set(error, ERROR_DECLARATION,
                             "options: movement needs \"movement: " STYLE_TYPE
                             "\", a type that the engine declares");
}

bool walker_rules_prepare(struct rules *rules, struct error *error) {
    if (!(rules->capabilities & CAPABILITY_MOVEMENT)) {
        return true;
    }
    struct walker_rules *walkers = ARENA_ARRAY(&rules->arena, struct walker_rules, 1);
    bool found = find_style(rules, &walkers->style, error);
    for (size_t i = 0; found && i < COUNT_OF(FIELDS); i++) {
        found = find_field(rules, &FIELDS[i], &walkers->fields[i], error);
    }
    for (size_t i = 0; found && i < COUNT_OF(OPTIONS); i++) {
        found = find_option(rules, &OPTIONS[i], &walkers->options[i], error);
    }
    rules->walkers = walkers;
    return found;
}

struct movement_rules walker_rules_now(const struct match_setup *setup) {
    const struct walker_rules *places = setup->rules->walkers;
    const fray_value *options = setup->options->items;
    struct movement_rules rules = movement_rules_of(
        (enum movement_style)options[places->style].integer, setup->rules->game->tick_rate);
    for (int i = 0; i < MOVEMENT_OPTION_COUNT; i++) {
        const fray_value *option = &options[places->options[i]];
        rules.options[i] = option->kind == FRAY_ABSENT ? rules.options[i] : option->number;
    }
    return rules;
}

struct movement_command walker_command_of(const struct rules *rules, const fray_value *action) {
    const int *places = rules->walkers->fields;
    const fray_value *fields = action->items;
    return (struct movement_command){
        .forward = fields[places[WALKER_FORWARD]].number,
        .side = fields[places[WALKER_SIDE]].number,
        .yaw = fields[places[WALKER_YAW]].number,
        .pitch = fields[places[WALKER_PITCH]].number,
        .jump = fields[places[WALKER_JUMP]].boolean,
        .crouch = fields[places[WALKER_CROUCH]].boolean,
    };
}
