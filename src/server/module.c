#include "server/module.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/files.h"
#include "base/places.h"
#include "base/text.h"
#include "fray/game.h"
#include "sandbox/bundle.h"
#include "sandbox/job.h"
#include "server/survey.h"

const char *module_path(struct module *module, const char *name) {
    return arena_format(&module->arena, "%s/%s", module->folder, name);
}

static bool make_folder(struct module *module, struct error *error) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? disk_absolute(parent, &module->arena) : NULL;
    char *folder = arena_format(&module->arena, "%s/fray-module-XXXXXX", parent ? parent : "/tmp");
    module->folder = mkdtemp(folder);
    return module->folder || error_system(error, "cannot make a temporary folder");
}

static bool write_file(struct module *module, const char *name, struct span content,
                       struct error *error) {
    const char *path = module_path(module, name);
    return disk_make_folder(disk_folder_of(path, &module->arena), error) &&
           disk_write(path, content, error);
}

static bool copy_source(struct module *module, struct files *files, const char *name,
                        struct error *error) {
    const struct file *file = files_read(files, name, FILE_ASSET, error);
    if (!file) {
        return false;
    }
    struct buffer text = {0};
    buffer_append(&text, file->content.bytes, file->content.size);
    bundle_clean_source(&text);
    bool copied = write_file(module, name, buffer_span(&text), error);
    buffer_free(&text);
    return copied;
}

static bool copy_sources(struct module *module, struct survey *survey, struct files *files,
                         struct error *error) {
    buffer_append(&survey->names, &(const char *){NULL}, sizeof(const char *));
    const char **names = survey->zipped ? files_list_zip(files, &module->arena)
                                        : BUFFER_ITEMS(&survey->names, const char *);
    bool has_entry = false;
    for (const char **name = names; *name; name++) {
        has_entry = has_entry || strcmp(*name, MODULE_ENTRY) == 0;
    }
    bool copied = !has_entry || make_folder(module, error);
    for (const char **name = names; has_entry && copied && *name; name++) {
        if (survey_admits(survey, *name) && text_ends_with(*name, ".ts")) {
            copied = copy_source(module, files, *name, error);
        }
    }
    return copied;
}

bool module_open(struct module *module, const char *game, struct error *error) {
    *module = (struct module){0};
    if (!text_ends_with(game, ".zip") &&
        !disk_is_file(arena_format(&module->arena, "%s/%s", game, MODULE_ENTRY))) {
        return true;
    }
    struct survey survey;
    struct files *files = NULL;
    if (survey_take(&survey, game, "", error)) {
        files = survey.zipped ? files_mount_zip(game, "game.lua", error)
                              : files_mount_folder(game, error);
    }
    bool opened = files && copy_sources(module, &survey, files, error);
    files_free(files);
    survey_free(&survey);
    return opened;
}

void module_close(struct module *module) {
    if (module->folder) {
        disk_remove(module->folder);
    }
    arena_free(&module->arena);
}

bool module_run_tool(struct module *module, const char *const *arguments, int seconds,
                     struct buffer *log, struct error *error) {
    struct job job = {{arguments, (const char *const *)environ, .folder = module->folder},
                      .seconds = seconds};
    struct job_report report;
    bool passed = job_run(&job, &report, error);
    buffer_append(log, report.log.bytes, report.log.size);
    text_mend((char *)log->bytes, log->size);
    job_report_free(&report);
    if (!passed) {
        error_prefix(error, "%s ", disk_name_of(arguments[0]));
        error->code = error->code == ERROR_REFUSED && log->size ? ERROR_GAME : ERROR_SYSTEM;
    }
    return passed;
}

static bool copy_shared(struct module *module, const char *name, const char *copy,
                        struct error *error) {
    struct buffer content = {0};
    bool copied =
        disk_read(places_shared(&module->arena, name), MODULE_MAX_SIZE, &content, error) &&
        write_file(module, copy, buffer_span(&content), error);
    buffer_free(&content);
    return copied;
}

bool module_check_types(struct module *module, struct error *error) {
    struct arena *arena = &module->arena;
    const char *checker = process_find_program(places_shared(arena, "tools/tsc"), arena);
    checker = checker ? checker : process_find_program("tsc", arena);
    if (!checker) {
        return error_set(error, ERROR_NOT_FOUND, "there is no tsc on PATH");
    }
    struct buffer log = {0};
    bool sound = copy_shared(module, MODULE_CONTRACT, MODULE_CONTRACT_COPY, error) &&
                 copy_shared(module, MODULE_SETTINGS, MODULE_SETTINGS_COPY, error) &&
                 copy_shared(module, MODULE_PROOF, MODULE_PROOF_COPY, error) &&
                 module_run_tool(module, FRAY_STRINGS(checker, "--pretty", "false"),
                                 MODULE_TYPE_CHECK_SECONDS, &log, error);
    if (!sound && error->code == ERROR_GAME) {
        error_set(error, ERROR_GAME, "%s", buffer_string(&log));
    }
    buffer_free(&log);
    return sound;
}
