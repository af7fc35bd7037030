#include "sandbox/image.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/disk.h"
#include "fray/game.h"
#include "sandbox/environment.h"

enum {
    SWEEP_BATCH = 64
};

static const char DEFAULT_PATH[] = "/usr/local/bin:/usr/bin:/bin";
static const char LOCAL[] = "localhost/"; // Begins the name of an image that cannot be pulled.
static const char RECIPE_FILE[] = "Dockerfile"; // Both engines find it by this name.

static const char *id_in(const json_t *list) {
    return json_string_value(json_object_get(json_array_get(list, 0), "Id"));
}

// A list of one, which the caller frees; or NULL.
static json_t *inspect(const struct engine *engine, const char *name, struct error *error) {
    struct buffer text = {0};
    bool answered = engine_run(engine, FRAY_STRINGS("image", "inspect", name), &text, error);
    json_t *list = answered ? json_loads(buffer_string(&text), 0, NULL) : NULL;
    buffer_free(&text);
    if (answered && !id_in(list)) {
        error_set(error, ERROR_SYSTEM, "%s does not answer as Podman or Docker would",
                  engine->name);
        json_decref(list);
        return NULL;
    }
    return list;
}

// Podman shows a trigger only in the image's history.
static bool has_triggers(const json_t *facts) {
    const json_t *history = json_object_get(facts, "History");
    for (size_t i = 0; i < json_array_size(history); i++) {
        const char *step =
            json_string_value(json_object_get(json_array_get(history, i), "created_by"));
        if (step && strstr(step, "#(nop) ONBUILD ")) {
            return true;
        }
    }
    return json_array_size(json_object_get(json_object_get(facts, "Config"), "OnBuild")) > 0;
}

static bool read_facts(struct image *image, const json_t *facts, struct arena *arena,
                       struct error *error) {
    const json_t *config = json_object_get(facts, "Config");
    const json_t *variables = json_object_get(config, "Env");
    image->id = arena_string(arena, json_string_value(json_object_get(facts, "Id")));
    environment_set(&image->environment, "PATH", DEFAULT_PATH, arena);
    for (size_t i = 0; i < json_array_size(variables); i++) {
        const char *variable = json_string_value(json_array_get(variables, i));
        const char *sign = variable ? strchr(variable, '=') : NULL;
        if (sign) {
            environment_set(&image->environment,
                            arena_copy(arena, variable, (size_t)(sign - variable)), sign + 1,
                            arena);
        }
    }
    const char *flaw = json_object_size(json_object_get(config, "Volumes")) > 0
                           ? "a VOLUME, where a bot could write without limit"
                       : has_triggers(facts) ? "an ONBUILD step, which would run outside the limits"
                                             : NULL;
    return !flaw || error_set(error, ERROR_SYSTEM, "the image %s has %s; choose one without",
                              image->name, flaw);
}

const struct image *image_find_base(const struct engine *engine, const struct language *language,
                                    struct arena *arena, struct error *error) {
    if (!language->image) {
        error_set(error, ERROR_SYSTEM,
                  "%s has no base image; name one as its \"image\" in languages.json",
                  language->name);
        return NULL;
    }
    struct error cause;
    json_t *list = inspect(engine, language->image, &cause);
    if (!list) {
        const char *cure =
            strncmp(language->image, LOCAL, strlen(LOCAL)) == 0
                ? arena_format(arena, "make or tag one as %s", language->image)
                : arena_format(arena, "run `%s pull %s`", engine->name, language->image);
        error_set(error, ERROR_SYSTEM,
                  "the base image for %s is missing; %s, or name another as its \"image\" in "
                  "languages.json (%s)",
                  language->name, cure, cause.message);
        return NULL;
    }
    struct image *image = ARENA_ARRAY(arena, struct image, 1);
    *image = (struct image){.engine = *engine, .name = language->image};
    bool usable = read_facts(image, json_array_get(list, 0), arena, error);
    json_decref(list);
    return usable ? image : NULL;
}

// Whether the name leads to an image, and to this one unless `id` is NULL.
static bool leads_to(const struct engine *engine, const char *name, const char *id) {
    struct error ignored;
    json_t *list = inspect(engine, name, &ignored);
    bool leads = list && (!id || strcmp(id_in(list), id) == 0);
    json_decref(list);
    return leads;
}

bool image_exists(const struct image *image) {
    return leads_to(&image->engine, image->name, NULL);
}

// A layer has no way to escape the mark of a deleted file.
bool image_admits_name(const char *name) {
    return strncmp(name, ".wh.", strlen(".wh.")) != 0 && !strstr(name, "/.wh.");
}

// Several caches may share an engine, so each has a repository of its own.
static const char *repository_of(const struct cache *cache, struct arena *arena) {
    return arena_format(arena, "%sfray-%016" PRIx64, LOCAL,
                        (uint64_t)XXH3_64bits(cache->folder, strlen(cache->folder)));
}

static bool store_recipe(const struct image *base, struct cache_entry *entry, struct words folders,
                         struct error *error) {
    struct buffer text = {0};
    buffer_format(&text, "FROM %s\n", base->name);
    for (size_t i = 0; i < folders.count; i++) {
        buffer_format(&text, "COPY %s /%s\n", folders.items[i], folders.items[i]);
    }
    bool stored = cache_store(entry, RECIPE_FILE, buffer_span(&text), false, error);
    buffer_free(&text);
    return stored;
}

// Docker takes a base only by its name, which may have been given to another image since.
static bool make(const struct image *base, const char *name, struct cache_entry *entry,
                 struct arena *arena, struct error *error) {
    const struct engine *engine = &base->engine;
    if (!leads_to(engine, base->name, base->id)) {
        return error_set(error, ERROR_SYSTEM, "the image %s has just been changed or removed",
                         base->name);
    }
    struct words words = {0};
    words_add_all(&words,
                  FRAY_STRINGS("build", "--quiet", "--force-rm", "--network=none", "--label",
                               ENGINE_LABEL, "--tag", name),
                  arena);
    if (engine->is_podman) {
        words_add_all(&words, FRAY_STRINGS("--pull=never", "--layers=false"), arena);
    }
    words_add(&words, entry->folder, arena);
    entry->has_grown = true;
    return engine_run(engine, words.items, NULL, error);
}

const struct image *image_supply(const struct image *base, struct cache_entry *entry,
                                 struct words folders, struct arena *arena, struct error *error) {
    struct image *image = ARENA_ARRAY(arena, struct image, 1);
    *image = *base;
    image->name = arena_format(arena, "%s:%s", repository_of(entry->cache, arena),
                               disk_name_of(entry->folder));
    image->id = image->name;
    return image_exists(image) || (store_recipe(base, entry, folders, error) &&
                                   make(base, image->name, entry, arena, error))
               ? image
               : NULL;
}

// Takes keys from the listing, and removes some images with one command. Their places in the cache
// are kept empty meanwhile. One that cannot be removed now is found again by the next sweep.
static void sweep_some(const struct engine *engine, const struct cache *cache, char **listing,
                       struct arena *arena) {
    struct words command = words_of("rmi", arena);
    int claims[SWEEP_BATCH];
    int count = 0;
    while (*listing && count < SWEEP_BATCH) {
        const char *key = strsep(listing, "\n");
        bool is_key = key[0] && !key[strspn(key, "0123456789abcdef")];
        claims[count] = is_key ? cache_claim_vacancy(cache, key) : -1;
        if (claims[count] >= 0) {
            words_add(&command, arena_format(arena, "%s:%s", repository_of(cache, arena), key),
                      arena);
            count++;
        }
    }
    struct error ignored;
    if (count > 0) {
        engine_run(engine, command.items, NULL, &ignored);
    }
    while (count > 0) {
        close(claims[--count]);
    }
}

void image_sweep(const struct engine *engine, const struct cache *cache) {
    struct arena arena = {0};
    struct buffer listing = {0};
    struct error ignored;
    engine_run(engine, FRAY_STRINGS("images", "--format", "{{.Tag}}", repository_of(cache, &arena)),
               &listing, &ignored);
    for (char *rest = arena_string(&arena, buffer_string(&listing)); rest;) {
        sweep_some(engine, cache, &rest, &arena);
    }
    buffer_free(&listing);
    arena_free(&arena);
}
