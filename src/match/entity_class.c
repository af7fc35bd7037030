// A game's classes: the two that are built in, those in code, then the actors.
#include "match/entity_rules.h"

#include <jansson.h>
#include <stdlib.h>

#include "base/spelling.h"
#include "match/entity_traits.h"

const struct entity_class *class_find(const struct entity_rules *rules, const char *name,
                                      struct error *error) {
    const struct entity_class *class = names_find(&rules->class_names, name);
    if (!class && error) {
        struct spelling spelling = {.typed = name};
        for (uint32_t i = 0; i < rules->class_count; i++) {
            spelling_offer(&spelling, rules->classes[i].name);
        }
        error_set(error, ERROR_GAME, "the game has no class '%.80s'", name);
        spelling_advise(&spelling, error);
    }
    return class;
}

struct entity_class class_derive(const struct entity_rules *rules, const char *name,
                                 const struct entity_class *parent, struct arena *arena) {
    const struct entity_record *pattern = parent ? parent->pattern : rules->blank;
    return (struct entity_class){
        .name = name,
        .parent = parent,
        .code = parent ? parent->code : NULL,
        .pattern = (void *)arena_copy(arena, pattern, rules->record_size),
        .traits = parent ? parent->traits : rules->blank_traits,
        .spawn = parent ? parent->spawn : NULL,
    };
}

// Finds the class of that name, or adds it as a copy of its parent.
static struct entity_class *open_class(struct entity_rules *entities, struct arena *arena,
                                       const char *name, const struct entity_class *parent) {
    const struct entity_class *found = class_find(entities, name, NULL);
    if (found) {
        return &entities->classes[found - entities->classes];
    }
    struct entity_class *class = &entities->classes[entities->class_count];
    *class = class_derive(entities, name, parent, arena);
    class->number = entities->class_count++;
    names_add(&entities->class_names, name, class, arena);
    return class;
}

static bool take_traits(const struct entity_rules *entities, struct arena *arena,
                        struct entity_class *class, const json_t *traits, struct error *error) {
    char *json = json_dumps(traits, 0);
    bool taken =
        traits_override_json(entities->traits, &class->traits, json, class->name, arena, error);
    free(json);
    return taken;
}

bool class_take_json(const struct entity_rules *rules, struct entity_class *class, const char *json,
                     struct arena *arena, struct error *error) {
    json_t *fields = json_loads(json, JSON_REJECT_DUPLICATES, NULL);
    bool taken = json_is_object(fields) ||
                 error_set(error, ERROR_DECLARATION, "its fields must be a JSON object");
    json_t *traits = actors_take_traits(fields, rules->traits);
    taken = taken && take_traits(rules, arena, class, traits, error);
    json_decref(traits);
    for (void *at = json_object_iter(fields); taken && at; at = json_object_iter_next(fields, at)) {
        const struct entity_field *field =
            field_require(rules->fields, json_object_iter_key(at), error);
        taken = field &&
                field_set_json(field, class->pattern, json_object_iter_value(at), arena, error);
    }
    json_decref(fields);
    return taken;
}

static bool take_code(struct entity_rules *entities, struct arena *arena, const fray_class *code,
                      struct error *error) {
    const struct entity_class *parent =
        code->extends ? class_find(entities, code->extends, NULL) : NULL;
    struct entity_class *class = open_class(entities, arena, code->name, parent);
    if (parent && (class_is_built_in(parent) || class->parent != parent)) {
        return error_set(error, ERROR_DECLARATION,
                         "world and player neither extend a class nor can be extended");
    }
    if (class->code != (parent ? parent->code : NULL) || !code->name[0]) {
        return error_set(error, ERROR_DECLARATION, "each class needs a name of its own");
    }
    class->code = code;
    fray_entity *pattern = &class->pattern->entity;
    class->spawn = code->spawn ? code->spawn : class->spawn;
    pattern->think = code->think ? code->think : pattern->think;
    pattern->touch = code->touch ? code->touch : pattern->touch;
    pattern->blocked = code->blocked ? code->blocked : pattern->blocked;
    pattern->arrived = code->arrived ? code->arrived : pattern->arrived;
    return class_take_json(entities, class, code->fields ? code->fields : "{}", arena, error);
}

// An actor's fields include all that it inherits from other actors, less what it takes back. So
// each class starts from its ancestor in code, before any actor's fields are set.
static bool open_actor(struct entity_rules *entities, struct arena *arena,
                       const struct actor *actor, struct error *error) {
    const struct entity_class *parent =
        actor->parent ? class_find(entities, actor->parent, NULL) : NULL;
    if (parent && class_is_built_in(parent)) {
        error_set(error, ERROR_DECLARATION, "%s cannot extend %s, which only the engine makes",
                  actor->name, parent->name);
        return actors_blame(entities->actors, actor, NULL, error);
    }
    open_class(entities, arena, actor->name, parent);
    return true;
}

static bool take_actor(struct entity_rules *entities, struct arena *arena,
                       const struct actor *actor, struct error *error) {
    struct entity_class *class = open_class(entities, arena, actor->name, NULL);
    const char *name;
    json_t *value;
    json_object_foreach(actor->fields, name, value) {
        const struct entity_field *field = field_require(entities->fields, name, error);
        if (!field || !field_set_json(field, class->pattern, value, arena, error)) {
            error_prefix(error, "%s.", actor->name);
            return actors_blame(entities->actors, actor, name, error);
        }
    }
    return take_traits(entities, arena, class, actor->traits, error) ||
           actors_blame(entities->actors, actor, NULL, error);
}

static size_t count_code(const fray_entities *game) {
    size_t count = 0;
    while (game->classes && game->classes[count].name) {
        count++;
    }
    return count;
}

// Each class is taken after the one that it extends.
static bool take_all_code(struct rules *rules, struct entity_rules *entities, struct error *error) {
    struct arena *arena = &rules->schema.arena;
    size_t count = count_code(entities->game);
    bool *taken = ARENA_ARRAY(arena, bool, count + 1);
    for (size_t left = count; left > 0; left--) {
        const fray_class *code = NULL;
        bool ready = false;
        for (size_t i = 0; i < count && !ready; i++) {
            if (!taken[i]) {
                code = &entities->game->classes[i];
                ready = taken[i] = !code->extends || class_find(entities, code->extends, NULL);
            }
        }
        if (code &&
            !(ready
                  ? take_code(entities, arena, code, error)
                  : error_set(
                        error, ERROR_DECLARATION,
                        "it extends '%.80s', which is no class in code, or leads round in a circle",
                        code->extends))) {
            rules->culprit = code->name;
            return error_prefix(error, "in the class '%s', ", code->name);
        }
    }
    return true;
}

static bool load_actors(struct rules *rules, struct entity_rules *entities, struct error *error) {
    struct arena *arena = &rules->schema.arena;
    size_t code_count = count_code(entities->game);
    const char **classes = ARENA_ARRAY(arena, const char *, code_count + BUILT_IN_CLASS_COUNT + 1);
    const char **fields = ARENA_ARRAY(arena, const char *, ENTITY_MAX_FIELDS + 1);
    for (size_t i = 0; i < code_count; i++) {
        classes[i] = entities->game->classes[i].name;
    }
    classes[code_count + CLASS_WORLD] = "world";
    classes[code_count + CLASS_PLAYER] = "player";
    for (size_t i = 0; entities->fields[i].name; i++) {
        fields[i] = entities->fields[i].name;
    }
    struct actor_terms terms = {entities->game->actors, classes, fields, entities->traits};
    return actors_load(&rules->actors, rules->files, &terms, error);
}

bool entity_rules_add_classes(struct rules *rules, struct entity_rules *entities,
                              struct error *error) {
    struct arena *arena = &rules->schema.arena;
    size_t code_count = count_code(entities->game);
    entities->actors = &rules->actors;
    if (!load_actors(rules, entities, error)) {
        return false;
    }
    entities->classes = ARENA_ARRAY(arena, struct entity_class,
                                    BUILT_IN_CLASS_COUNT + code_count + rules->actors.count);
    open_class(entities, arena, "world", NULL);
    open_class(entities, arena, "player", NULL);
    if (!take_all_code(rules, entities, error)) {
        return false;
    }
    for (size_t i = 0; i < rules->actors.count; i++) {
        if (!open_actor(entities, arena, &rules->actors.list[i], error)) {
            return false;
        }
    }
    for (size_t i = 0; i < rules->actors.count; i++) {
        if (!take_actor(entities, arena, &rules->actors.list[i], error)) {
            return false;
        }
    }
    return true;
}
