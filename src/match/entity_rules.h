// What a game says about its entities, checked: its fields and its classes.
#pragma once

#include "base/names.h"
#include "match/entity_field.h"
#include "match/rules.h"

enum {
    ENTITY_MAX_FIELDS = 256, // The engine's and the game's together.
    ENTITY_MAX_DATA_SIZE = 4096,
    ENTITY_MAX_REWIND_MS = 10000,
};

// Every game has these classes, in these places.
enum {
    CLASS_WORLD,
    CLASS_PLAYER,
    BUILT_IN_CLASS_COUNT,
};

struct entity_class {
    const char *name;
    const struct entity_class *parent; // What it extends, or NULL.
    const fray_class *code;            // Its own or its nearest ancestor's, or NULL.
    struct entity_record *pattern;     // What its entities start as.
    fray_value traits;                 // A valid record.
    fray_think *spawn;
    uint32_t number; // Its place among the game's. Those that scripts define follow.

    // Of one that a script has defined.
    const char *definition; // Its own fields and traits, as JSON.
    bool implied;           // It has only been named by a hook.
};

// It lies in the arena of the rules' schema.
struct entity_rules {
    const fray_entities *game;
    struct entity_field *fields;         // The engine's, then the game's, then one without a name.
    const struct entity_field *declared; // Where the game's start.
    const struct entity_field **carried; // The spawn parameters, ended by NULL.
    size_t data_size, record_size;
    struct entity_record *blank; // What a class starts as.
    const struct actors *actors;
    const struct type *traits;
    fray_value blank_traits;
    struct entity_class *classes;
    uint32_t class_count;
    struct names class_names;
    uint32_t rewind_ticks;
    double tick_rate; // 1 in a game that has none.
};

// Sets `rules->entities`, for a game that has the capability.
bool entity_rules_prepare(struct rules *rules, struct error *error);

// One of its steps: the built-in classes, those in code, then the actors.
bool entity_rules_add_classes(struct rules *rules, struct entity_rules *entities,
                              struct error *error);

// The class of this name, or NULL. With an error, that suggests the nearest.
const struct entity_class *class_find(const struct entity_rules *rules, const char *name,
                                      struct error *error);

// A copy of the parent, or without one, a blank class.
struct entity_class class_derive(const struct entity_rules *rules, const char *name,
                                 const struct entity_class *parent, struct arena *arena);

// Sets the fields and traits that a JSON object names.
bool class_take_json(const struct entity_rules *rules, struct entity_class *class, const char *json,
                     struct arena *arena, struct error *error);

static inline bool class_is_built_in(const struct entity_class *class) {
    return class->number < BUILT_IN_CLASS_COUNT;
}

static inline bool class_is(const struct entity_class *class, const struct entity_class *ancestor) {
    while (class && class != ancestor) {
        class = class->parent;
    }
    return class;
}
