// The starter bot: sdk/c/main.c, with a game's state described and its action drawn at random.
#include <math.h>

#include "sdk/c.h"
#include "sdk/starter.h"

static const char *name_field(struct starter *starter, const struct type *record,
                              const struct member *field) {
    (void)record;
    return c_member(starter->context, field);
}

static const char *escape(struct starter *starter, const char *text) {
    return c_comment(starter->context, text);
}

static const char *draw_int(const struct c_sdk *sdk, struct starter_range range) {
    const char *offset =
        arena_format(sdk->arena, "rand() %% %.0f", fmin(range.high - range.low + 1, INT32_MAX));
    return range.low == 0
               ? offset
               : arena_format(sdk->arena, "%s + %s", c_int(sdk, (int32_t)range.low), offset);
}

static const char *draw_float(struct starter_range range, struct arena *arena) {
    const char *offset = arena_format(arena, "%s * (rand() / (RAND_MAX + 1.0))",
                                      sdk_float(range.high - range.low, arena));
    return range.low == 0 ? offset
                          : arena_format(arena, "%s + %s", sdk_float(range.low, arena), offset);
}

static const char *draw(struct starter *starter, const struct type *type) {
    const struct c_sdk *sdk = starter->context;
    switch (type->kind) {
    case FRAY_BOOL:
        return "rand() % 2 == 1";
    case FRAY_INT:
        return draw_int(sdk, starter_range(type));
    case FRAY_FLOAT:
        return draw_float(starter_range(type), sdk->arena);
    case FRAY_STRING:
        return type->low > 0
                   ? arena_format(sdk->arena, "fray_format(\"%%%.0fs\", \"a\")", type->low)
                   : "\"\"";
    default:
        return arena_format(sdk->arena, "(%s)(rand() %% %s)", c_type(sdk, type),
                            c_constant(sdk, type, type->member_count));
    }
}

static const char *enclose(struct starter *starter, const struct type *type, const char *lines) {
    if (type->kind == FRAY_RECORD) {
        return arena_format(starter->arena, "{%s}", lines[0] ? lines : "0");
    }
    return lines[0] ? arena_format(starter->arena, "FRAY_LIST(%s,%s)",
                                   c_type(starter->context, type->element), lines)
                    : "{NULL, 0}";
}

static const char *write_field(struct starter *starter, const struct type *record,
                               const struct member *field, const char *value) {
    if (c_is_pointer(field)) {
        value = arena_format(starter->arena, "FRAY_NEW(%s, %s)",
                             c_type(starter->context, field->type), value);
    }
    return arena_format(starter->arena, ".%s = %s", name_field(starter, record, field), value);
}

static const struct starter_syntax SYNTAX = {
    .indent = 4,
    .margin = "// ",
    .name = name_field,
    .escape = escape,
    .draw = draw,
    .enclose = enclose,
    .field = write_field,
};

bool c_write_starter(const struct c_sdk *sdk, struct buffer *out, struct error *error) {
    struct c_sdk context = *sdk;
    struct starter starter = {
        .syntax = &SYNTAX, .glossary = sdk->glossary, .arena = sdk->arena, .context = &context};
    const struct sdk_blank blanks[] = {
        {"GAME_NAME", sdk->game->name},
        {"// MESSAGES\n", starter_listing(&starter)},
        {"{0}", starter_action(&starter, &sdk->game->schema->player_action, 1)},
        {0},
    };
    return sdk_append_template(out, "c/main.c", blanks, error);
}
