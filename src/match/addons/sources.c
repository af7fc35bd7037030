// The files that a match's scripts have run.
#include "match/addons/addon.h"

static bool is_approved(const struct script_policy *policy, const struct file *file) {
    for (size_t i = 0; i < policy->approved_count; i++) {
        if (policy->approved[i] == file->hash) {
            return true;
        }
    }
    return !policy->ranked;
}

static struct source *find_source(const struct addons *addons, const struct file *file) {
    for (size_t i = 0; i < ADDON_SOURCE_COUNT(addons); i++) {
        if (ADDON_SOURCES(addons)[i]->file == file) {
            return ADDON_SOURCES(addons)[i];
        }
    }
    return NULL;
}

static bool may_run(const struct addons *addons, const struct file *file, struct error *error) {
    const char *title = files_title(file->name);
    if (!is_approved(&addons->fray->setup.scripts, file)) {
        return error_set(error, ERROR_REFUSED,
                         "%s has not been approved for ranked matches; its hash is %016llx", title,
                         (unsigned long long)file->hash);
    }
    if (file->content.size > ADDON_MAX_FILE_SIZE) {
        return error_set(error, ERROR_VALUE, "%s is larger than a script's %d KiB", title,
                         ADDON_MAX_FILE_SIZE >> 10);
    }
    return ADDON_SOURCE_COUNT(addons) < ADDON_MAX_FILES ||
           error_set(error, ERROR_VALUE, "%s: a match may run %d files", title, ADDON_MAX_FILES);
}

struct source *addons_admit(struct addons *addons, const char *name, struct error *error) {
    const struct file *file = files_read(addons->fray->setup.rules->files, name, FILE_RULES, error);
    struct source *source = file ? find_source(addons, file) : NULL;
    if (file && !source && may_run(addons, file, error)) {
        source = ARENA_ARRAY(&addons->arena, struct source, 1);
        source->file = file;
        buffer_append(&addons->sources, (const void *)&source, sizeof(struct source *));
    }
    return source;
}

const struct file *addon_require(struct addon *addon, const char *name) {
    fray_context *fray = addon->all->fray;
    const struct source *source = addons_admit(
        addon->all, arena_format(&fray->scratch, "%s%s", addon->folder, name), &fray->error);
    return source ? source->file : NULL;
}

bool addon_knows(const struct addon *addon, const struct file *file) {
    return strncmp(file->name, addon->folder, strlen(addon->folder)) == 0 &&
           find_source(addon->all, file);
}
