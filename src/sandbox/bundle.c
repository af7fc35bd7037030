// Opens a bundle: what kind it is, what is stray in it, and where its bot starts.
#include "sandbox/bundle_private.h"

#include <stdlib.h>
#include <strings.h>
#include <zip.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "base/text.h"

static const char *const STRAY_FOLDERS[] = {
    "__MACOSX", "node_modules", ".venv",       "venv",          "__pycache__", "bin",
    "obj",      "CMakeFiles",   ".git",        ".hg",           ".svn",        ".idea",
    ".vs",      ".vscode",      ".mypy_cache", ".pytest_cache", ".ruff_cache",
};
static const char *const STRAY_FILES[] = {".DS_Store", "Thumbs.db", "desktop.ini", ".git"};

bool bundle_is_stray(const char *name, bool is_folder) {
    const char *const *strays = is_folder ? STRAY_FOLDERS : STRAY_FILES;
    for (size_t i = 0; i < (is_folder ? COUNT_OF(STRAY_FOLDERS) : COUNT_OF(STRAY_FILES)); i++) {
        if (strcmp(strays[i], name) == 0) {
            return true;
        }
    }
    return strncmp(name, "._", 2) == 0; // Where macOS keeps another file's attributes.
}

struct language *bundle_language_of(const struct bundle *bundle, const char *name) {
    struct language *language = bundle->languages;
    while (language && strcasecmp(language->entry, disk_name_of(name)) != 0) {
        language = language->next;
    }
    return language;
}

void bundle_add(struct bundle *bundle, struct bundle_file file) {
    if (bundle->count == bundle->capacity) {
        bundle->capacity = bundle->capacity * 2 + 16;
        bundle->files = memory_resize(bundle->files, bundle->capacity * sizeof file);
    }
    bundle->files[bundle->count++] = file;
}

static int compare_files(const void *first, const void *second) {
    return strcmp(((const struct bundle_file *)first)->name,
                  ((const struct bundle_file *)second)->name);
}

void bundle_sort(struct bundle *bundle) {
    if (bundle->count > 0) {
        qsort(bundle->files, bundle->count, sizeof *bundle->files, compare_files);
    }
}

bool bundle_refuse_crowd(const struct bundle *bundle, struct error *error) {
    return error_set(error, ERROR_VALUE, "%s holds more than the limit of %d files or %d folders",
                     bundle->path, BUNDLE_MAX_FILES, BUNDLE_MAX_FOLDERS);
}

// "main.py, main.ts or main.c", or the same for their endings.
static const char *list_entries(struct bundle *bundle, bool endings) {
    const char *list = "";
    for (const struct language *each = bundle->languages; each; each = each->next) {
        const char *joint = each->next ? ", " : " or ";
        list = arena_format(&bundle->arena, "%s%s%s", list, list[0] ? joint : "",
                            endings ? language_ending(each) : each->entry);
    }
    return list;
}

static bool refuse_no_entry(struct bundle *bundle, struct error *error) {
    struct spelling found = {.typed = ""};
    for (size_t i = 0; i < bundle->count; i++) {
        spelling_offer(&found, bundle->files[i].name);
    }
    return error_set(
        error, ERROR_NOT_FOUND, "%s%s has no %s; it holds %s%s%s", bundle->zip ? "" : "the folder ",
        bundle->path, list_entries(bundle, false), found.offered[0] ? found.offered : "nothing",
        found.offered_more ? " and more" : "",
        bundle->has_strays ? ", besides what is left out of every bot, such as bin/" : "");
}

// Hidden folders hold none, and nor do Python's installed packages, of which pip has several.
static bool is_entry(const struct bundle *bundle, const char *name) {
    return name[0] != '.' && !strstr(name, "/.") && !strstr(name, "/site-packages/") &&
           bundle_language_of(bundle, name);
}

static size_t folder_size(const char *name) {
    return (size_t)(disk_name_of(name) - name);
}

// The topmost entry point starts the bot. One in a folder below it, such as tests/main.py, is just
// a file; any other is a rival.
static bool find_entry(struct bundle *bundle, struct error *error) {
    const char *top = NULL;
    for (size_t i = 0; i < bundle->count; i++) {
        const char *name = bundle->files[i].name;
        if (is_entry(bundle, name) && (!top || folder_size(name) < folder_size(top))) {
            top = name;
        }
    }
    if (bundle->flaw.code != ERROR_NONE && (!top || folder_size(top) > 0)) {
        *error = bundle->flaw;
        return false;
    }
    if (!top) {
        return refuse_no_entry(bundle, error);
    }
    struct spelling rivals = {.typed = ""};
    size_t count = 0;
    for (size_t i = 0; i < bundle->count; i++) {
        const char *name = bundle->files[i].name;
        bool below =
            folder_size(name) > folder_size(top) && strncmp(name, top, folder_size(top)) == 0;
        if (is_entry(bundle, name) && !below) {
            spelling_offer(&rivals, name);
            count++;
        }
    }
    bundle->entry = top;
    bundle->language = bundle_language_of(bundle, top);
    return count == 1 ||
           error_set(error, ERROR_VALUE, "%s has %zu entry points, and a bot has one: %s%s",
                     bundle->path, count, rivals.offered, rivals.offered_more ? " and more" : "");
}

// The entry point's own name decides between languages that share an ending.
static struct language *language_of_file(const struct bundle *bundle) {
    struct language *language = bundle_language_of(bundle, bundle->path);
    for (struct language *each = bundle->languages; each && !language; each = each->next) {
        language = text_ends_with(bundle->path, language_ending(each)) ? each : NULL;
    }
    return language;
}

static bool open_lone_file(struct bundle *bundle, const char *path, struct error *error) {
    bundle->language = language_of_file(bundle);
    if (!bundle->language) {
        return error_set(error, ERROR_USAGE,
                         "cannot tell how to run %s: expected a %s file, %sa folder or zip that "
                         "holds a bot%s",
                         bundle->path, list_entries(bundle, true), bundle->confined ? "or " : "",
                         bundle->confined ? "" : ", moves:FILE or cmd:COMMAND");
    }
    // A link may lead to a name without the ending.
    bool keeps_ending = text_ends_with(path, language_ending(bundle->language));
    path = keeps_ending ? path
                        : arena_format(&bundle->arena, "%s/%s",
                                       disk_absolute(disk_folder_of(bundle->path, &bundle->arena),
                                                     &bundle->arena),
                                       disk_name_of(bundle->path));
    bundle->is_lone_file = true;
    bundle->entry = disk_name_of(path);
    bundle->own_folder = disk_folder_of(path, &bundle->arena);
    bundle_add(bundle, (struct bundle_file){.name = bundle->entry,
                                            .size = disk_size_of(path),
                                            .path = disk_absolute(path, &bundle->arena)});
    return true;
}

bool bundle_open(struct bundle *bundle, struct error *error) {
    const char *path = disk_absolute(bundle->path, &bundle->arena);
    if (!path) {
        return error_system(error, "cannot open %s", bundle->path);
    }
    if (disk_is_folder(path)) {
        bundle_list_folder(bundle, path);
    } else if (!bundle_is_zip(bundle->path)) {
        return open_lone_file(bundle, path, error);
    } else if (!bundle_list_zip(bundle, error)) {
        return false;
    }
    bundle_sort(bundle);
    if (!find_entry(bundle, error)) {
        return false;
    }
    if (!bundle->zip) {
        const char *entry = arena_format(&bundle->arena, "%s/%s", path, bundle->entry);
        bundle->own_folder = disk_folder_of(entry, &bundle->arena);
    }
    return true;
}

void bundle_close(struct bundle *bundle) {
    if (bundle->zip) {
        zip_discard(bundle->zip);
    }
    free(bundle->files);
    arena_free(&bundle->arena);
}

// A folder with an entry point of its own, such as old/ or tests/, holds another program.
static bool is_other_program(struct words others, const char *name) {
    for (size_t i = 0; i < others.count; i++) {
        if (strncmp(name, others.items[i], folder_size(others.items[i])) == 0) {
            return true;
        }
    }
    return false;
}

struct words bundle_sources(const struct bundle *bundle, const char *ending, struct arena *arena) {
    size_t start = folder_size(bundle->entry);
    struct words others = {0};
    for (size_t i = 0; i < bundle->count; i++) {
        const char *name = bundle->files[i].name;
        if (folder_size(name) > start && bundle_language_of(bundle, name) == bundle->language) {
            words_add(&others, name, arena);
        }
    }
    struct words sources = {0};
    for (const struct bundle_file *file = bundle->files; file < bundle->files + bundle->count;
         file++) {
        if (file->is_alias || strncmp(file->name, bundle->entry, start) != 0) {
            continue;
        }
        const char *name = file->name + start;
        bool hidden = (name[0] == '.' || strstr(name, "/.")) && !bundle->is_lone_file;
        if (text_ends_with(name, ending) && !hidden && !is_other_program(others, file->name)) {
            words_add(&sources, words_spell_file(name, arena), arena);
        }
    }
    return sources;
}
