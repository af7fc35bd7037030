#include "assets/actors.h"

#include <jansson.h>
#include <stdlib.h>

#include "assets/actor_file.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "base/string_list.h"

struct actor_sources {
    struct arena arena;
    struct json_file *files;
    size_t file_count;
    size_t size;    // Of those in the list, as JSON.
    json_t *places; // From every actor's name to its place in the list, or null until it has one.
};

// Objects merge, null removes, and anything else replaces. What is given later goes last, so that
// an heir's `origin` wins over its parent's `x`.
static void merge(json_t *target, json_t *overrides) {
    for (void *at = json_object_iter(overrides); at; at = json_object_iter_next(overrides, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        if (json_is_object(value)) {
            if (!json_is_object(json_object_get(target, key))) {
                json_object_set_new(target, key, json_object());
            }
            merge(json_object_get(target, key), value);
        } else {
            json_object_del(target, key);
            if (!json_is_null(value)) {
                json_object_set(target, key, value);
            }
        }
    }
}

const struct actor *actors_find(const struct actors *actors, const char *name) {
    const json_t *place =
        actors->sources && name ? json_object_get(actors->sources->places, name) : NULL;
    return json_is_integer(place) ? &actors->list[json_integer_value(place)] : NULL;
}

// The last file that gives an actor this key, or that defines it at all, for a NULL key.
static const struct json_file *find_giver(const struct actor_sources *sources, const char *name,
                                          const char *key) {
    for (size_t i = sources->file_count; i-- > 0;) {
        const json_t *definition = json_object_get(sources->files[i].root, name);
        if (definition && (!key || json_object_get(definition, key))) {
            return &sources->files[i];
        }
    }
    return NULL;
}

static bool blame(const struct actor_sources *sources, const char *name, const char *key,
                  struct error *error) {
    struct value_path actor = {.name = name};
    struct value_path field = {.parent = &actor, .name = key};
    return json_file_blame(find_giver(sources, name, key), key ? &field : &actor, error);
}

bool actors_blame(const struct actors *actors, const struct actor *actor, const char *field,
                  struct error *error) {
    const char *name = actor->name;
    for (const struct actor *giver = actor; giver; giver = actors_find(actors, giver->parent)) {
        if (find_giver(actors->sources, giver->name, field)) {
            return blame(actors->sources, giver->name, field, error);
        }
    }
    return blame(actors->sources, name, NULL, error);
}

static const char *parent_of(const struct actor_sources *sources, const char *name) {
    const struct json_file *giver = find_giver(sources, name, ACTOR_PARENT_KEY);
    const json_t *definition = giver ? json_object_get(giver->root, name) : NULL;
    return json_string_value(json_object_get(definition, ACTOR_PARENT_KEY));
}

struct resolving {
    struct actors *actors;
    const struct actor_terms *terms;
    struct error *error;
};

static bool refuse_parent(const struct resolving *resolving, const char *name, const char *parent) {
    const struct actor_sources *sources = resolving->actors->sources;
    struct spelling spelling = {.typed = parent};
    if (resolving->terms->classes) {
        spelling_offer_all(&spelling, resolving->terms->classes);
    }
    for (void *at = json_object_iter(sources->places); at;
         at = json_object_iter_next(sources->places, at)) {
        if (strcmp(json_object_iter_key(at), name) != 0) {
            spelling_offer(&spelling, json_object_iter_key(at));
        }
    }
    error_set(resolving->error, ERROR_DECLARATION, "%s extends '%.80s', which is no actor or class",
              name, parent);
    spelling_advise(&spelling, resolving->error);
    return blame(sources, name, ACTOR_PARENT_KEY, resolving->error);
}

static bool check_parent(const struct resolving *resolving, const char *name) {
    const struct actor_sources *sources = resolving->actors->sources;
    const char *const *classes = resolving->terms->classes;
    const char *parent = parent_of(sources, name);
    if (parent && strings_include(classes, name)) {
        error_set(resolving->error, ERROR_DECLARATION,
                  "%s is a class in the game's code, so it cannot extend another", name);
        return blame(sources, name, ACTOR_PARENT_KEY, resolving->error);
    }
    return !parent || json_object_get(sources->places, parent) ||
           strings_include(classes, parent) || refuse_parent(resolving, name, parent);
}

static bool refuse_cycle(const struct resolving *resolving, const char *const *line, size_t count) {
    error_set(resolving->error, ERROR_DECLARATION, "%s extends itself: ", line[0]);
    for (size_t i = 0; i < count; i++) {
        error_append(resolving->error, "%s -> ", line[i]);
    }
    error_append(resolving->error, "%s", line[0]);
    return blame(resolving->actors->sources, line[0], ACTOR_PARENT_KEY, resolving->error);
}

static bool check_ancestry(const struct resolving *resolving, const char *name) {
    const struct actor_sources *sources = resolving->actors->sources;
    const char *line[ACTORS_MAX_DEPTH + 1];
    size_t count = 0;
    for (const char *next = name; next; next = parent_of(sources, next)) {
        for (size_t i = 0; i < count; i++) {
            if (strcmp(line[i], next) == 0) {
                return refuse_cycle(resolving, line + i, count - i);
            }
        }
        if (count == COUNT_OF(line)) {
            error_set(resolving->error, ERROR_DECLARATION, "%s has more than %d ancestors", name,
                      ACTORS_MAX_DEPTH);
            return blame(sources, name, ACTOR_PARENT_KEY, resolving->error);
        }
        line[count++] = next;
    }
    return true;
}

json_t *actors_take_traits(json_t *fields, const struct type *traits) {
    json_t *taken = json_object();
    for (uint32_t i = 0; traits && i < traits->member_count; i++) {
        const char *name = traits->members[i].name;
        if (json_object_get(fields, name)) {
            json_object_set(taken, name, json_object_get(fields, name));
            json_object_del(fields, name);
        }
    }
    return taken;
}

// Gives an actor its place in the list, after its ancestors.
static bool resolve(const struct resolving *resolving, const char *name) {
    struct actors *actors = resolving->actors;
    struct actor_sources *sources = actors->sources;
    if (!name || !json_is_null(json_object_get(sources->places, name))) {
        return true;
    }
    const char *parent_name = parent_of(sources, name);
    if (!resolve(resolving, parent_name)) {
        return false;
    }
    json_object_set_new(sources->places, name, json_integer((json_int_t)actors->count));
    struct actor *actor = &actors->list[actors->count++];
    *actor = (struct actor){name, parent_name, .fields = json_object()};
    const struct actor *parent = actors_find(actors, parent_name);
    if (parent) {
        merge(actor->fields, parent->fields);
        merge(actor->fields, parent->traits);
    }
    for (size_t i = 0; i < sources->file_count; i++) {
        merge(actor->fields, json_object_get(sources->files[i].root, name));
    }
    json_object_del(actor->fields, ACTOR_PARENT_KEY);
    sources->size += json_dumpb(actor->fields, NULL, 0, JSON_COMPACT);
    actor->traits = actors_take_traits(actor->fields, resolving->terms->traits);
    if (sources->size > ACTORS_MAX_SIZE) {
        error_set(resolving->error, ERROR_DECLARATION,
                  "a game's actors, each with what it inherits, may have %d MiB of JSON",
                  ACTORS_MAX_SIZE >> 20);
        return blame(sources, name, NULL, resolving->error);
    }
    return true;
}

static bool read_files(struct actor_sources *sources, struct files *files,
                       const struct actor_terms *terms, struct error *error) {
    size_t count = strings_count(terms->files);
    sources->files = ARENA_ARRAY(&sources->arena, struct json_file, count);
    for (size_t i = 0; i < count; i++) {
        struct json_file *file = &sources->files[sources->file_count++];
        if (!actor_file_read(file, files, terms->files[i], terms, error)) {
            return false;
        }
        for (void *at = json_object_iter(file->root); at;
             at = json_object_iter_next(file->root, at)) {
            json_object_set_new(sources->places, json_object_iter_key(at), json_null());
        }
        if (json_object_size(sources->places) > ACTORS_MAX_COUNT) {
            return error_set(error, ERROR_DECLARATION, "%s:1: a game may have %d actors",
                             files_title(file->file->name), ACTORS_MAX_COUNT);
        }
    }
    return true;
}

bool actors_load(struct actors *actors, struct files *files, const struct actor_terms *terms,
                 struct error *error) {
    static bool (*const PASSES[])(const struct resolving *,
                                  const char *) = {check_parent, check_ancestry, resolve};
    *actors = (struct actors){0};
    if (!terms->files) {
        return true;
    }
    struct actor_sources *sources = actors->sources = memory_zeroed(sizeof *sources);
    json_t *places = sources->places = json_object();
    if (!read_files(sources, files, terms, error)) {
        return false;
    }
    actors->list = ARENA_ARRAY(&sources->arena, struct actor, json_object_size(places));
    for (size_t pass = 0; pass < COUNT_OF(PASSES); pass++) {
        for (void *at = json_object_iter(places); at; at = json_object_iter_next(places, at)) {
            if (!PASSES[pass](&(struct resolving){actors, terms, error},
                              json_object_iter_key(at))) {
                return false;
            }
        }
    }
    return true;
}

void actors_free(struct actors *actors) {
    struct actor_sources *sources = actors->sources;
    if (!sources) {
        return;
    }
    for (size_t i = 0; i < actors->count; i++) {
        json_decref(actors->list[i].fields);
        json_decref(actors->list[i].traits);
    }
    for (size_t i = 0; i < sources->file_count; i++) {
        json_decref(sources->files[i].root);
    }
    json_decref(sources->places);
    arena_free(&sources->arena);
    free(sources);
    *actors = (struct actors){0};
}
