// Declared names as identifiers, in the cases that languages use.
//
// A schema's fields and types differ in more than case and underscores, so they stay apart in any
// case, and with an underscore added. Enum values are free text, and need a scope.
#pragma once

#include "base/names.h"
#include "schema/schema.h"

// "maxHealth" and "max-health" become max_health, or MAX_HEALTH. What is not ASCII is dropped.
const char *naming_snake(const char *text, struct arena *arena);
const char *naming_upper(const char *text, struct arena *arena);

// "ship_kind" becomes ShipKind, and never has an underscore.
const char *naming_pascal(const char *name, struct arena *arena);

// "max_health" becomes maxHealth, and "NPCKind" npcKind.
const char *naming_camel(const char *name, struct arena *arena);

// Adds an underscore to a name that is among the reserved ones, a list ended by NULL.
const char *naming_avoid(const char *name, const char *const *reserved, struct arena *arena);

// Names that must differ in more than case and underscores. A zeroed scope is empty.
struct naming_scope {
    struct names taken;
};

// Takes a name, with a number added if it has been taken before: X, X_2, X_3.
const char *naming_claim(struct naming_scope *scope, const char *name, struct arena *arena);

// Claims an upper-case name for each of an enum's values. The prefix may be empty.
const char **naming_enum_values(struct naming_scope *scope, const struct type *type,
                                const char *prefix, struct arena *arena);
