// The starter bot: sdk/csharp/main.cs, with a game's state described and its action drawn at
// random.
#include "sdk/csharp.h"
#include "sdk/starter.h"

static const char *name_field(struct starter *starter, const struct type *record,
                              const struct member *field) {
    return csharp_property(starter->context, record, field);
}

static const char *escape(struct starter *starter, const char *text) {
    return csharp_comment(starter->context, text);
}

// The upper end of a draw is left out of it, so it may need more than an int.
static const char *draw_int(struct starter_range range, struct arena *arena) {
    const char *call =
        range.high < INT32_MAX ? "Random.Shared.Next" : "(int)Random.Shared.NextInt64";
    return arena_format(arena, "%s(%.0f, %.0f)", call, range.low, range.high + 1);
}

static const char *draw_float(struct starter_range range, struct arena *arena) {
    const char *scaled = arena_format(arena, "Random.Shared.NextDouble() * %s",
                                      sdk_float(range.high - range.low, arena));
    return range.low == 0 ? scaled
                          : arena_format(arena, "%s + %s", sdk_float(range.low, arena), scaled);
}

static const char *draw(struct starter *starter, const struct type *type) {
    struct arena *arena = starter->arena;
    switch (type->kind) {
    case FRAY_BOOL:
        return "Random.Shared.Next(2) == 1";
    case FRAY_INT:
        return draw_int(starter_range(type), arena);
    case FRAY_FLOAT:
        return draw_float(starter_range(type), arena);
    case FRAY_STRING:
        return type->low > 0 ? arena_format(arena, "new string('a', %.0f)", type->low) : "\"\"";
    default:
        return arena_format(arena, "(%s)Random.Shared.Next(%u)",
                            csharp_type(starter->context, type, ""), type->member_count);
    }
}

// The lines end with the indentation of the closing bracket. A brace opens on such a line too.
static const char *enclose(struct starter *starter, const struct type *type, const char *lines) {
    if (type->kind == FRAY_LIST) {
        return arena_format(starter->arena, "[%s]", lines);
    }
    const char *name = csharp_type(starter->context, type, "");
    return lines[0]
               ? arena_format(starter->arena, "new %s%s{%s}", name, strrchr(lines, '\n'), lines)
               : arena_format(starter->arena, "new %s()", name);
}

static const struct starter_syntax SYNTAX = {
    .indent = 4,
    .margin = "// ",
    .assign = " = ",
    .name = name_field,
    .escape = escape,
    .draw = draw,
    .enclose = enclose,
};

bool csharp_write_starter(const struct csharp *csharp, const struct sdk_game *game,
                          struct error *error) {
    struct csharp context = *csharp;
    struct starter starter = {.syntax = &SYNTAX,
                              .glossary = csharp->glossary,
                              .arena = csharp->arena,
                              .context = &context};
    const struct sdk_blank blanks[] = {
        {"GAME_NAME", game->name},
        {"// MESSAGES\n", starter_listing(&starter)},
        {"new PlayerAction()", starter_action(&starter, &game->schema->player_action, 1)},
        {0},
    };
    return sdk_append_template(csharp->out, "csharp/main.cs", blanks, error);
}
