#include "base/files_mods.h"

#include <strings.h>

#include "base/disk.h"
#include "base/files_private.h"
#include "base/spelling.h"
#include "base/text.h"

#define BUNDLE "mods"

static bool is_zip(const char *path) {
    return text_ends_with(path, ".zip") || text_ends_with(path, ".pk3");
}

static const char *without_ending(const char *name, struct arena *arena) {
    bool has_one = is_zip(name) || text_ends_with(name, ".lua");
    return arena_copy(arena, name, has_one ? (size_t)(strrchr(name, '.') - name) : strlen(name));
}

// A mod's own script or manifest stands for its folder. NULL if nothing is there.
static const char *location_of(const char *path, struct arena *arena) {
    const char *absolute = disk_absolute(path, arena);
    const char *own = absolute && disk_is_file(absolute) ? disk_name_of(absolute) : "";
    bool is_inside = strcasecmp(own, MOD_SCRIPT) == 0 || strcasecmp(own, MOD_MANIFEST) == 0;
    return is_inside ? disk_folder_of(absolute, arena) : absolute;
}

const char *files_mod_name(const char *typed, struct arena *arena) {
    const char *location = strpbrk(typed, "/.") ? location_of(typed, arena) : NULL;
    return without_ending(disk_name_of(location ? location : typed), arena);
}

static const struct mount *find_mod(const struct files *files, const char *name) {
    const struct mount *mount = files->mounts;
    while (mount && !(mount->mod && strcasecmp(mount->mod, name) == 0)) {
        mount = mount->next;
    }
    return mount;
}

static bool check_room(const struct files *files, const char *name, struct error *error) {
    int count = 0;
    for (const struct mount *mount = files->mounts; mount; mount = mount->next) {
        count += mount->mod != NULL;
    }
    if (!name[0] || strlen(name) > MODS_MAX_NAME || !text_is_plain(name, strlen(name))) {
        return error_set(error, ERROR_USAGE, "a mod's name must be 1 to %d bytes of plain text",
                         MODS_MAX_NAME);
    }
    if (find_mod(files, name)) {
        return error_set(error, ERROR_USAGE, "the game has a mod called '%s' already", name);
    }
    return count < MODS_MAX_COUNT ||
           error_set(error, ERROR_USAGE, "a game may have %d mods at once", MODS_MAX_COUNT);
}

static bool mount_mod(struct files *files, struct volume *volume, const char *name,
                      enum mod_form form, struct error *error) {
    if (volume && !check_room(files, name, error)) {
        volume_free(volume);
        return false;
    }
    struct mount *mount = files_put_in_front(files, volume, error);
    if (mount) {
        mount->mod = arena_string(&files->arena, name);
        mount->form = form;
    }
    return mount;
}

// A zip may hold the mod's files, or its folder.
static const char *root_of(const struct archive *archive, const char *name, struct arena *arena) {
    const char *root = NULL;
    for (const char *const *landmark =
             (const char *const[]){MOD_MANIFEST, MOD_SCRIPT, EXTENSION_MANIFEST, "game.lua", NULL};
         *landmark; landmark++) {
        const char *found = volume_find_root(archive, *landmark, arena);
        root = found && (!root || strlen(found) < strlen(root)) ? found : root;
    }
    for (uint32_t i = 0; !root && i < archive_count(archive); i++) {
        const char *entry = archive_name(archive, i, arena);
        size_t size = strcspn(entry, "/");
        bool is_namesake = entry[size] && strncmp(entry, name, size) == 0 && !name[size];
        if (is_namesake && strchr(entry + size + 1, '/')) { // Else it is as `maps` in maps.zip.
            root = arena_copy(arena, entry, size + 1);
        }
    }
    return root ? root : "";
}

static bool mount_path(struct files *files, const char *path, const char *name,
                       struct error *error) {
    if (disk_is_folder(path)) {
        return mount_mod(files, volume_of_folder(path, error), name, MOD_WHOLE, error);
    }
    if (text_ends_with(path, ".lua")) {
        return mount_mod(files, volume_of_folder(disk_folder_of(path, &files->arena), error), name,
                         MOD_LONE, error);
    }
    if (!is_zip(path)) {
        return error_set(error, ERROR_USAGE,
                         "%s is no mod: expected a folder, or a .lua, .zip or .pk3 file", path);
    }
    struct archive *archive = archive_open(path, error);
    struct arena scratch = {0};
    struct volume *volume =
        archive ? volume_of_archive(archive, root_of(archive, name, &scratch)) : NULL;
    arena_free(&scratch);
    return mount_mod(files, volume, name, MOD_WHOLE, error);
}

// One of the mods that a game comes with.
struct bundled {
    const char *name;
    const struct volume *owner;
    const char *path; // On the disk; or in the owner's zip, with a slash.
};

static void list_in_folder(const struct volume *owner, struct buffer *list, struct arena *arena) {
    const char *folder = arena_format(arena, "%s/" BUNDLE, volume_folder(owner));
    for (const char *const *own = disk_list(folder, arena); *own; own++) {
        const char *path = disk_absolute(arena_format(arena, "%s/%s", folder, *own), arena);
        struct bundled mod = {without_ending(*own, arena), owner, path};
        if (path && disk_is_within(path, volume_folder(owner)) &&
            (disk_is_folder(path) || strcmp(mod.name, *own) != 0)) {
            buffer_append(list, &mod, sizeof mod);
        }
    }
}

// A mod is listed once for each of its files.
static void list_in_zip(const struct volume *owner, struct buffer *list, struct arena *arena) {
    struct buffer names = {0};
    volume_list_zip(owner, &names);
    for (size_t i = 0; i < BUFFER_COUNT(&names, const char *); i++) {
        const char *entry = BUFFER_ITEMS(&names, const char *)[i];
        const char *own = strncmp(entry, BUNDLE "/", sizeof BUNDLE) ? "" : entry + sizeof BUNDLE;
        size_t size = strcspn(own, "/");
        if (own[size] && own[0] != '.') {
            struct bundled mod = {arena_copy(arena, own, size), owner,
                                  arena_copy(arena, entry, sizeof BUNDLE + size + 1)};
            buffer_append(list, &mod, sizeof mod);
        }
    }
    buffer_free(&names);
}

// Those of `newest`, which may be NULL, come first; then those of each game behind it. The list
// ends with one that has no name.
static const struct bundled *list_bundled(const struct files *files, const struct volume *newest,
                                          struct arena *arena) {
    struct buffer list = {0};
    if (newest) {
        (volume_folder(newest) ? list_in_folder : list_in_zip)(newest, &list, arena);
    }
    for (const struct mount *mount = files->mounts; mount; mount = mount->next) {
        const struct volume *owner = mount->volume;
        if (owner == files->own || mount->form == MOD_EXTENSION) {
            (volume_folder(owner) ? list_in_folder : list_in_zip)(owner, &list, arena);
        }
    }
    buffer_append(&list, &(struct bundled){0}, sizeof(struct bundled));
    const struct bundled *copy = (void *)arena_copy(arena, list.bytes, list.size);
    buffer_free(&list);
    return copy;
}

static const struct bundled *find_bundled(const struct bundled *list, const char *name) {
    while (list->name && strcmp(list->name, name) != 0) {
        list++;
    }
    return list->name ? list : NULL;
}

static bool mount_bundled(struct files *files, const struct bundled *mod, struct error *error) {
    return volume_folder(mod->owner) ? mount_path(files, mod->path, mod->name, error)
                                     : mount_mod(files, volume_of_part(mod->owner, mod->path),
                                                 mod->name, MOD_WHOLE, error);
}

static bool refuse_name(const struct bundled *list, const char *name, struct error *error) {
    struct spelling spelling = {.typed = name};
    for (const struct bundled *mod = list; mod->name; mod++) {
        if (find_bundled(list, mod->name) == mod) {
            spelling_offer(&spelling, mod->name);
        }
    }
    error_set(error, ERROR_NOT_FOUND, "the game has no mod called '%.80s'", name);
    return list->name && spelling_advise(&spelling, error);
}

static bool remember(struct files *files, const char *location) {
    const char **locations = ARENA_ARRAY(&files->arena, const char *, MODS_MAX_COUNT + 1);
    size_t count = 0;
    for (const char *const *earlier = files_mod_locations(files); *earlier; earlier++) {
        locations[count++] = *earlier;
    }
    locations[count] = arena_string(&files->arena, location);
    files->mods = locations;
    return true;
}

// A bundled name wins over a folder of that name, which is then reached as ./NAME.
static bool add_present(struct files *files, const char *typed, bool by_path, struct error *error) {
    struct arena *arena = &files->arena;
    const struct bundled *list = list_bundled(files, NULL, arena);
    const struct bundled *bundled = find_bundled(list, typed);
    if (bundled) {
        return mount_bundled(files, bundled, error) && remember(files, typed);
    }
    const char *location = by_path ? location_of(typed, arena) : NULL;
    if (location) {
        return mount_path(files, location, files_mod_name(location, arena), error) &&
               remember(files, location);
    }
    return strpbrk(typed, "/.") ? error_set(error, ERROR_NOT_FOUND, "there is no mod at %s", typed)
                                : refuse_name(list, typed, error);
}

bool files_add_mods(struct files *files, const char *const *typed, struct error *error) {
    while (typed && *typed && add_present(files, *typed, true, error)) {
        typed++;
    }
    return !typed || !*typed;
}

bool files_add_former_mod(struct files *files, const char *location, struct error *error) {
    const char *name = files_mod_name(location, &files->arena);
    return add_present(files, location, location[0] == '/', error) ||
           (mount_mod(files, volume_of_archive(NULL, ""), name, MOD_GONE, error) &&
            remember(files, location));
}

const char *files_gone_mod(const struct files *files) {
    const struct mount *mount = files->mounts;
    while (mount && mount->form != MOD_GONE) {
        mount = mount->next;
    }
    return mount ? mount->mod : NULL;
}

bool files_extend(struct files *files, struct files *extension, const char *name,
                  const char *const *mods, struct error *error) {
    struct volume *volume = extension->own;
    extension->mounts->volume = NULL;
    files_free(extension);
    const struct bundled *list = list_bundled(files, volume, &files->arena);
    bool mounted = true;
    for (; mounted && mods && *mods; mods++) {
        const struct bundled *mod = find_bundled(list, *mods);
        mounted = mod ? mount_bundled(files, mod, error) : refuse_name(list, *mods, error);
    }
    if (!mounted) {
        volume_free(volume);
    }
    return mounted && mount_mod(files, volume, name, MOD_EXTENSION, error);
}

const char *const *files_mod_locations(const struct files *files) {
    static const char *const NONE[] = {NULL};
    return files->mods ? files->mods : NONE;
}

void files_relocate_mods(struct files *files, const char *const *locations) {
    files->mods = locations;
}

const char *const *files_bundled_mods(const struct files *files, struct arena *arena) {
    struct buffer names = {0};
    const struct bundled *list = list_bundled(files, NULL, arena);
    for (const struct bundled *mod = list; mod->name; mod++) {
        if (find_bundled(list, mod->name) == mod && !find_mod(files, mod->name)) {
            buffer_append(&names, (const void *)&mod->name, sizeof mod->name);
        }
    }
    return files_sort_names(&names, "", arena);
}
