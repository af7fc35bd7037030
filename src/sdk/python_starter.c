// The starter bot: sdk/python/main.py, with a game's state described and its action drawn at
// random.
#include <stdlib.h>

#include "sdk/python.h"
#include "sdk/starter.h"

struct context {
    const struct python *python;
    struct buffer classes; // The names that the action mentions, some more than once.
    bool needs_random;
};

static const char *use_class(struct context *context, const struct type *type) {
    const char *name = python_class(context->python, type);
    buffer_append(&context->classes, (const void *)&name, sizeof name);
    return name;
}

static const char *name_field(struct starter *starter, const struct type *record,
                              const struct member *field) {
    (void)record;
    const struct context *context = starter->context;
    return python_attribute(context->python, field);
}

static const char *escape(struct starter *starter, const char *text) {
    const struct context *context = starter->context;
    return python_escape(context->python, text, strlen(text));
}

static const char *draw(struct starter *starter, const struct type *type) {
    struct context *context = starter->context;
    struct arena *arena = starter->arena;
    struct starter_range range = starter_range(type);
    context->needs_random |= type->kind != FRAY_STRING;
    switch (type->kind) {
    case FRAY_BOOL:
        return "random.choice([False, True])";
    case FRAY_INT:
        return arena_format(arena, "random.randint(%.0f, %.0f)", range.low, range.high);
    case FRAY_FLOAT:
        return arena_format(arena, "random.uniform(%s, %s)", sdk_float(range.low, arena),
                            sdk_float(range.high, arena));
    case FRAY_STRING:
        return type->low > 0 ? arena_format(arena, "\"a\" * %.0f", type->low) : "\"\"";
    default:
        return arena_format(arena, "random.choice(list(%s))", use_class(context, type));
    }
}

static const char *enclose(struct starter *starter, const struct type *type, const char *lines) {
    return type->kind == FRAY_LIST
               ? arena_format(starter->arena, "[%s]", lines)
               : arena_format(starter->arena, "%s(%s)", use_class(starter->context, type), lines);
}

static const struct starter_syntax SYNTAX = {
    .indent = 4,
    .margin = "",
    .assign = "=",
    .name = name_field,
    .escape = escape,
    .draw = draw,
    .enclose = enclose,
};

static int compare_names(const void *first, const void *second) {
    return strcasecmp(*(const char *const *)first, *(const char *const *)second);
}

static const char *list_imports(struct context *context) {
    const char **names = BUFFER_ITEMS(&context->classes, const char *);
    size_t count = BUFFER_COUNT(&context->classes, const char *);
    qsort((void *)names, count, sizeof *names, compare_names);
    struct buffer list = {0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || names[i] != names[i - 1]) {
            buffer_format(&list, "%s%s", i > 0 ? ", " : "", names[i]);
        }
    }
    return sdk_keep(&list, context->python->arena);
}

bool python_write_starter(const struct python *python, const struct sdk_game *game,
                          struct error *error) {
    struct context context = {.python = python};
    struct starter starter = {.syntax = &SYNTAX,
                              .glossary = python->glossary,
                              .arena = python->arena,
                              .context = &context};
    use_class(&context, &game->schema->player_state);
    const char *action = starter_action(&starter, &game->schema->player_action, 1);
    const struct sdk_blank blanks[] = {
        {"GAME_NAME", game->name},
        {"\nMESSAGES\n", starter_listing(&starter)},
        {"from fray_bot",
         context.needs_random ? "import random\n\nfrom fray_bot" : "from fray_bot"},
        {"PlayerAction, PlayerState", list_imports(&context)},
        {"PlayerAction()", action},
        {0},
    };
    buffer_free(&context.classes);
    return sdk_append_template(python->out, "python/main.py", blanks, error);
}
