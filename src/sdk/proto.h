// What the .proto file and its descriptor must agree on.
#pragma once

#include "sdk/glossary.h"
#include "sdk/naming.h"

// For the game "tic-tac": tic-tac.proto, fray.tic_tac and fray.tic_tac.Game.
const char *proto_file_name(const char *game, struct arena *arena);
const char *proto_package_name(const char *game, struct arena *arena);
const char *proto_service_name(const char *game, struct arena *arena);

// The game's messages and enums, in the order of the file.
const struct glossary_entry *proto_glossary(const struct schema *schema, struct arena *arena);

// The values of all enums share one scope, the package's: so name them in the glossary's order.
const char **proto_enum_values(struct naming_scope *scope, const struct glossary_entry *entry,
                               struct arena *arena);

// A field of a message.
struct proto_field {
    const char *name;
    const struct type *type; // Of an item, if it is repeated.
    bool repeated, optional;
};

// A record has a field for each member, and a wrapped list has one. Numbers start at 1.
uint32_t proto_field_count(const struct type *message);
struct proto_field proto_field(const struct type *message, uint32_t number, struct arena *arena);
