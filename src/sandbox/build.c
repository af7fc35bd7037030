#include "sandbox/build.h"

// OpenSSL's newer interface spends milliseconds on setting itself up.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>
#include <string.h>

#include "base/disk.h"
#include "sandbox/job.h"
#include "sandbox/recipe.h"

enum {
    KEY_SIZE = 20 // Bytes of the hash that name a bot in the cache.
};

void workshop_close(struct workshop *workshop) {
    cache_close(&workshop->cache);
    arena_free(&workshop->arena);
    workshop->languages = NULL;
}

struct language *workshop_languages(struct workshop *workshop, struct error *error) {
    if (!workshop->languages) {
        workshop->languages = languages_read(&workshop->arena, error);
    }
    return workshop->languages;
}

const struct toolchain *workshop_toolchain(struct workshop *workshop, struct language *language,
                                           struct error *error) {
    return toolchain_find(language, &workshop->arena, error);
}

// One bot, on its way to a launch.
struct build {
    struct workshop *workshop;
    struct bundle bundle;
    struct sdk_output sdk;
    struct recipe recipe;
    struct error *error;
};

// Each piece follows its size, so that no two lists of pieces give the same bytes.
static void hash_piece(SHA256_CTX *hash, struct span piece) {
    uint64_t size = piece.size;
    SHA256_Update(hash, &size, sizeof size);
    SHA256_Update(hash, piece.bytes, piece.size);
}

static void hash_text(SHA256_CTX *hash, const char *text) {
    hash_piece(hash, (struct span){(const uint8_t *)text, strlen(text)});
}

// Two uploads must never share a key, whatever their authors try.
static const char *make_key(struct build *build) {
    const struct bundle *bundle = &build->bundle;
    SHA256_CTX hash;
    SHA256_Init(&hash);
    hash_text(&hash, FRAY_VERSION);
    hash_text(&hash, bundle->confined ? "confined" : "free");
    hash_text(&hash, bundle->language->row);
    hash_text(&hash, bundle->language->toolchain->identity);
    hash_text(&hash, bundle->entry);
    for (const struct sdk_file *file = build->sdk.files; file; file = file->next) {
        hash_text(&hash, file->name);
        hash_piece(&hash, buffer_span(&file->content));
    }
    hash_text(&hash, "");
    for (size_t i = 0; i < bundle->count; i++) {
        hash_text(&hash, bundle->files[i].name);
        hash_text(&hash, bundle->files[i].is_alias ? "alias" : "file");
        hash_piece(&hash, bundle->files[i].content);
    }
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256_Final(digest, &hash);
    const char *key = "";
    for (size_t i = 0; i < KEY_SIZE; i++) {
        key = arena_format(&build->bundle.arena, "%s%02x", key, digest[i]);
    }
    return key;
}

static const char *name_in(struct build *build, const char *part, const char *name) {
    return arena_format(&build->bundle.arena, "%s/%s", part, name);
}

// This also mends a copy that has been damaged, or changed by its bot.
static bool store_sources(struct build *build, struct cache_entry *entry) {
    bool stored = true;
    for (const struct sdk_file *file = build->sdk.files; stored && file; file = file->next) {
        stored = cache_store(entry, name_in(build, RECIPE_SDK, file->name),
                             buffer_span(&file->content), false, build->error);
    }
    for (size_t i = 0; stored && i < build->bundle.count; i++) {
        const struct bundle_file *file = &build->bundle.files[i];
        stored = cache_store(entry, name_in(build, RECIPE_BOT, file->name), file->content, false,
                             build->error);
    }
    return stored;
}

// Links the first part of a name in one of the entry's folders into another.
static bool link_top(struct build *build, struct cache_entry *entry, const char *name,
                     const char *from, const char *to) {
    const char *top = arena_copy(&build->bundle.arena, name, strcspn(name, "/"));
    return cache_link(entry, name_in(build, to, top), name_in(build, from, top), build->error);
}

static const char *entry_folder(struct build *build) {
    return disk_folder_of(name_in(build, RECIPE_BOT, build->bundle.entry), &build->bundle.arena);
}

// The fresh SDK stands where the bot's own copy stood, for a source that imports it by its path.
static bool link_sdk(struct build *build, struct cache_entry *entry) {
    for (const struct sdk_file *file = build->sdk.files; file; file = file->next) {
        if (strchr(file->name, '/') &&
            !link_top(build, entry, file->name, RECIPE_SDK, entry_folder(build))) {
            return false;
        }
    }
    return true;
}

// A program finds its data beside itself, as well as in its working folder.
static bool link_data(struct build *build, struct cache_entry *entry) {
    const char *folder = entry_folder(build);
    const char *path = name_in(build, entry->folder, folder);
    for (const char *const *name = disk_list(path, &build->bundle.arena); *name; name++) {
        if (!link_top(build, entry, *name, folder, RECIPE_PRODUCT)) {
            return false;
        }
    }
    return true;
}

static bool has_neighbours(struct build *build) {
    struct bundle *bundle = &build->bundle;
    for (const char *const *name = disk_list(bundle->own_folder, &bundle->arena); *name; name++) {
        if (language_is_source(bundle->language, *name) && strcmp(*name, bundle->entry) != 0) {
            return true;
        }
    }
    return false;
}

static void explain_failure(struct build *build) {
    struct bundle *bundle = &build->bundle;
    bool refused = build->error->code == ERROR_REFUSED;
    error_prefix(build->error, "cannot build %s: %s", bundle->path, refused ? "the compiler " : "");
    if (refused && bundle->is_lone_file && has_neighbours(build)) {
        error_append(build->error,
                     "; a file is built alone, so if it needs those beside it, name the folder "
                     "that holds its %s",
                     bundle->language->entry);
    }
}

static bool compile(struct build *build, struct cache_entry *entry, const char *product) {
    struct job job = {.seconds = BUILD_SECONDS, .max_product_size = BUILD_MAX_PRODUCT_SIZE};
    const char *scratch = name_in(build, entry->folder, RECIPE_SCRATCH);
    disk_remove(scratch); // A killed build's.
    if (!recipe_build(&build->recipe, &job.launch, build->error) ||
        !disk_make_folder(scratch, build->error)) {
        return false;
    }
    struct job_report report;
    bool built = job_run(&job, &report, build->error);
    disk_remove(scratch);
    if (report.log.size > 0) {
        buffer_text(&report.log, report.log.bytes[report.log.size - 1] == '\n' ? "" : "\n");
        log_write(&build->workshop->log, LOG_GAME_SEAT, (char *)report.log.bytes, report.log.size);
    }
    if (!built) {
        explain_failure(build);
    }
    built = built && cache_store(entry, product, buffer_span(&report.product), true, build->error);
    job_report_free(&report);
    return built;
}

static bool supply_product(struct build *build, struct cache_entry *entry) {
    const char *product = name_in(build, RECIPE_PRODUCT, build->bundle.language->product);
    return disk_size_of(name_in(build, entry->folder, product)) > 0 ||
           compile(build, entry, product);
}

// A sandbox shows the SDK read-only, so an interpreter cannot keep what it compiles there. This
// only saves time, and so may fail. An image's interpreter is not the host's to run.
static void precompile_sdk(struct build *build) {
    struct job job = {.seconds = BUILD_SECONDS};
    struct job_report report;
    struct error ignored;
    const struct language *language = build->bundle.language;
    if (build->bundle.confined && !language->toolchain->image &&
        language->precompile.words.count > 0 &&
        recipe_precompile(&build->recipe, &job.launch, &ignored)) {
        job_run(&job, &report, &ignored);
        job_report_free(&report);
    }
}

// A link never takes the product's name, as it is made only once the product is there.
static bool fill_entry(struct build *build, struct cache_entry *entry) {
    if (!store_sources(build, entry)) {
        return false;
    }
    if (entry->has_grown) {
        precompile_sdk(build);
    }
    return link_sdk(build, entry) && (!language_is_built(build->bundle.language) ||
                                      (supply_product(build, entry) && link_data(build, entry)));
}

static bool supply_image(struct build *build, const struct image *base, struct cache_entry *entry) {
    struct recipe *recipe = &build->recipe;
    recipe->image =
        image_supply(base, entry, recipe_parts(recipe, false), recipe->arena, build->error);
    return recipe->image;
}

// The engine would fail on such a name, and the host would get the blame.
static bool check_names(const struct build *build) {
    const struct bundle *bundle = &build->bundle;
    for (size_t i = 0; bundle->language->toolchain->image && i < bundle->count; i++) {
        if (!image_admits_name(bundle->files[i].name)) {
            return error_set(build->error, ERROR_REFUSED,
                             "%s: %s cannot be in an image, where .wh. marks a deleted file; "
                             "rename it",
                             bundle->path, bundle->files[i].name);
        }
    }
    return true;
}

static bool make_copy(struct build *build) {
    struct workshop *workshop = build->workshop;
    struct cache_entry entry;
    if (!cache_enter(&workshop->cache, make_key(build), &entry, &workshop->arena, build->error)) {
        return false;
    }
    build->recipe.copy = entry.folder;
    const struct image *base = build->bundle.language->toolchain->image;
    bool filled = fill_entry(build, &entry) && (!base || supply_image(build, base, &entry));
    if (cache_leave(&entry) && base) {
        image_sweep(&base->engine, &workshop->cache);
    }
    return filled;
}

// What it offers to editors is no part of a build.
static bool generate_sdk(struct build *build) {
    const char *name = build->bundle.language->sdk;
    const struct sdk_language *language = name ? sdk_find_language(name, build->error) : NULL;
    bool generated = !name || (language && language->generate(&build->sdk, build->error));
    for (struct sdk_file **place = &build->sdk.files; *place;) {
        if ((*place)->offered) {
            buffer_free(&(*place)->content);
            *place = (*place)->next;
        } else {
            place = &(*place)->next;
        }
    }
    return generated;
}

// The row's own files join the SDK, so that they are hashed with it and found at the same place.
static bool add_sdk_files(struct build *build) {
    const struct language *language = build->bundle.language;
    struct words paths = {0};
    if (!setting_fill(&language->sdk_files, language->toolchain->blanks, &paths, &build->sdk.arena,
                      build->error)) {
        return false;
    }
    for (size_t i = 0; i < paths.count; i++) {
        struct buffer *content = sdk_add_file(&build->sdk, disk_name_of(paths.items[i]));
        if (!disk_read(paths.items[i], BUNDLE_MAX_SIZE, content, build->error)) {
            return error_prefix(build->error, "%s: ", language->sdk_files.origin);
        }
    }
    return true;
}

static bool supply_sdk_in_place(struct build *build) {
    const char *name = build->bundle.language->sdk;
    if (name) {
        build->recipe.sdk_in_place = sdk_cached(sdk_find_language(name, build->error),
                                                build->sdk.game, build->recipe.arena, build->error);
    }
    return !name || build->recipe.sdk_in_place;
}

static bool can_run_in_place(const struct bundle *bundle) {
    return !language_is_built(bundle->language) && bundle->language->sdk_files.words.count == 0 &&
           !bundle_has_unclean_sources(bundle);
}

static bool find_toolchain(struct build *build) {
    struct language *language = build->bundle.language;
    if (workshop_toolchain(build->workshop, language, build->error)) {
        return true;
    }
    if (build->recipe.order->for_stranger && build->error->code == ERROR_NOT_FOUND) {
        error_set(build->error, ERROR_NOT_FOUND,
                  "%s is not installed on this server; tell the organiser.", language->name);
    }
    return false;
}

// Outside the sandbox a bot works in its own folder, and one that needs no compiler also runs from
// there, where its debugger and its tracebacks expect it.
static bool place_bot(struct build *build) {
    struct bundle *bundle = &build->bundle;
    if (!find_toolchain(build) || !generate_sdk(build) || !add_sdk_files(build)) {
        return false;
    }
    build->recipe.sdk = build->sdk.files;
    if (!bundle->confined && bundle->own_folder && !bundle_has_unclean_names(bundle)) {
        build->recipe.own_folder = arena_string(build->recipe.arena, bundle->own_folder);
    }
    if (build->recipe.own_folder && can_run_in_place(bundle)) {
        return supply_sdk_in_place(build);
    }
    return bundle_read(bundle, build->sdk.files, build->error) && check_names(build) &&
           make_copy(build);
}

bool build_bot(struct workshop *workshop, const struct build_order *order, struct launch *launch,
               struct error *error) {
    struct build build = {
        .workshop = workshop,
        .bundle = {.path = order->path,
                   .confined = order->confined,
                   .languages = workshop_languages(workshop, error)},
        .sdk = {.game = &order->game},
        .recipe = {.order = order, .bundle = &build.bundle, .arena = &workshop->arena},
        .error = error,
    };
    bool built = build.bundle.languages && bundle_open(&build.bundle, error) && place_bot(&build) &&
                 recipe_run(&build.recipe, launch, error);
    launch->language = built ? build.bundle.language->name : NULL;
    for (struct sdk_file *file = build.sdk.files; file; file = file->next) {
        buffer_free(&file->content);
    }
    arena_free(&build.sdk.arena);
    bundle_close(&build.bundle);
    return built;
}
