// A game's declared types, parsed. Validation, every encoding, the SDKs and the `random` player all
// work from these.
#pragma once

#include "base/arena.h"
#include "fray/game.h"

enum {
    SCHEMA_MAX_TYPES = 256,
    SCHEMA_MAX_MEMBERS = 1024, // Fields of a record, or values of an enum.
    SCHEMA_MAX_NAME = 63,
    SCHEMA_MAX_LIST_DEPTH = 4,
    MESSAGE_MAX_DEPTH = 32,
    MESSAGE_MAX_VALUES = 1 << 20,
    MESSAGE_MAX_SIZE = 16 << 20, // Bytes of all its strings together.
};

// A field of a record, or a value of an enum, which has only a name and a comment.
struct member {
    const char *name;
    const char *comment; // Empty if there is none.
    const struct type *type;
    bool optional;       // Declared `T?`: it may stay absent.
    fray_value fallback; // The declared default, or absent.
    const char *source;  // The declaration, as it was written.
};

struct type {
    fray_kind kind;
    const char *name; // As a declaration would write it: "int", "Point", "Point[..8]".

    // Inclusive bounds on a number, on a string's characters, or on a list's items. An end that was
    // left open is the furthest that the kind can go.
    double low, high;
    bool has_low, has_high;

    const struct type *element; // Of a list.
    struct member *members; // Of a record or an enum. A field's protobuf number is 1 + its place.
    uint32_t member_count;
};

struct schema {
    struct arena arena;
    struct type *types; // The game's named types, sorted by name.
    uint32_t type_count;
    struct type player_state, player_action, options;
    struct type traits;   // Of a class of entity.
    uint64_t fingerprint; // Changes when a bot's SDK must: with names and types, not with comments.
    const char *culprit;  // After a failure, the declaration or name at fault, as it was written.
};

// Reads the declarations of a game. Free the schema afterwards, even if this fails.
bool schema_parse(struct schema *schema, const fray_game *game, struct error *error);
void schema_free(struct schema *schema);

// The place of the member with this name, or -1.
int type_find_member(const struct type *type, const char *name, size_t size);

// Ends an error about a name that is no member with the nearest one that is. Returns false.
bool type_advise_member(const struct type *type, const char *name, struct error *error);
