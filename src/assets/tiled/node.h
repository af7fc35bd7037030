// Tiled's files as trees. XML and JSON give the same tree, so that one interpreter reads both.
//
// It has the names of the XML, without the elements that only wrap others: <properties>,
// <animation> and <data>. Cells that are not in base64 are text with commas.
#pragma once

#include "assets/asset.h"

enum {
    TILED_MAX_FILE_SIZE = 16 << 20,
    TILED_MAX_MEMORY = 256 << 20, // For a map's trees, and again for all of a game's assets.
    TILED_MAX_DEPTH = 32,
};

struct attribute {
    const char *name, *value;
    const struct attribute *next;
};

struct node {
    const char *kind;
    const char *file;
    int line;
    const char *text; // Never NULL.
    const struct attribute *attributes;
    struct node *first, *last, *next; // Its children, and its next sibling.
};

// The reading of one map and all that it refers to. The first failure stands, and after it every
// call here does nothing and gives a harmless value: a caller may read a whole node and check once.
struct source {
    struct asset_reading *reading;
    struct arena scratch; // Holds the trees.
    struct buffer warned; // const char *: what has been said.
    struct error *error;
    bool failed;
};

// Each names the node's file and line. Failing returns false. A warning is given only once.
bool source_fail(struct source *source, const struct node *node, const char *format, ...)
    PRINTF_LIKE(3);
void source_warn(struct source *source, const struct node *node, const char *format, ...)
    PRINTF_LIKE(3);

// Whether to go on: nothing has failed, and the memory is within its limit.
bool source_proceed(struct source *source, const struct node *node);

// A copy that lasts as long as the level.
const char *source_keep(struct source *source, const char *text);

// A path that a node gives, as a name in the game's folder. It may lead out of that.
const char *source_path(struct source *source, const struct node *node, const char *path);

// The same for a file that is needed, which must be inside. NULL if it is not.
const char *source_locate(struct source *source, const struct node *node, const char *path);

// The tree of a file whose root is of this kind, or NULL. `referrer` is NULL for the map itself.
const struct node *source_open(struct source *source, const struct node *referrer, const char *name,
                               const char *kind);

// The two parsers. Each adds the file's root to `document`.
void source_parse_xml(struct source *source, struct node *document, struct span text);
void source_parse_json(struct source *source, struct node *document, struct span text,
                       const char *kind);

// Warns of all in a tree that the interpreter does not know.
void source_check_vocabulary(struct source *source, const struct node *node);

struct node *node_add(struct source *source, struct node *parent, const char *kind, int line);
void node_set(struct source *source, struct node *node, const char *name, const char *value);

// The first child of a kind, and the next of a node's own kind. NULL if there is none.
const struct node *node_child(const struct node *node, const char *kind);
const struct node *node_next(const struct node *node);
uint32_t node_count(const struct node *node, const char *kind);

struct color {
    double red, green, blue, alpha; // From 0 to 1.
};

// "#rrggbbaa", which lasts as long as the level.
const char *color_text(struct source *source, struct color color);

// Attributes. One that is absent gives the fallback.
const char *node_text(const struct node *node, const char *name, const char *fallback);
bool node_flag(struct source *source, const struct node *node, const char *name, bool fallback);
struct color node_color(struct source *source, const struct node *node, const char *name,
                        struct color fallback);

// A fallback that is out of range makes the attribute required.
double node_number(struct source *source, const struct node *node, const char *name, double low,
                   double high, double fallback);
int64_t node_integer(struct source *source, const struct node *node, const char *name, int64_t low,
                     int64_t high, int64_t fallback);

// The place of the value among choices that end with NULL. The first is the default.
int node_choice(struct source *source, const struct node *node, const char *name,
                const char *const *choices);
