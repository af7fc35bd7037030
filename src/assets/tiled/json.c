// Tiled's JSON, as the tree that its XML would give.
#include "assets/tiled/node.h"

#include <jansson.h>

#include "assets/json_file.h"
#include "base/json.h"

struct renaming {
    const char *json, *xml;
};

// What each item of a list is. A layer says so itself.
static const struct renaming LISTS[] = {
    {"tilesets", "tileset"}, {"tiles", "tile"},   {"objects", "object"}, {"properties", "property"},
    {"animation", "frame"},  {"chunks", "chunk"}, {"layers", "layer"},   {0},
};

// The members that XML keeps in an <image>.
static const struct renaming IMAGE_MEMBERS[] = {
    {"image", "source"},
    {"imagewidth", "width"},
    {"imageheight", "height"},
    {"transparentcolor", "trans"},
    {0},
};

struct parsing {
    struct source *source;
    struct buffer lines; // int: where each object opens, in the file's order.
    size_t objects_met;
    int depth;
    struct buffer text;
};

static const char *renamed(const struct renaming *table, const char *key) {
    while (table->json && strcmp(table->json, key) != 0) {
        table++;
    }
    return table->xml;
}

// Jansson forgets lines, but keeps order: so the Nth object that is met is the Nth brace.
static void find_lines(struct buffer *lines, struct span text) {
    int line = 1;
    bool quoted = false;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = text.bytes[i];
        line += byte == '\n';
        quoted ^= byte == '"';
        i += byte == '\\';
        if (byte == '{' && !quoted) {
            buffer_append(lines, &line, sizeof line);
        }
    }
}

static int meet_object(struct parsing *parsing) {
    size_t place = parsing->objects_met++;
    return parsing->lines.bytes ? BUFFER_ITEMS(&parsing->lines, int)[place] : 1;
}

// Counts the objects in a value that gives no nodes.
static void pass_over(struct parsing *parsing, json_t *value) {
    parsing->objects_met += json_is_object(value);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        pass_over(parsing, json_object_iter_value(at));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        pass_over(parsing, json_array_get(value, i));
    }
}

static void append_scalar(struct buffer *out, const json_t *value) {
    if (json_is_string(value)) {
        buffer_text(out, json_string_value(value));
    } else if (json_is_number(value)) {
        json_write_number(out, json_number_value(value));
    } else if (json_is_boolean(value)) {
        buffer_text(out, json_is_true(value) ? "true" : "false");
    } else {
        buffer_byte(out, '?');
    }
}

// A scalar, or a list of cells or points, as XML writes it. Good until the next call.
static const char *flatten(struct parsing *parsing, json_t *value) {
    struct buffer *out = &parsing->text;
    out->size = 0;
    if (!json_is_array(value)) {
        append_scalar(out, value);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        bool is_point = json_is_object(item);
        append_scalar(out, is_point ? json_object_get(item, "x") : item);
        buffer_byte(out, ',');
        if (is_point) {
            append_scalar(out, json_object_get(item, "y"));
            buffer_byte(out, ' ');
        }
    }
    pass_over(parsing, value);
    return buffer_string(out);
}

static void add_object(struct parsing *parsing, struct node *parent, const char *kind,
                       json_t *object);

// The members of a class come without their types, which must be guessed.
static void add_members(struct parsing *parsing, struct node *record, json_t *members, int depth) {
    int line = meet_object(parsing);
    if (depth > TILED_MAX_DEPTH) {
        source_fail(parsing->source, record, "the properties are nested more than %d deep",
                    TILED_MAX_DEPTH);
        return;
    }
    static const char *const TYPES[] = {
        [JSON_OBJECT] = "class", [JSON_ARRAY] = "list", [JSON_STRING] = "string",
        [JSON_INTEGER] = "int",  [JSON_REAL] = "float", [JSON_TRUE] = "bool",
        [JSON_FALSE] = "bool",   [JSON_NULL] = "null",
    };
    const char *name;
    json_t *value;
    json_object_foreach(members, name, value) {
        struct node *member = node_add(parsing->source, record, "property", line);
        node_set(parsing->source, member, "name", name);
        node_set(parsing->source, member, "type", TYPES[json_typeof(value)]);
        if (json_is_object(value)) {
            add_members(parsing, member, value, depth + 1);
        } else {
            node_set(parsing->source, member, "value", flatten(parsing, value));
        }
    }
}

static void add_list(struct parsing *parsing, struct node *node, const char *key, json_t *list) {
    if (!json_is_array(list)) {
        source_fail(parsing->source, node,
                    "the %s's %s: expected a list, as Tiled has saved since version 1.2",
                    node->kind, key);
    }
    for (size_t i = 0; i < json_array_size(list) && !parsing->source->failed; i++) {
        json_t *item = json_array_get(list, i);
        const char *kind = renamed(LISTS, key);
        const char *type = json_string_value(json_object_get(item, "type"));
        if (strcmp(key, "layers") == 0 && type && strcmp(type, "tilelayer") != 0) {
            kind = type;
        }
        if (json_is_object(item)) {
            add_object(parsing, node, kind, item);
        } else {
            source_fail(parsing->source, node, "the %s's %s: expected objects", node->kind, key);
        }
    }
}

static bool is_either(const char *key, const char *one, const char *other) {
    return strcmp(key, one) == 0 || strcmp(key, other) == 0;
}

static void add_member(struct parsing *parsing, struct node *node, const char *key, json_t *value) {
    struct source *source = parsing->source;
    if (renamed(LISTS, key)) {
        add_list(parsing, node, key, value);
    } else if (json_is_object(value) && strcmp(key, "value") == 0) {
        add_members(parsing, node, value, parsing->depth);
    } else if (json_is_object(value)) {
        add_object(parsing, node, key, value);
    } else if (is_either(key, "polygon", "polyline")) {
        node_set(source, node_add(source, node, key, node->line), "points",
                 flatten(parsing, value));
    } else if (is_either(key, "ellipse", "point") && json_is_boolean(value)) {
        if (json_is_true(value)) {
            node_add(source, node, key, node->line);
        }
    } else if (strcmp(key, strcmp(node->kind, "text") == 0 ? "text" : "data") == 0) {
        node->text = arena_string(&source->scratch, flatten(parsing, value));
    } else {
        node_set(source, node, key, flatten(parsing, value));
    }
}

static void add_object(struct parsing *parsing, struct node *parent, const char *kind,
                       json_t *object) {
    struct source *source = parsing->source;
    struct node *node = node_add(source, parent, kind, meet_object(parsing));
    struct node *image = NULL;
    if (++parsing->depth > TILED_MAX_DEPTH) {
        source_fail(source, node, "the objects are nested more than %d deep", TILED_MAX_DEPTH);
    }
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (json_is_null(value) || !source_proceed(source, node)) {
            continue;
        }
        if (renamed(IMAGE_MEMBERS, key)) {
            image = image ? image : node_add(source, node, "image", node->line);
            node_set(source, image, renamed(IMAGE_MEMBERS, key), flatten(parsing, value));
        } else {
            add_member(parsing, node, key, value);
        }
    }
    parsing->depth--;
}

void source_parse_json(struct source *source, struct node *document, struct span text,
                       const char *kind) {
    json_error_t cause;
    json_t *root = json_loadb((const char *)text.bytes, text.size, JSON_REJECT_DUPLICATES, &cause);
    if (!root) {
        document->line = cause.line;
        source_fail(source, document, "this is not valid JSON: %s", json_fault_in_words(&cause));
        return;
    }
    struct parsing parsing = {.source = source};
    const char *type = json_string_value(json_object_get(root, "type"));
    find_lines(&parsing.lines, text);
    add_object(&parsing, document, type ? type : kind, root);
    buffer_free(&parsing.lines);
    buffer_free(&parsing.text);
    json_decref(root);
}
