#include "match/mod_levels.h"

#include "assets/catalog.h"

// One that a savegame has brought is played, whatever is mounted.
static bool check_level(const struct rules *rules, struct catalog *trial, const char *name,
                        struct error *error) {
    if (!files_is_tiled(name) || !files_spelling(rules->files, name) ||
        files_find(rules->files, name, FILE_RULES)) {
        return true;
    }
    const char *failure = catalog_find(trial, ASSET_LEVEL, name)->failure;
    return !failure || error_set(error, ERROR_VALUE, "%s (%s)", failure,
                                 files_is_from_mod(rules->files, name) ? "the level is a mod's"
                                                                       : "with these mods");
}

static bool check_folder(const struct rules *rules, struct catalog *trial, const char *folder,
                         struct error *error) {
    struct arena arena = {0};
    bool sound = true;
    for (const char *const *name = files_list(rules->files, folder, "", &arena); sound && *name;
         name++) {
        sound = !files_is_from_mod(rules->files, *name) || check_level(rules, trial, *name, error);
    }
    arena_free(&arena);
    return sound;
}

// They are read into files of their own, as a level that no match enters is no part of a replay.
bool mod_levels_check(struct rules *rules, struct error *error) {
    if (!rules->entities || !rules_have_mods(rules)) {
        return true;
    }
    const char *first = rules->game->entities.level ? rules->game->entities.level : "";
    const char *slash = strrchr(first, '/');
    const char *beside = arena_copy(&rules->arena, first, slash ? (size_t)(slash - first) : 0);
    struct files *files = files_without_game();
    files_borrow_mounts(files, rules->files);
    struct catalog *trial = catalog_open(files);
    bool sound = check_level(rules, trial, first, error) && check_folder(rules, trial, "", error) &&
                 check_folder(rules, trial, "maps", error) &&
                 check_folder(rules, trial, beside, error);
    catalog_close(trial);
    files_free(files);
    return sound;
}
