// The files that a match's scripts have run or read.
#include "base/text.h"
#include "match/addons/addon.h"
#include "match/addons/shares.h"
#include "match/approvals.h"

enum {
    MAX_PATH_SIZE = 256
};

static struct source *find_source(const struct addons *addons, const struct file *file) {
    for (size_t i = 0; i < ADDON_SOURCE_COUNT(addons); i++) {
        if (ADDON_SOURCES(addons)[i]->file == file) {
            return ADDON_SOURCES(addons)[i];
        }
    }
    return NULL;
}

// A ranked match is not played without it: no script can catch the verdict.
static bool refuse(struct addons *addons, const struct source *source, struct error *error) {
    char digits[DIGEST_DIGITS + 1];
    error_set(error, ERROR_REFUSED, "%s has not been approved for ranked matches; its hash is %s",
              files_title(source->file->name), digest_spell(source->digest, digits));
    if (addons->verdict.code == ERROR_NONE) {
        addons->verdict = *error;
        addons->unapproved = true;
    }
    return false;
}

// Gives the source its digest.
static bool vet(struct addons *addons, struct source *source, struct error *error) {
    const struct file *file = source->file;
    const struct script_policy *policy = &addons->fray->setup.scripts;
    const char *title = files_title(file->name);
    if (file->content.size > ADDON_MAX_FILE_SIZE) {
        return error_set(error, ERROR_VALUE, "%s is larger than a script's %d KiB", title,
                         ADDON_MAX_FILE_SIZE >> 10);
    }
    if (ADDON_SOURCE_COUNT(addons) == ADDON_MAX_FILES) {
        return error_set(error, ERROR_VALUE, "%s: a match may run %d files", title,
                         ADDON_MAX_FILES);
    }
    source->digest = script_digest(file);
    if (approvals_list(policy, &source->digest)) {
        return true;
    }
    if (policy->lenient) {
        return error_set(error, ERROR_NOT_FOUND, "there is no file %s", title);
    }
    return approvals_allow(policy, &source->digest) || refuse(addons, source, error);
}

// A file that has been read is kept, and one file has endless names. What an earlier match has read
// is free, so a rerun need not be stopped here.
static const struct file *read_rationed(struct addons *addons, const char *name,
                                        struct error *error) {
    struct files *files = addons->fray->setup.rules->files;
    const struct file *file = files_find(files, name, FILE_RULES);
    if (file) {
        return file;
    }
    if (addons->current && addons->shares.bytes_read > SHARE_MAX_BYTES_READ) {
        error_set(error, ERROR_VALUE, "scripts may read %d MiB of files in a match",
                  SHARE_MAX_BYTES_READ >> 20);
        addon_lapse(addons->current, "was refused a file", error);
        return NULL;
    }
    file = files_read(files, name, FILE_RULES, error);
    addons->shares.bytes_read += file ? file->content.size + SHARE_FILE_COST : 0;
    return file;
}

struct source *addons_admit(struct addons *addons, const char *name, struct error *error) {
    const struct file *file = read_rationed(addons, name, error);
    struct source *source = file ? find_source(addons, file) : NULL;
    struct source newcomer = {.file = file};
    if (file && !source && vet(addons, &newcomer, error)) {
        source = ARENA_ARRAY(&addons->arena, struct source, 1);
        *source = newcomer;
        buffer_append(&addons->sources, (const void *)&source, sizeof(struct source *));
    }
    return source;
}

static bool renew(struct addons *addons, struct source *source) {
    struct error ignored; // It comes up again, if the file is still wanted.
    if (source->file->use == FILE_OUTDATED) {
        source->file =
            files_read(addons->fray->setup.rules->files, source->file->name, FILE_RULES, &ignored);
        return source->file && vet(addons, source, &ignored);
    }
    return true;
}

void addons_revise(struct addons *addons) {
    if (!addons) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < ADDON_SOURCE_COUNT(addons); i++) {
        struct source *source = ADDON_SOURCES(addons)[i];
        source->off = false;
        if (source->profile) {
            *source->profile = (struct profile){0};
        }
        if (renew(addons, source)) {
            ADDON_SOURCES(addons)[kept++] = source;
        } else {
            buffer_free(&source->carried);
        }
    }
    addons->sources.size = kept * sizeof(struct source *);
}

const struct file *addon_require(struct addon *addon, const char *name) {
    fray_context *fray = addon->all->fray;
    const struct source *source = addons_admit(
        addon->all, arena_format(&fray->scratch, "%s%s", addon->folder, name), &fray->error);
    return source ? source->file : NULL;
}

// A file has one such name, so none can be read and kept twice. Hidden ones have none.
static bool is_plain_path(const char *name) {
    return name[0] && !strchr("/.@", name[0]) && !strstr(name, "/.") && !strstr(name, "//") &&
           !strchr(name, '\\') && strlen(name) <= MAX_PATH_SIZE;
}

static bool may_read(const fray_context *fray, const char *name, struct error *error) {
    if (rules_scripting(fray->setup.rules, fray->setup.options) != SCRIPTING_ELEVATED) {
        return error_set(error, ERROR_REFUSED,
                         "a sandboxed script reads no files; the host may allow it with "
                         "--trust --set scripting=elevated");
    }
    if (!is_plain_path(name)) {
        return error_set(error, ERROR_REFUSED,
                         "expected a path inside the game's folder, such as data/waves.json, with "
                         "no part that starts with a dot; got '%.80s'",
                         name);
    }
    return !text_ends_with(name, fray->setup.rules->script_host->ending) ||
           error_set(error, ERROR_REFUSED, "'%.80s' is code, which only require loads", name);
}

const struct file *addon_read_file(const struct addon *addon, const char *name,
                                   struct error *error) {
    fray_context *fray = addon->all->fray;
    struct files *files = fray->setup.rules->files;
    if (!may_read(fray, name, error)) {
        return NULL;
    }
    const char *own = arena_format(&fray->scratch, "%s%s", addon->folder, name);
    const struct file *file = read_rationed(
        addon->all, addon->kind == ADDON_MOD && files_has(files, own) ? own : name, error);
    if (file && file->content.size > ADDON_MAX_FILE_SIZE) {
        error_set(error, ERROR_VALUE, "'%s' is larger than %d KiB", name,
                  ADDON_MAX_FILE_SIZE >> 10);
        return NULL;
    }
    return file;
}

bool addon_knows(const struct addon *addon, const struct file *file) {
    return strncmp(file->name, addon->folder, strlen(addon->folder)) == 0 &&
           find_source(addon->all, file);
}
