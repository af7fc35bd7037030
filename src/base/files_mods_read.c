// Reading the rules of the mods that are mounted.
#include "base/disk.h"
#include "base/files_mods.h"
#include "base/files_private.h"
#include "base/text.h"

// Hidden files are left out, as they are of a folder.
static const char *const *list(const struct mount *mod, const char *folder, const char *ending,
                               struct arena *arena) {
    struct buffer found = {0};
    volume_list(mod->volume, folder, &found);
    const char **names = files_sort_names(&found, ending, arena);
    size_t count = 0;
    for (const char **name = names; *name; name++) {
        if (disk_name_of(*name)[0] != '.') {
            names[count++] = disk_name_of(*name);
        }
    }
    names[count] = NULL;
    return names;
}

static bool read_one(struct files *files, const struct mount *mod, const char *name,
                     struct error *error) {
    const char *added = arena_format(&files->arena, "@%s/%s", mod->mod, name);
    return files_read(files, added, FILE_RULES, error) ||
           error_prefix(error, "in the mod %s: ", mod->mod);
}

// A script by another name would be ignored in silence.
static bool read_script(struct files *files, const struct mount *mod, struct error *error) {
    const char *namesake = arena_format(&files->arena, "%s.lua", mod->mod);
    if (mod->form != MOD_LONE && volume_find(mod->volume, MOD_SCRIPT)) {
        return read_one(files, mod, MOD_SCRIPT, error);
    }
    if (mod->form == MOD_LONE || volume_find(mod->volume, namesake)) {
        return read_one(files, mod, namesake, error);
    }
    const char *stray = list(mod, "", ".lua", &files->arena)[0];
    return !stray || error_set(error, ERROR_DECLARATION,
                               "the mod %s has %s, but no " MOD_SCRIPT ", which is the one to run",
                               mod->mod, stray);
}

// Notepad adds an ending, and unpacking a zip may add a folder. The mod would then do nothing.
static bool check_placed(struct files *files, const struct mount *mod, const char *name,
                         struct error *error) {
    const char *noted = volume_find(mod->volume, arena_format(&files->arena, "%s.txt", name));
    const char *nested =
        volume_find(mod->volume, arena_format(&files->arena, "%s/%s", mod->mod, name));
    return !(noted || nested) || volume_find(mod->volume, name) ||
           error_set(error, ERROR_DECLARATION, "the mod %s has %s, which must be %s at its top",
                     mod->mod, noted ? noted : nested, name);
}

static bool read_mod(struct files *files, const struct mount *mod, struct error *error) {
    if (mod->form == MOD_LONE) {
        return read_script(files, mod, error);
    }
    const char *manifest = mod->form == MOD_EXTENSION ? EXTENSION_MANIFEST : MOD_MANIFEST;
    bool has_manifest = volume_find(mod->volume, manifest);
    if (!has_manifest &&
        (volume_find(mod->volume, EXTENSION_MANIFEST) || volume_find(mod->volume, "game.lua"))) {
        return error_set(error, ERROR_USAGE, "%s is a game, and no mod", mod->mod);
    }
    bool read =
        check_placed(files, mod, manifest, error) && check_placed(files, mod, MOD_SCRIPT, error) &&
        (!has_manifest || read_one(files, mod, manifest, error)) && read_script(files, mod, error);
    for (const char *const *name = list(mod, MOD_ACTORS, ".json", &files->arena); read && *name;
         name++) {
        read = read_one(files, mod, arena_format(&files->arena, MOD_ACTORS "/%s", *name), error);
    }
    return read;
}

bool files_read_mods(struct files *files, struct error *error) {
    const struct mount *mods[MODS_MAX_COUNT];
    size_t count = 0;
    for (const struct mount *mount = files->mounts; mount; mount = mount->next) {
        if (mount->mod) {
            mods[count++] = mount;
        }
    }
    bool read = true;
    while (read && count > 0) {
        read = read_mod(files, mods[--count], error);
    }
    return read;
}

bool files_is_mod(const struct files *files, const struct volume *volume) {
    const struct mount *mount = files->mounts;
    while (mount && mount->volume != volume) {
        mount = mount->next;
    }
    return mount && mount->mod;
}

bool files_is_from_mod(const struct files *files, const char *name) {
    const char *spelling;
    return files_is_mod(files, files_locate(files, name, &spelling));
}

// What an asset was made from may be in a mount, and a model may be named in any letter case. Where
// a mod and the game both have the name, the hash tells which is meant.
const struct file *files_read_source(struct files *files, const struct file *named,
                                     struct error *error) {
    const char *spelling = files_spelling(files, named->name);
    const struct file *file = files_is_from_mod(files, named->name)
                                  ? files_read(files, spelling, FILE_ASSET, error)
                                  : NULL;
    if (!file || file->hash != named->hash) {
        file = files_read(files, named->name, FILE_RULES, error);
    }
    return !file && spelling ? files_read(files, spelling, FILE_ASSET, error) : file;
}

const struct file *files_find_blamed(const struct files *files, const char *message) {
    for (const struct file *file = files->first; file; file = file->next) {
        const char *title = files_title(file->name);
        size_t size = strlen(title);
        if (strncmp(message, title, size) == 0 && message[size] == ':' &&
            (files_is_of_mod(file->name) || !text_ends_with(title, ".lua"))) {
            return file;
        }
    }
    return NULL;
}
