// The folders and zips that supply assets beside a game's own, and the search through them all.
#include <stdlib.h>
#include <strings.h>

#include "base/disk.h"
#include "base/files_mods.h"
#include "base/files_private.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

static bool is_code(const char *name) {
    static const char *const ENDINGS[] = {".lua", ".so", ".js", ".mjs", ".ts", ".wasm"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        found = found || text_ends_with(name, ENDINGS[i]);
    }
    return found;
}

bool files_is_spatial(const char *name) {
    return text_ends_with(name, ".map") || text_ends_with(name, ".bsp");
}

bool files_is_tiled(const char *name) {
    return text_ends_with(name, ".tmx") || text_ends_with(name, ".tmj");
}

bool files_is_module(const char *name) {
    return !files_is_added(name) && text_ends_with(name, ".lua");
}

static bool lies_in(const char *name, const char *folder) {
    size_t size = strlen(folder);
    return size == 0 || (strncasecmp(name, folder, size) == 0 && name[size] == '/');
}

static bool is_rule_of_mod(const char *name) {
    return strcasecmp(name, MOD_MANIFEST) == 0 || strcasecmp(name, EXTENSION_MANIFEST) == 0 ||
           (lies_in(name, MOD_ACTORS) && text_ends_with(name, ".json"));
}

static bool may_supply(const struct files *files, const struct mount *mount, const char *name) {
    if (mount->volume == files->own) {
        return true;
    }
    return !is_code(name) && mount->form != MOD_LONE && !(mount->mod && is_rule_of_mod(name)) &&
           (!mount->level_folder || lies_in(name, mount->level_folder) ||
            lies_in(name, "textures") || lies_in(name, "gfx") || text_ends_with(name, ".wad"));
}

struct volume *files_locate(const struct files *files, const char *name, const char **spelling) {
    for (const struct mount *mount = files->mounts; mount; mount = mount->next) {
        *spelling = may_supply(files, mount, name) ? volume_find(mount->volume, name) : NULL;
        if (*spelling) {
            return mount->volume;
        }
    }
    return NULL;
}

// What an added file would be called in a mount, or NULL if that may not supply it.
static const char *name_within(const struct mount *mount, const char *name) {
    const char *title = files_title(name);
    bool is_script = text_ends_with(name, ".lua");
    if (!files_is_of_mod(name)) {
        bool near = !mount->level_folder || lies_in(title, mount->level_folder);
        return is_script && near && mount->form != MOD_LONE ? title : NULL;
    }
    size_t size = strcspn(title, "/");
    bool is_its =
        mount->mod && title[size] && strncmp(title, mount->mod, size) == 0 && !mount->mod[size];
    return is_its && (is_script || mount->form != MOD_LONE) ? title + size + 1 : NULL;
}

struct volume *files_locate_added(const struct files *files, const char **name) {
    for (const struct mount *mount = files->mounts; mount; mount = mount->next) {
        const char *within = name_within(mount, *name);
        struct volume *volume =
            mount->original && text_ends_with(*name, ".lua") ? mount->original : mount->volume;
        const char *spelling = within ? volume_find(volume, within) : NULL;
        if (spelling) {
            *name = spelling;
            return volume;
        }
    }
    return NULL;
}

const char *files_spelling(const struct files *files, const char *name) {
    const char *spelling = NULL;
    files_locate(files, name, &spelling);
    return spelling;
}

bool files_is_zipped(const struct files *files, const char *name) {
    const char *spelling;
    const struct volume *volume = files_locate(files, name, &spelling);
    return volume && !volume_folder(volume);
}

static int compare_names(const void *first, const void *second) {
    const char *one = *(const char *const *)first;
    const char *other = *(const char *const *)second;
    int order = strcasecmp(one, other);
    return order ? order : strcmp(one, other);
}

const char **files_sort_names(struct buffer *found, const char *ending, struct arena *arena) {
    const char **names = ARENA_ARRAY(arena, const char *, BUFFER_COUNT(found, const char *) + 1);
    size_t count = 0;
    for (size_t i = 0; i < BUFFER_COUNT(found, const char *); i++) {
        if (text_ends_with(BUFFER_ITEMS(found, const char *)[i], ending)) {
            names[count++] = BUFFER_ITEMS(found, const char *)[i];
        }
    }
    qsort((void *)names, count, sizeof *names, compare_names);
    buffer_free(found);
    return names;
}

const char *const *files_list(const struct files *files, const char *folder, const char *ending,
                              struct arena *arena) {
    struct buffer found = {0};
    for (const struct mount *mount = files->mounts; mount; mount = mount->next) {
        volume_list(mount->volume, folder, &found);
    }
    const char **names = files_sort_names(&found, ending, arena);
    size_t count = 0;
    for (const char **name = names; *name; name++) {
        const char *spelling = files_spelling(files, *name);
        if (spelling && (count == 0 || strcasecmp(names[count - 1], spelling) != 0)) {
            names[count++] = spelling;
        }
    }
    names[count] = NULL;
    return names;
}

// Puts a volume at `link`, in front of the one that is there.
static struct mount *insert(struct files *files, struct mount **link, struct volume *volume,
                            struct error *error) {
    int count = 0;
    for (const struct mount *mount = files->mounts; mount; mount = mount->next) {
        count++;
    }
    if (volume && count > FILES_MAX_MOUNTS) {
        error_set(error, ERROR_VALUE, "more than %d folders and zips are mounted",
                  FILES_MAX_MOUNTS);
        volume_free(volume);
        return NULL;
    }
    if (!volume) {
        return NULL;
    }
    struct mount *mount = ARENA_ARRAY(&files->arena, struct mount, 1);
    *mount = (struct mount){volume, .next = *link};
    *link = mount;
    return mount;
}

struct mount *files_put_in_front(struct files *files, struct volume *volume, struct error *error) {
    return insert(files, &files->mounts, volume, error);
}

static struct mount **behind_own(struct files *files) {
    struct mount *mount = files->mounts;
    while (mount->volume != files->own) {
        mount = mount->next;
    }
    return &mount->next;
}

static bool mount_zip(struct files *files, const char *path, struct error *error) {
    struct archive *archive = archive_open(path, error);
    return archive && insert(files, behind_own(files), volume_of_archive(archive, ""), error);
}

static bool mount_folder(struct files *files, const char *path, struct error *error) {
    struct volume *volume = volume_of_folder(path, error);
    if (!volume) {
        return false;
    }
    struct arena scratch = {0};
    struct buffer found = {0};
    volume_list(volume, "", &found);
    bool mounted = true;
    for (const char **name = files_sort_names(&found, ".pk3", &scratch); *name && mounted; name++) {
        mounted = mount_zip(files, arena_format(&scratch, "%s/%s", path, *name), error);
    }
    arena_free(&scratch);
    if (!mounted) {
        volume_free(volume);
    }
    return mounted && insert(files, behind_own(files), volume, error);
}

static bool remember(struct files *files, const char *path) {
    const char *absolute = disk_absolute(path, &files->arena);
    const char *const pair[] = {absolute ? absolute : "", NULL};
    buffer_append(&files->paths, (const void *)pair, sizeof pair);
    files->paths.size -= sizeof *pair;
    return true;
}

bool files_mount(struct files *files, const char *path, struct error *error) {
    return (disk_is_folder(path) ? mount_folder : mount_zip)(files, path, error) &&
           remember(files, path);
}

const char *files_mount_level(struct files *files, const char *path, struct error *error) {
    const char *absolute = disk_absolute(path, &files->arena);
    if (!absolute || !disk_is_file(absolute)) {
        error_set(error, ERROR_NOT_FOUND, "there is no map at %s", path);
        return NULL;
    }
    const char *folder = disk_folder_of(absolute, &files->arena);
    const char *own = disk_name_of(folder);
    bool stands_alone = !*own || *own == '.'; // A volume shows no hidden folder.
    const char *root = stands_alone ? folder : disk_folder_of(folder, &files->arena);
    if (strcasecmp(own, "maps") == 0 && !mount_folder(files, root, error)) {
        return NULL;
    }
    struct mount *mount = files_put_in_front(files, volume_of_folder(root, error), error);
    if (!mount) {
        return NULL;
    }
    remember(files, absolute);
    mount->level_folder = stands_alone ? "" : own;
    return stands_alone ? disk_name_of(absolute) : absolute + (own - folder);
}

bool files_mount_all(struct files *files, const char *const *paths, struct error *error) {
    for (; paths && *paths; paths++) {
        bool is_level = files_is_spatial(*paths) || files_is_tiled(*paths);
        if (is_level ? !files_mount_level(files, *paths, error)
                     : !files_mount(files, *paths, error)) {
            return error_prefix(error, "--mount: ");
        }
    }
    return true;
}

const char *const *files_mount_paths(const struct files *files) {
    static const char *const NONE[] = {NULL};
    return files->paths.size > 0 ? BUFFER_ITEMS(&files->paths, const char *) : NONE;
}

void files_borrow_mounts(struct files *files, const struct files *lender) {
    *behind_own(files) = lender->mounts;
    files->borrowed = lender->mounts;
}

void files_refresh(struct files *files, struct footprints *footprints) {
    for (const struct mount *mount = files->mounts; mount; mount = mount->next) {
        volume_refresh(mount->volume, footprints);
    }
}

uint64_t files_stamp(const struct files *files) {
    uint64_t stamp = 0;
    for (const struct mount *mount = files->mounts; mount; mount = mount->next) {
        uint64_t own = volume_stamp(mount->volume);
        stamp = hash_more(stamp, &own, sizeof own);
    }
    return stamp;
}
