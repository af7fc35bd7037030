// The starter bot: sdk/typescript/main.ts, with a game's state described and its action drawn at
// random.
#include "base/json.h"
#include "sdk/starter.h"
#include "sdk/typescript.h"

static const char *name_field(struct starter *starter, const struct type *record,
                              const struct member *field) {
    (void)record;
    return typescript_property(field, starter->arena);
}

static const char *escape(struct starter *starter, const char *text) {
    return typescript_comment(text, starter->arena);
}

static const char *draw_number(const struct type *type, struct arena *arena) {
    struct starter_range range = starter_range(type);
    bool whole = type->kind == FRAY_INT;
    struct buffer out = {0};
    if (range.low != 0) {
        json_write_number(&out, range.low);
        buffer_text(&out, " + ");
    }
    buffer_text(&out, whole ? "Math.floor(Math.random() * " : "Math.random() * ");
    json_write_number(&out, range.high - range.low + (whole ? 1 : 0));
    buffer_text(&out, whole ? ")" : "");
    return sdk_keep(&out, arena);
}

// The context is a buffer of the names to import, as " Side, Weapon,".
static const char *draw_enum(struct starter *starter, const struct type *type) {
    struct buffer *imports = starter->context;
    const char *name = glossary_find(starter->glossary, type)->name;
    if (!strstr(buffer_string(imports), arena_format(starter->arena, " %s,", name))) {
        buffer_format(imports, " %s,", name);
    }
    return arena_format(starter->arena, "%s[Math.floor(Math.random() * %s.length)]", name, name);
}

static const char *draw(struct starter *starter, const struct type *type) {
    switch (type->kind) {
    case FRAY_BOOL:
        return "Math.random() < 0.5";
    case FRAY_STRING:
        return type->low > 0 ? arena_format(starter->arena, "\"a\".repeat(%.0f)", type->low)
                             : "\"\"";
    case FRAY_ENUM:
        return draw_enum(starter, type);
    default:
        return draw_number(type, starter->arena);
    }
}

static const char *enclose(struct starter *starter, const struct type *type, const char *lines) {
    return arena_format(starter->arena, type->kind == FRAY_LIST ? "[%s]" : "{%s}", lines);
}

static const struct starter_syntax SYNTAX = {
    .indent = 2,
    .margin = "// ",
    .assign = ": ",
    .name = name_field,
    .escape = escape,
    .draw = draw,
    .enclose = enclose,
};

bool typescript_write_starter(const struct typescript *typescript, const struct sdk_game *game,
                              struct error *error) {
    struct arena *arena = typescript->arena;
    struct buffer imports = {0};
    struct starter starter = {
        .syntax = &SYNTAX, .glossary = typescript->glossary, .arena = arena, .context = &imports};
    const char *action = starter_action(&starter, &game->schema->player_action, 1);
    const struct sdk_blank blanks[] = {
        {"GAME_NAME", game->name},
        {"// MESSAGES\n", starter_listing(&starter)},
        {"import {", arena_format(arena, "import {%s", sdk_keep(&imports, arena))},
        {"{};", arena_format(arena, "%s;", action)},
        {0},
    };
    return sdk_append_template(typescript->out, "typescript/main.ts", blanks, error);
}
