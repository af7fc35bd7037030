#include "base/files_revisions.h"

#include "base/disk.h"
#include "base/files_mods.h"
#include "base/files_private.h"
#include "base/text.h"

bool file_is_script(const struct file *file) {
    return file->use == FILE_RULES && files_is_added(file->name) &&
           text_ends_with(file->name, ".lua");
}

static void leave_footprints(const struct volume *volume, const char *name,
                             struct footprints *footprints) {
    struct arena scratch = {0};
    const char *path = arena_format(&scratch, "%s/%s", volume_folder(volume), name);
    footprints_add(footprints, disk_folder_of(path, &scratch));
    footprints_add(footprints, path);
    arena_free(&scratch);
}

bool files_is_current(struct files *files, const struct file *file, struct footprints *footprints) {
    const char *name = file->name;
    struct volume *volume = files_locate_added(files, &name);
    if (volume && volume_folder(volume)) {
        leave_footprints(volume, name, footprints);
    }
    struct buffer content = {0};
    bool read = volume && volume_read(volume, name, &content, &(struct error){0});
    text_normalize(&content);
    bool same = read && span_equal(buffer_span(&content), file->content);
    buffer_free(&content);
    return same;
}

void file_set_outdated(const struct file *file, bool outdated) {
    ((struct file *)file)->use = outdated ? FILE_OUTDATED : FILE_RULES;
}

// One that has gone is left as it was.
static void open_original(struct files *files, const char *location) {
    struct files *lender = files_without_game();
    struct mount *found =
        files_add_mods(lender, (const char *const[]){location, NULL}, &(struct error){0})
            ? lender->mounts
            : NULL;
    for (struct mount *mount = files->mounts; found && mount; mount = mount->next) {
        if (mount->mod && strcmp(mount->mod, found->mod) == 0) {
            struct volume *former = mount->original;
            mount->original = found->volume;
            found->volume = former;
        }
    }
    files_free(lender);
}

void files_turn_to_originals(struct files *files) {
    for (const char *const *location = files_mod_locations(files); *location; location++) {
        if (**location == '/') {
            open_original(files, *location);
        }
    }
}

bool files_restore_script(struct files *files, const struct file *saved, struct error *error) {
    const struct file *present = files_read(files, saved->name, FILE_RULES, error);
    if (present && present->hash == saved->hash) {
        return true;
    }
    if (files->withholds_scripts) {
        return error_set(error, ERROR_MISMATCH, "the script %s has changed since the save",
                         files_title(saved->name));
    }
    if (present) {
        file_set_outdated(present, true);
    }
    files_provide(files, saved->name, saved->content);
    return true;
}
