// The starter bot: sdk/python/main.py, with a game's state described and its action drawn at
// random.
#include <math.h>
#include <stdlib.h>

#include "sdk/python.h"

enum {
    OPEN_RANGE = 9,    // How far a draw goes where the declaration sets no end.
    EXAMPLE_DEPTH = 2, // In brackets. Deeper down, what may be empty or absent is.
};

struct starter {
    const struct python *python;
    struct buffer action;
    struct buffer classes; // The names that the action mentions, some more than once.
    bool draws;            // Whether it needs `random`.
};

static const char *use_class(struct starter *starter, const struct type *type) {
    const char *name = python_class(starter->python, type);
    buffer_append(&starter->classes, (const void *)&name, sizeof name);
    return name;
}

static void write_number(struct starter *starter, const struct type *type) {
    double low = type->has_low ? type->low : fmin(0, type->high);
    double high = type->has_high ? type->high : fmin(fmax(0, low) + OPEN_RANGE, type->high);
    if (type->kind == FRAY_INT) {
        buffer_format(&starter->action, "random.randint(%.0f, %.0f)", low, high);
        return;
    }
    bool overflows = isinf(high - low);
    buffer_format(&starter->action, "random.uniform(%s, %s)",
                  python_float(starter->python, overflows ? 0 : low),
                  python_float(starter->python, high));
}

static void write_example(struct starter *starter, const struct type *type, int depth);

// `depth` counts the brackets that are open, within the function's own indentation.
static void start_line(struct starter *starter, int depth) {
    buffer_format(&starter->action, "\n%*s", 4 * (depth + 1), "");
}

static void write_list(struct starter *starter, const struct type *type, int depth) {
    buffer_byte(&starter->action, '[');
    if (depth <= EXAMPLE_DEPTH) {
        start_line(starter, depth + 1);
        write_example(starter, type->element, depth + 1);
        buffer_byte(&starter->action, ',');
        start_line(starter, depth);
    }
    buffer_byte(&starter->action, ']');
}

static void write_record(struct starter *starter, const struct type *type, int depth) {
    struct buffer *out = &starter->action;
    buffer_format(out, "%s(", use_class(starter, type));
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        start_line(starter, depth + 1);
        buffer_format(out, "%s=", python_attribute(starter->python, field));
        if (field->optional && depth >= EXAMPLE_DEPTH) {
            buffer_text(out, "None");
        } else {
            write_example(starter, field->type, depth + 1);
        }
        buffer_byte(out, ',');
    }
    if (type->member_count > 0) {
        start_line(starter, depth);
    }
    buffer_byte(out, ')');
}

static void write_example(struct starter *starter, const struct type *type, int depth) {
    struct buffer *out = &starter->action;
    switch (type->kind) {
    case FRAY_RECORD:
        write_record(starter, type, depth);
        return;
    case FRAY_LIST:
        write_list(starter, type, depth);
        return;
    case FRAY_STRING:
        buffer_format(out, type->low > 0 ? "\"a\" * %.0f" : "\"\"", type->low);
        return;
    case FRAY_BOOL:
        buffer_text(out, "random.choice([False, True])");
        break;
    case FRAY_ENUM:
        buffer_format(out, "random.choice(list(%s))", use_class(starter, type));
        break;
    default:
        write_number(starter, type);
    }
    starter->draws = true;
}

static int compare_names(const void *first, const void *second) {
    return strcasecmp(*(const char *const *)first, *(const char *const *)second);
}

static const char *list_imports(struct starter *starter) {
    const char **names = BUFFER_ITEMS(&starter->classes, const char *);
    size_t count = BUFFER_COUNT(&starter->classes, const char *);
    qsort((void *)names, count, sizeof *names, compare_names);
    const char *list = names[0];
    for (size_t i = 1; i < count; i++) {
        if (names[i] != names[i - 1]) {
            list = arena_format(starter->python->arena, "%s, %s", list, names[i]);
        }
    }
    return list;
}

static void describe_record(const struct python *python, struct buffer *out,
                            const struct catalog_entry *entry) {
    buffer_format(out, "\n%s\n", entry->name);
    for (uint32_t i = 0; i < entry->type->member_count; i++) {
        const struct member *field = &entry->type->members[i];
        const char *text = sdk_describe(field, python->arena);
        buffer_format(out, "    %s: %s\n", python_attribute(python, field),
                      python_escape(python, text, strlen(text)));
    }
}

static void describe_enum(const struct python *python, struct buffer *out,
                          const struct catalog_entry *entry) {
    buffer_format(out, "\n%s is one of\n", entry->name);
    for (uint32_t i = 0; i < entry->type->member_count; i++) {
        const struct member *value = &entry->type->members[i];
        buffer_format(out, "    \"%s\"%s%s\n",
                      python_escape(python, value->name, strlen(value->name)),
                      value->comment[0] ? " -- " : "",
                      python_escape(python, value->comment, strlen(value->comment)));
    }
}

bool python_write_starter(const struct python *python, const struct sdk_game *game,
                          struct error *error) {
    struct buffer messages = {0};
    for (const struct catalog_entry *entry = python->catalog; entry; entry = entry->next) {
        if (entry->type->kind != FRAY_LIST) {
            (entry->type->kind == FRAY_ENUM ? describe_enum : describe_record)(python, &messages,
                                                                               entry);
        }
    }
    struct starter starter = {.python = python};
    use_class(&starter, &game->schema->player_state);
    write_record(&starter, &game->schema->player_action, 0);
    const struct sdk_blank blanks[] = {
        {"GAME_NAME", game->name},
        {"\nMESSAGES\n", buffer_string(&messages)},
        {"from fray_bot", starter.draws ? "import random\n\nfrom fray_bot" : "from fray_bot"},
        {"PlayerAction, PlayerState", list_imports(&starter)},
        {"PlayerAction()", buffer_string(&starter.action)},
        {0},
    };
    bool written = sdk_append_template(python->out, "python/main.py", blanks, error);
    buffer_free(&messages);
    buffer_free(&starter.action);
    buffer_free(&starter.classes);
    return written;
}
