#include "sdk/starter.h"

#include <math.h>

enum {
    OPEN_RANGE = 9,    // How far a draw goes where the declaration sets no end.
    EXAMPLE_DEPTH = 2, // In brackets. Deeper down, what may be empty or absent is.
};

struct starter_range starter_range(const struct type *type) {
    double low = type->has_low ? type->low : fmin(0, type->high);
    double high = type->has_high ? type->high : fmin(fmax(0, low) + OPEN_RANGE, type->high);
    return (struct starter_range){isinf(high - low) ? 0 : low, high};
}

static void list_member(struct starter *starter, struct buffer *out, const struct type *type,
                        const struct member *member) {
    const struct starter_syntax *syntax = starter->syntax;
    const char *text = sdk_describe(member, starter->arena);
    if (type->kind == FRAY_ENUM) {
        buffer_format(out, "%s%*s\"%s\"%s", syntax->margin, syntax->indent, "",
                      syntax->escape(starter, member->name), text[0] ? " -- " : "");
    } else {
        buffer_format(out, "%s%*s%s: ", syntax->margin, syntax->indent, "",
                      syntax->name(starter, type, member));
    }
    buffer_format(out, "%s\n", syntax->escape(starter, text));
}

const char *starter_listing(struct starter *starter) {
    const char *margin = starter->syntax->margin;
    int visible = (int)strlen(margin);
    while (visible > 0 && margin[visible - 1] == ' ') {
        visible--;
    }
    struct buffer out = {0};
    for (const struct glossary_entry *entry = starter->glossary; entry; entry = entry->next) {
        const struct type *type = entry->type;
        if (type->kind != FRAY_LIST) {
            buffer_format(&out, "%.*s\n%s%s%s\n", visible, margin, margin, entry->name,
                          type->kind == FRAY_ENUM ? " is one of" : "");
        }
        for (uint32_t i = 0; i < type->member_count; i++) {
            list_member(starter, &out, type, &type->members[i]);
        }
    }
    return sdk_keep(&out, starter->arena);
}

struct place {
    int level; // Of indentation.
    int depth; // The brackets that are open.
};

static const char *example(struct starter *starter, const struct type *type, struct place place);

static const char *example_field(struct starter *starter, const struct type *record,
                                 const struct member *field, struct place place) {
    const struct starter_syntax *syntax = starter->syntax;
    const char *value = example(starter, field->type, place);
    return syntax->field
               ? syntax->field(starter, record, field, value)
               : arena_format(starter->arena, "%s%s%s", syntax->name(starter, record, field),
                              syntax->assign, value);
}

static const char *example(struct starter *starter, const struct type *type, struct place place) {
    if (type->kind != FRAY_LIST && type->kind != FRAY_RECORD) {
        return starter->syntax->draw(starter, type);
    }
    int indent = starter->syntax->indent;
    struct place inside = {place.level + 1, place.depth + 1};
    struct buffer lines = {0};
    if (type->kind == FRAY_LIST && place.depth <= EXAMPLE_DEPTH && type->high >= 1) {
        buffer_format(&lines, "\n%*s%s,", indent * inside.level, "",
                      example(starter, type->element, inside));
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        if (!type->members[i].optional || place.depth < EXAMPLE_DEPTH) {
            buffer_format(&lines, "\n%*s%s,", indent * inside.level, "",
                          example_field(starter, type, &type->members[i], inside));
        }
    }
    if (lines.size > 0) {
        buffer_format(&lines, "\n%*s", indent * place.level, "");
    }
    return starter->syntax->enclose(starter, type, sdk_keep(&lines, starter->arena));
}

const char *starter_action(struct starter *starter, const struct type *action, int level) {
    return example(starter, action, (struct place){.level = level});
}
