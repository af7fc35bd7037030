#include "runner/lineage.h"

#include "base/disk.h"
#include "base/files_mods.h"
#include "base/places.h"
#include "base/spelling.h"
#include "base/string_list.h"
#include "base/text.h"
#include "match/mod_manifest.h"

static const char LUA_ENTRY[] = "game.lua";
static const char NATIVE_ENTRY[] = "game.so";

const char *const *game_list_bundled(struct arena *arena) {
    return disk_list(places_shared(arena, "games"), arena);
}

static bool find_entry(struct place *place, struct arena *arena, struct error *error) {
    for (const char *const *name = FRAY_STRINGS(LUA_ENTRY, NATIVE_ENTRY, EXTENSION_MANIFEST); *name;
         name++) {
        if (disk_is_file(arena_format(arena, "%s/%s", place->root, *name))) {
            place->entry = *name;
            return true;
        }
    }
    if (disk_is_file(arena_format(arena, "%s/" MOD_MANIFEST, place->root)) ||
        disk_is_file(arena_format(arena, "%s/" MOD_SCRIPT, place->root))) {
        return error_set(error, ERROR_USAGE,
                         "%s is a mod, and no game: name its game, and give it with --mod",
                         place->root);
    }
    struct spelling spelling = {.typed = LUA_ENTRY};
    spelling_offer_all(&spelling, disk_list(place->root, arena));
    return error_set(error, ERROR_NOT_FOUND, "the folder %s has no %s and no %s; it holds %s",
                     place->root, LUA_ENTRY, NATIVE_ENTRY,
                     spelling.offered[0] ? spelling.offered : "nothing");
}

// What is wrong with a zip is said when it is mounted.
static const char *entry_of_zip(const char *path, struct arena *arena) {
    struct archive *archive = archive_open(path, &(struct error){0});
    const char *own = archive ? volume_find_root(archive, LUA_ENTRY, arena) : NULL;
    const char *extending = archive ? volume_find_root(archive, EXTENSION_MANIFEST, arena) : NULL;
    archive_close(archive);
    return extending && (!own || strlen(extending) < strlen(own)) ? EXTENSION_MANIFEST : LUA_ENTRY;
}

static bool refuse_unbundled(const char *name, struct arena *arena, struct error *error) {
    struct spelling spelling = {.typed = name};
    spelling_offer_all(&spelling, game_list_bundled(arena));
    error_set(error, ERROR_NOT_FOUND, "there is no game called '%s'", name);
    return spelling_advise(&spelling, error);
}

static bool refuse_name(const char *name, struct arena *arena, struct error *error) {
    if (disk_is_file(name)) {
        return error_set(error, ERROR_USAGE,
                         "%s is no game: expected a folder, or a .lua, .zip or .so file", name);
    }
    if (strchr(name, '/') || strchr(name, '.')) {
        return error_set(error, ERROR_NOT_FOUND, "there is no game at %s", name);
    }
    return refuse_unbundled(name, arena, error);
}

// A bundled name wins over a folder of that name, which is then reached as ./NAME.
static bool locate(const char *name, struct place *place, struct arena *arena,
                   struct error *error) {
    const char *bundled = places_shared(arena, arena_format(arena, "games/%s", name));
    *place = (struct place){.root = name, .entry = "", .location = disk_absolute(name, arena)};
    if (name[0] && name[0] != '.' && !strchr(name, '/') && disk_is_folder(bundled)) {
        *place =
            (struct place){bundled, "", .location = arena_string(arena, name), .bundled = true};
    }
    if (disk_is_folder(place->root)) {
        return find_entry(place, arena, error);
    }
    if (disk_is_file(name) && text_ends_with(name, ".zip")) {
        place->zipped = true;
        place->entry = entry_of_zip(name, arena);
        return true;
    }
    if (disk_is_file(name) && (text_ends_with(name, ".lua") || text_ends_with(name, ".so") ||
                               strcmp(disk_name_of(name), EXTENSION_MANIFEST) == 0)) {
        place->root = disk_folder_of(place->location, arena);
        place->entry = disk_name_of(place->location);
        return true;
    }
    return refuse_name(name, arena, error);
}

struct search {
    struct lineage *lineage;
    const struct game_request *request;
    struct arena *arena;
    struct error *error;
};

// A path starts from the game's own folder, for which a zip stands.
static const char *path_of_base(const struct place *heir, const char *base, struct arena *arena) {
    if (base[0] == '/' || !strpbrk(base, "/.")) {
        return base;
    }
    return heir->zipped && strncmp(base, "../", 3) == 0
               ? arena_format(arena, "%s/%s", disk_folder_of(heir->location, arena), base + 3)
               : arena_format(arena, "%s/%s", heir->root, base);
}

static bool check_circle(const struct lineage *lineage, const struct place *base,
                         struct error *error) {
    for (const struct place *heir = lineage->places; heir < base; heir++) {
        if (strcmp(heir->location, base->location) == 0) {
            error_set(error, ERROR_DECLARATION, "a game cannot extend itself: ");
            for (; heir < base; heir++) {
                error_append(error, "%s -> ", disk_name_of(heir->location));
            }
            return error_append(error, "%s", disk_name_of(base->location));
        }
    }
    return true;
}

static bool add_stand_in(const struct search *search) {
    const char *const *path = &search->request->bases[search->lineage->count - 1];
    struct place *base = &search->lineage->places[search->lineage->count++];
    bool found = locate(*path, base, search->arena, search->error);
    base->bundled = !path[1] && search->request->has_bundled_base;
    return found;
}

static bool add_base(const struct search *search, const char *name) {
    struct lineage *lineage = search->lineage;
    struct error *error = search->error;
    bool is_path = strpbrk(name, "/.");
    if (lineage->count == LINEAGE_MAX_GAMES) {
        return error_set(error, ERROR_DECLARATION, "a game may have %d others beneath it",
                         LINEAGE_MAX_GAMES - 1);
    }
    if (lineage->count <= strings_count(search->request->bases)) {
        return add_stand_in(search);
    }
    if (is_path && search->request->enclosed) {
        return error_set(error, ERROR_REFUSED, "here a game may extend only a bundled one");
    }
    if (!is_path && !strings_include(game_list_bundled(search->arena), name)) {
        return refuse_unbundled(name, search->arena, error);
    }
    const char *path = path_of_base(lineage_base(lineage), name, search->arena);
    struct place *base = &lineage->places[lineage->count++];
    return locate(path, base, search->arena, error) && check_circle(lineage, base, error);
}

// It outlasts the files, and its mistakes are put in the folder or zip by that one's name.
static bool read_manifest(struct mod_manifest *manifest, struct files *own,
                          const struct place *place, const struct search *search) {
    struct arena *arena = search->arena;
    const struct file *read = files_read(own, EXTENSION_MANIFEST, FILE_RULES, search->error);
    if (!read) {
        return false;
    }
    const char *root = disk_absolute(place->root, arena);
    struct file *file = ARENA_ARRAY(arena, struct file, 1);
    file->name = arena_format(arena, "%s/" EXTENSION_MANIFEST, root ? disk_name_of(root) : ".");
    file->content.bytes = (void *)arena_copy(arena, read->content.bytes, read->content.size);
    file->content.size = read->content.size;
    return mod_manifest_read(manifest, file, arena, search->error);
}

// Mounts the last game of the lineage so far, over all that it extends.
static struct files *mount_games(const struct search *search) {
    struct place *place = lineage_base(search->lineage);
    struct error *error = search->error;
    struct files *own = place->zipped ? files_mount_zip(place->root, place->entry, error)
                                      : files_mount_folder(place->root, error);
    if (!own || strcmp(place->entry, EXTENSION_MANIFEST) != 0) {
        return own;
    }
    struct mod_manifest manifest = {0};
    bool based =
        read_manifest(&manifest, own, place, search) &&
        (add_base(search, manifest.extends) || mod_manifest_blame(&manifest, "extends", error));
    place->name = manifest.name;
    place->title = manifest.title;
    place->summary = manifest.summary;
    struct files *files = based ? mount_games(search) : NULL;
    if (!files) {
        files_free(own);
    } else if (!files_extend(files, own, manifest.name, manifest.mods, error)) {
        mod_manifest_blame(&manifest, manifest.mods ? "mods" : "name", error);
        files_free(files);
        files = NULL;
    }
    mod_manifest_free(&manifest);
    return files;
}

// Of a list of mods, the last that has this one's name; or NULL.
static const char *find_namesake(const char *const *mods, const char *mod, struct arena *arena) {
    const char *found = NULL;
    for (; mods && *mods; mods++) {
        bool same = strcmp(files_mod_name(*mods, arena), files_mod_name(mod, arena)) == 0;
        found = same ? *mods : found;
    }
    return found;
}

// A match that has begun keeps its mods: those that are given only say where they are now.
static bool add_former_mods(const struct search *search, const char *const *former) {
    const char *const *given = search->request->mods;
    struct files *files = search->lineage->files;
    struct arena *arena = search->arena;
    for (const char *const *mod = given; mod && *mod; mod++) {
        if (!find_namesake(former, *mod, arena)) {
            struct spelling spelling = {.typed = files_mod_name(*mod, arena)};
            for (; *former; former++) {
                spelling_offer(&spelling, files_mod_name(*former, arena));
            }
            error_set(search->error, ERROR_USAGE, "the match was played without the mod '%s'",
                      spelling.typed);
            return spelling.offered[0] && spelling_advise(&spelling, search->error);
        }
    }
    bool added = true;
    for (; added && *former; former++) {
        const char *moved = find_namesake(given, *former, arena);
        added = moved ? files_add_mods(files, FRAY_STRINGS(moved), search->error)
                      : files_add_former_mod(files, *former, search->error);
    }
    return added;
}

static bool add_mods(const struct search *search) {
    const struct game_request *request = search->request;
    const char *const *former = request->former_mods;
    former = !former && request->savegame ? request->savegame->mods : former;
    return former ? add_former_mods(search, former)
                  : files_add_mods(search->lineage->files, request->mods, search->error);
}

// A former mount that has gone is no failure, unless a map is then missed.
static bool add_mounts(struct files *files, const struct game_request *request,
                       struct error *error) {
    if (request->mounts && *request->mounts) {
        return files_mount_all(files, request->mounts, error);
    }
    const char *const *former = request->former_mounts;
    former = !former && request->savegame ? request->savegame->mounts : former;
    for (; former && *former; former++) {
        files_mount_all(files, FRAY_STRINGS(*former), &(struct error){0});
    }
    return true;
}

bool lineage_extends(const char *game, struct arena *arena) {
    struct place place;
    return locate(game, &place, arena, &(struct error){0}) &&
           strcmp(place.entry, EXTENSION_MANIFEST) == 0;
}

bool lineage_open(struct lineage *lineage, const struct game_request *request, struct arena *arena,
                  struct error *error) {
    struct search search = {lineage, request, arena, error};
    *lineage = (struct lineage){.count = 1};
    if (locate(request->name, lineage->places, arena, error)) {
        lineage->files = mount_games(&search);
    }
    if (lineage->files && !(add_mods(&search) && add_mounts(lineage->files, request, error))) {
        files_free(lineage->files);
        lineage->files = NULL;
    }
    return lineage->files;
}
