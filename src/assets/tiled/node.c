// Building trees, and reading their attributes.
#include "assets/tiled/node.h"

#include <math.h>
#include <stdlib.h>

#include "fray/game.h"

struct node *node_add(struct source *source, struct node *parent, const char *kind, int line) {
    struct node *node = ARENA_ARRAY(&source->scratch, struct node, 1);
    *node = (struct node){
        .kind = arena_string(&source->scratch, kind),
        .file = parent->file,
        .line = line,
        .text = "",
    };
    *(parent->last ? &parent->last->next : &parent->first) = node;
    parent->last = node;
    return node;
}

void node_set(struct source *source, struct node *node, const char *name, const char *value) {
    struct attribute *attribute = ARENA_ARRAY(&source->scratch, struct attribute, 1);
    *attribute = (struct attribute){
        .name = arena_string(&source->scratch, name),
        .value = arena_string(&source->scratch, value),
        .next = node->attributes,
    };
    node->attributes = attribute;
}

static const struct node *first_of_kind(const struct node *node, const char *kind) {
    while (node && strcmp(node->kind, kind) != 0) {
        node = node->next;
    }
    return node;
}

const struct node *node_child(const struct node *node, const char *kind) {
    return first_of_kind(node->first, kind);
}

const struct node *node_next(const struct node *node) {
    return first_of_kind(node->next, node->kind);
}

uint32_t node_count(const struct node *node, const char *kind) {
    uint32_t count = 0;
    for (const struct node *child = node_child(node, kind); child; child = node_next(child)) {
        count++;
    }
    return count;
}

const char *node_text(const struct node *node, const char *name, const char *fallback) {
    for (const struct attribute *each = node->attributes; each; each = each->next) {
        if (strcmp(each->name, name) == 0) {
            return each->value;
        }
    }
    return fallback;
}

static void refuse(struct source *source, const struct node *node, const char *name,
                   const char *expected) {
    const char *value = node_text(node, name, NULL);
    if (value) {
        source_fail(source, node, "the %s's %s: expected %s, got '%.40s'", node->kind, name,
                    expected, value);
    } else {
        source_fail(source, node, "the %s has no %s", node->kind, name);
    }
}

static double read_number(struct source *source, const struct node *node, const char *name,
                          double low, double high, double fallback, bool whole) {
    const char *text = node_text(node, name, NULL);
    char *end = NULL;
    double number = text ? strtod(text, &end) : fallback;
    bool parsed = !text || (end != text && !*end);
    if (parsed && number >= low && number <= high && (!whole || number == floor(number))) {
        return number + 0.0; // There is only one zero.
    }
    refuse(source, node, name,
           arena_format(&source->scratch, "a %snumber from %.16g to %.16g", whole ? "whole " : "",
                        low, high));
    return fmin(fmax(0, low), high);
}

double node_number(struct source *source, const struct node *node, const char *name, double low,
                   double high, double fallback) {
    return read_number(source, node, name, low, high, fallback, false);
}

int64_t node_integer(struct source *source, const struct node *node, const char *name, int64_t low,
                     int64_t high, int64_t fallback) {
    return (int64_t)read_number(source, node, name, (double)low, (double)high, (double)fallback,
                                true);
}

static int find_choice(const char *value, const char *const *choices) {
    for (int i = 0; choices[i]; i++) {
        if (strcmp(value, choices[i]) == 0) {
            return i;
        }
    }
    return -1;
}

bool node_flag(struct source *source, const struct node *node, const char *name, bool fallback) {
    int place = find_choice(node_text(node, name, fallback ? "1" : "0"),
                            FRAY_STRINGS("0", "1", "false", "true"));
    if (place < 0) {
        refuse(source, node, name, "true or false");
    }
    return place % 2 == 1;
}

int node_choice(struct source *source, const struct node *node, const char *name,
                const char *const *choices) {
    const char *value = node_text(node, name, "");
    int place = *value ? find_choice(value, choices) : 0;
    if (place >= 0) {
        return place;
    }
    const char *known = choices[0];
    for (int i = 1; choices[i]; i++) {
        known = arena_format(&source->scratch, "%s%s%s", known, choices[i + 1] ? ", " : " or ",
                             choices[i]);
    }
    source_fail(source, node, "the %s's %s is '%.40s', which Fray does not support: use %s",
                node->kind, name, value, known);
    return 0;
}

// Tiled puts the alpha first, and sometimes leaves out the '#'.
struct color node_color(struct source *source, const struct node *node, const char *name,
                        struct color fallback) {
    const char *text = node_text(node, name, "");
    if (!*text) {
        return fallback;
    }
    text += *text == '#';
    size_t count = strspn(text, "0123456789abcdefABCDEF");
    if (text[count] || (count != 6 && count != 8)) {
        refuse(source, node, name, "#rrggbb or #aarrggbb");
        return fallback;
    }
    uint32_t bits = (uint32_t)strtoul(text, NULL, 16) | (count == 6 ? 0xff000000 : 0);
    return (struct color){(bits >> 16 & 0xff) / 255.0, (bits >> 8 & 0xff) / 255.0,
                          (bits & 0xff) / 255.0, (bits >> 24) / 255.0};
}

const char *color_text(struct source *source, struct color color) {
    return arena_format(source->reading->arena, "#%02lx%02lx%02lx%02lx", lround(color.red * 255),
                        lround(color.green * 255), lround(color.blue * 255),
                        lround(color.alpha * 255));
}
