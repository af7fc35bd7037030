#include "runner/game.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>

#include "base/files_mods.h"
#include "base/memory.h"
#include "base/shortage.h"
#include "base/string_list.h"
#include "base/text.h"
#include "match/mod_manifest.h"
#include "runner/lineage.h"
#include "script/addon/host.h"

struct files *game_mount(const struct game_request *request, struct error *error) {
    struct arena arena = {0};
    struct lineage lineage;
    lineage_open(&lineage, request, &arena, error);
    arena_free(&arena);
    return lineage.files;
}

// With none of the request's mods or mounts.
static struct files *mount_alone(const struct game_request *game, struct error *error) {
    return game ? game_mount(&(struct game_request){game->name, .bases = game->bases}, error)
                : files_without_game();
}

struct mod_card game_describe_mod(const struct game_request *game, const char *mod,
                                  struct arena *arena) {
    struct mod_card card = {.name = files_mod_name(mod, arena)};
    struct error error;
    struct mod_manifest manifest = {0};
    struct files *files = mount_alone(game, &error);
    bool sound =
        files && files_add_mods(files, FRAY_STRINGS(mod), &error) && files_read_mods(files, &error);
    const char *name = arena_format(arena, "@%s/" MOD_MANIFEST, card.name);
    const struct file *file = sound ? files_find(files, name, FILE_RULES) : NULL;
    sound = sound && (!file || mod_manifest_read(&manifest, file, arena, &error));
    card.title = manifest.title ? manifest.title : card.name;
    card.summary = manifest.summary ? manifest.summary : "";
    card.game = manifest.game;
    card.problem = sound ? NULL : arena_string(arena, error.message);
    mod_manifest_free(&manifest);
    files_free(files);
    return card;
}

const struct mod_card *game_list_mods(const struct game_request *game, struct arena *arena,
                                      struct error *error) {
    struct files *files = mount_alone(game, error);
    if (!files) {
        return NULL;
    }
    const char *const *names = files_bundled_mods(files, arena);
    files_free(files);
    size_t count = strings_count(names);
    struct mod_card *cards = ARENA_ARRAY(arena, struct mod_card, count + 1);
    for (size_t i = 0; i < count; i++) {
        cards[i] = game_describe_mod(game, names[i], arena);
    }
    return cards;
}

static bool is_mods_mistake(const struct files *files, const struct error *error) {
    const struct file *blamed = files_find_blamed(files, error->message);
    return blamed && files_is_of_mod(blamed->name);
}

static bool open_native(struct game *game, const struct place *place, bool trusted,
                        struct error *error) {
    const char *path = arena_format(&game->arena, "%s/%s", place->root, place->entry);
    if (!trusted && !place->bundled) { // Opening a library already runs its code.
        return error_set(error, ERROR_REFUSED,
                         "%s is native code, which can do all that you can; add --trust to run it",
                         path);
    }
    errno = 0; // Refused memory, the loader may say that there is no such file.
    game->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    shortage_check(!game->library && errno == ENOMEM);
    if (!game->library) {
        return error_set(error, ERROR_GAME, "cannot load %s", dlerror());
    }
    const fray_game *description = dlsym(game->library, "fray_native_game");
    if (!description) {
        return error_set(error, ERROR_GAME, "%s is no Fray game: it has no fray_native_game", path);
    }
    return rules_prepare(&game->rules, description, game->files, error) ||
           (!is_mods_mistake(game->files, error) && error_prefix(error, "%s: ", path));
}

// A saved match goes on under the rules that it began with. Returns the first that has changed, the
// game's own before any other; or NULL.
static const struct file *provide_sources(struct game *game, const struct game_request *request,
                                          struct place *place) {
    struct error note;
    struct files *present = game_mount(request, &note);
    const struct file *changed = NULL;
    for (const struct file *saved = request->savegame->sources; saved; saved = saved->next) {
        if (saved->by_hash) {
            continue;
        }
        bool is_entry = saved == request->savegame->sources && files_is_module(saved->name);
        struct file named = {is_entry ? place->entry : saved->name, .hash = saved->hash};
        const struct file *file = present ? files_read_source(present, &named, &note) : NULL;
        if ((!file || file->hash != saved->hash) && (!changed || !files_is_added(saved->name))) {
            changed = saved;
        }
        files_provide(game->files, saved->name, saved->content);
        place->entry = is_entry ? saved->name : place->entry;
    }
    files_free(present);
    return changed;
}

static bool check_saved_name(const struct game *game, const struct savegame *savegame,
                             struct error *error) {
    const char *name = game->rules.game->name;
    return strcmp(name, savegame->game_name) == 0 ||
           error_set(error, ERROR_MISMATCH, "the savegame is a match of %s, not of %s",
                     savegame->game_name, name);
}

// Other sources may be another game's. A game that no longer loads gets the benefit of the doubt.
static bool check_present_name(const struct game_request *request, struct error *error) {
    struct game_request plain = {request->name, request->trusted, .enclosed = request->enclosed};
    struct game *present = game_open(&plain, error);
    bool accepted = !present || check_saved_name(present, request->savegame, error);
    game_close(present);
    return accepted;
}

static bool restore_sources(struct game *game, const struct game_request *request,
                            struct place *place, struct error *error) {
    if (!savegame_check_levels(request->savegame, game->files, error)) {
        return false;
    }
    const struct file *changed = provide_sources(game, request, place);
    const char *gone = files_gone_mod(game->files);
    if (changed && !check_present_name(request, error)) {
        return false;
    }
    if (changed || gone) {
        const char *what = gone ? arena_format(&game->arena, "the mod %s", gone)
                           : files_is_added(changed->name) ? files_title(changed->name)
                                                           : "the game";
        const char *warning = arena_format(
            &game->arena, "fray: warning: %s has %s since the save; the saved version is used\n",
            what, gone ? "gone" : "changed");
        log_write(&request->log, LOG_GAME_SEAT, warning, strlen(warning));
    }
    return true;
}

// A Lua game's entry comes before all other sources. If it cannot be read, loading it says why.
static bool read_sources(struct game *game, const struct place *place, struct error *error) {
    const char *gone = files_gone_mod(game->files);
    if (gone) {
        return error_set(error, ERROR_MISMATCH, "the mod %s has gone; say where it is with --mod",
                         gone);
    }
    bool lacks_entry =
        files_is_module(place->entry) && !files_read(game->files, place->entry, FILE_RULES, error);
    return lacks_entry || files_read_mods(game->files, error);
}

static bool load(struct game *game, const struct game_request *request, struct error *error) {
    struct lineage lineage;
    if (!lineage_open(&lineage, request, &game->arena, error)) {
        return false;
    }
    struct place *base = lineage_base(&lineage);
    game->files = lineage.files;
    game->location = lineage.places[0].location;
    game->base = base->location;
    if (request->savegame ? !restore_sources(game, request, base, error)
                          : !read_sources(game, base, error)) {
        return false;
    }
    if (text_ends_with(base->entry, ".so")) {
        return open_native(game, base, request->trusted, error);
    }
    game->script = script_open(game->files, base->entry, request->log, &game->rules, error);
    return game->script;
}

struct game *game_open(const struct game_request *request, struct error *error) {
    struct game *game = memory_zeroed(sizeof *game);
    if (!load(game, request, error) ||
        (request->savegame && !check_saved_name(game, request->savegame, error))) {
        game_close(game);
        return NULL;
    }
    game->rules.script_host = &LUA_SCRIPT_HOST;
    game->rules.trusted = request->trusted;
    catalog_choose_depot(game->rules.catalog, request->depot);
    return game;
}

void game_close(struct game *game) {
    if (game) {
        rules_free(&game->rules);
        script_free(game->script);
        if (game->library) {
            dlclose(game->library);
        }
        files_free(game->files);
        arena_free(&game->arena);
        free(game);
    }
}
