#include "replay/rerun_files.h"

#include "assets/level_names.h"
#include "base/files_mods.h"
#include "base/files_revisions.h"
#include "match/approvals.h"

static bool check_level(struct rerun *rerun, const struct file *recorded) {
    struct files *files = rerun->rules->files;
    uint64_t hash;
    if (!level_hash_now(files, recorded->name, &hash, &rerun->difference)) {
        return error_set(&rerun->difference, ERROR_MISMATCH,
                         "the map %s cannot be found; say where it is with --mount",
                         recorded->name);
    }
    return hash == recorded->hash ||
           error_set(&rerun->difference, ERROR_MISMATCH,
                     "the map %s has changed since this was recorded. It can still be watched",
                     level_file_of(files, recorded->name));
}

// Only a script that the replay names is run: any other has been put there since.
static bool admit_script(struct rerun *rerun, const struct file *file) {
    struct digest digest = script_digest(file);
    struct script_policy named = {.approved = rerun->scripts,
                                  .approved_count = rerun->script_count};
    if (approvals_list(&named, &digest)) {
        return true;
    }
    if (rerun->script_count < ADDON_MAX_FILES) {
        rerun->scripts[rerun->script_count++] = digest;
    }
    return approvals_allow(&rerun->replay->header.scripts, &digest) ||
           error_set(&rerun->difference, ERROR_MISMATCH, "it is ranked, but ran %s unapproved",
                     files_title(file->name));
}

// A Lua game's first source is its entry, whatever its file is called now.
static bool check_source(struct rerun *rerun, const struct file *recorded) {
    struct files *files = rerun->rules->files;
    bool is_entry = !rerun->seen_entry && files_first(files) && files_is_module(recorded->name);
    const struct file *file =
        is_entry ? files_first(files) : files_read_source(files, recorded, &(struct error){0});
    rerun->seen_entry = rerun->seen_entry || is_entry;
    buffer_append(&rerun->checked, (const void *)&file, sizeof(struct file *));
    if (!file || file->hash != recorded->hash) {
        return error_set(&rerun->difference, ERROR_MISMATCH,
                         "the rules differ: %s %s since this was recorded. %s",
                         files_title(recorded->name), file ? "has changed" : "has gone",
                         rerun->advice);
    }
    return !file_is_script(recorded) || admit_script(rerun, file);
}

static bool check_file(struct rerun *rerun, const struct file *file) {
    return file->use != FILE_RULES ||
           (files_is_spatial(file->name) ? check_level : check_source)(rerun, file);
}

bool rerun_check_files_ahead(struct rerun *rerun) {
    struct reader ahead = rerun->replay->records;
    bool same = true;
    for (struct file file; same && replay_peek_file(rerun->replay, &ahead, &file);) {
        same = check_file(rerun, &file);
        rerun->files_ahead++;
    }
    return same;
}

bool rerun_check_file(struct rerun *rerun) {
    bool checked = rerun->files_ahead > 0;
    rerun->files_ahead -= checked;
    return checked || check_file(rerun, &rerun->replay->file);
}

bool rerun_check_no_new_files(struct rerun *rerun) {
    const struct file *const *checked = BUFFER_ITEMS(&rerun->checked, const struct file *);
    for (const struct file *file = files_first(rerun->rules->files); file; file = file->next) {
        size_t left = BUFFER_COUNT(&rerun->checked, const struct file *);
        while (left > 0 && checked[left - 1] != file) {
            left--;
        }
        if (left == 0 && files_is_of_mod(file->name) && !file_is_script(file)) {
            return error_set(&rerun->difference, ERROR_MISMATCH,
                             "the rules differ: %s is new since this was recorded. %s",
                             files_title(file->name), rerun->advice);
        }
    }
    return true;
}
