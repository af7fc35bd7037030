// What every starter bot has: a listing of the game's messages, and an action drawn at random.
#pragma once

#include "sdk/glossary.h"
#include "sdk/language.h"

struct starter {
    const struct starter_syntax *syntax;
    const struct glossary_entry *glossary;
    struct arena *arena;
    void *context; // The language's own.
};

// How a language spells a starter.
struct starter_syntax {
    int indent;         // Spaces for each level.
    const char *margin; // What starts each line of the listing, such as "// ".
    const char *assign; // Between a field's name and its value, such as " = ".

    const char *(*name)(struct starter *starter, const struct type *record,
                        const struct member *field);

    // Makes an author's text harmless within the listing.
    const char *(*escape)(struct starter *starter, const char *text);

    // An expression for a valid bool, int, float, string or enum value.
    const char *(*draw)(struct starter *starter, const struct type *type);

    // Puts the brackets of a list or a record around its lines, which may be empty. A list has one
    // item at most.
    const char *(*enclose)(struct starter *starter, const struct type *type, const char *lines);

    // Optional: a whole field, where its name, `assign` and its value will not do.
    const char *(*field)(struct starter *starter, const struct type *record,
                         const struct member *field, const char *value);
};

// Lists every record and enum, each after a line that has only the margin. Ends with a line break.
const char *starter_listing(struct starter *starter);

// An expression for an action, for a statement that is indented by `level`.
const char *starter_action(struct starter *starter, const struct type *action, int level);

// Inclusive ends to draw a number between. The distance between them is finite, though for an int
// it may need more than 32 bits.
struct starter_range {
    double low, high;
};

struct starter_range starter_range(const struct type *type);
