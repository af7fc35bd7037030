// The classes of entity that scripts define. Each lasts for the level.
#include "base/spelling.h"
#include "base/text.h"
#include "match/addons/addon.h"
#include "match/addons/aftermath.h"
#include "match/addons/shares.h"
#include "match/entity_table.h"

const struct entity_class *addons_find_class(const struct addons *addons, const char *name) {
    for (uint32_t i = 0; addons && i < addons->class_count; i++) {
        if (strcmp(addons->classes[i]->name, name) == 0) {
            return addons->classes[i];
        }
    }
    return NULL;
}

static bool check_name(const struct addons *addons, const char *name, struct error *error) {
    size_t size = strlen(name);
    if (size == 0 || size > SCHEMA_MAX_NAME || !text_is_plain(name, size)) {
        return error_set(error, ERROR_GAME, "expected a class's name of 1 to %d bytes",
                         SCHEMA_MAX_NAME);
    }
    if (entities_find_class(addons->fray->entities, name, NULL)) {
        return error_set(error, ERROR_GAME,
                         "there is a class '%s' already; hook it, or extend it under another name",
                         name);
    }
    return addons->class_count < ADDON_MAX_CLASSES ||
           error_set(error, ERROR_GAME, "scripts may define %d classes", ADDON_MAX_CLASSES);
}

static const struct entity_class *find_parent(fray_context *fray, const char *name) {
    const struct entity_class *parent = entities_find_class(fray->entities, name, &fray->error);
    if (parent && class_is_built_in(parent)) {
        fray_fail(fray, "no class can extend %s, which only the engine makes", name);
    }
    return parent;
}

static struct entity_class *make_class(const struct entities *entities, const char *name,
                                       const struct entity_class *parent, const char *definition,
                                       struct arena *arena) {
    fray_context *fray = entities->fray;
    if (strlen(definition) > SHARE_MAX_CLASS_SIZE) {
        fray_fail(fray, "its fields and traits may take %d KiB as JSON",
                  SHARE_MAX_CLASS_SIZE >> 10);
        return NULL;
    }
    struct entity_class *class = ARENA_ARRAY(arena, struct entity_class, 1);
    *class = class_derive(entities->rules, arena_string(arena, name), parent, arena);
    class->number = entities->rules->class_count + fray->addons->class_count;
    class->definition = arena_string(arena, definition);
    return class_take_json(entities->rules, class, definition, arena, &fray->error) ? class : NULL;
}

struct entity_class *addons_define_class(struct addons *addons, const char *name,
                                         const char *parent, const char *definition) {
    fray_context *fray = addons->fray;
    struct entities *entities = entities_of(fray, "a class");
    if (!entities || !check_name(addons, name, &fray->error)) {
        return NULL;
    }
    const struct entity_class *ancestor = parent ? find_parent(fray, parent) : NULL;
    if (fray->error.code != ERROR_NONE) {
        return NULL;
    }
    // It is tried in scratch memory, so that one that is refused leaves nothing behind. A saved one
    // was sound on its level, which is yet to be loaded.
    const struct entity_class *trial =
        make_class(entities, name, ancestor, definition, &fray->scratch);
    if (!trial ||
        (script_is_acting(fray) && !aftermath_check_entity(entities, trial->pattern, NULL))) {
        error_prefix(&fray->error, "in the class '%s', ", name);
        return NULL;
    }
    struct entity_class *class =
        make_class(entities, name, ancestor, definition, &addons->level_arena);
    addons->classes[addons->class_count++] = class;
    return class;
}

// Offers the classes of the game and of the level, unless the level has this one.
static void find_meant(const struct entities *entities, struct spelling *spelling) {
    const fray_level *level = entities->level;
    for (uint32_t i = 0; i < level->object_count; i++) {
        if (strcmp(level->objects[i].class_name, spelling->typed) == 0) {
            return;
        }
    }
    for (uint32_t i = 0; i < level->object_count; i++) {
        spelling_offer(spelling, level->objects[i].class_name);
    }
    for (uint32_t i = 0; i < entities->rules->class_count; i++) {
        spelling_offer(spelling, entities->rules->classes[i].name);
    }
}

void addons_check_implied(const struct addons *addons) {
    for (uint32_t i = 0; addons && i < addons->class_count; i++) {
        struct spelling spelling = {.typed = addons->classes[i]->name};
        if (addons->classes[i]->implied) {
            find_meant(addons->fray->entities, &spelling);
        }
        if (spelling.nearest[0] && !addons_find_class(addons, spelling.nearest)) {
            addons_warn(addons,
                        "a script hooks the class '%s', which neither the game nor %s has; "
                        "did it mean '%s'?",
                        spelling.typed, addons->fray->entities->level->name, spelling.nearest);
        }
    }
}
