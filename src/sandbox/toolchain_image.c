#include "sandbox/toolchain_image.h"

#include <string.h>

#include "base/disk.h"
#include "fray/game.h"

// Prints a line for each of its arguments: the program's path, or nothing.
static const char LOOK_UP[] = "for name; do command -v \"$name\" || echo; done";
static const char OWN_PREFIX[] = "{share}/";

struct search {
    const struct language *language;
    struct toolchain *toolchain;
    struct arena *arena;
    struct error *error;
    struct words names, paths; // What was sought in the image, and where it is; "" if nowhere.
};

static struct launch launch_in(const struct toolchain *toolchain, struct words command,
                               const struct mount *mounts, struct arena *arena) {
    struct confinement *confinement = ARENA_ARRAY(arena, struct confinement, 1);
    *confinement =
        (struct confinement){.image = toolchain->image, .mounts = mounts, .limits = BUILD_LIMITS};
    return (struct launch){command.items, toolchain->image->environment.items,
                           .confinement = confinement};
}

// A word with a blank, or a relative path, can only mean something of the host's.
static bool may_be_in_image(const char *word) {
    return !strchr(word, '{') && (word[0] == '/' || !strchr(word, '/'));
}

// The programs that the row's commands name outright, and the one that hands a product out.
static struct words list_commands(const struct search *search) {
    const struct language *language = search->language;
    struct words names = {0};
    if (language_is_built(language)) {
        words_add_all(&names, FRAY_STRINGS("cat", language->build.words.items[0]), search->arena);
    }
    words_add(&names, language->run.words.items[0], search->arena);
    return names;
}

static void seek(struct search *search, struct words names) {
    for (size_t i = 0; i < names.count; i++) {
        if (may_be_in_image(names.items[i])) {
            words_add(&search->names, names.items[i], search->arena);
        }
    }
}

static bool look_up(struct search *search) {
    struct arena *arena = search->arena;
    struct words command = {0};
    words_add_all(&command, FRAY_STRINGS("/bin/sh", "-c", LOOK_UP, "sh"), arena);
    words_add_all(&command, search->names.items, arena);
    struct job job = {launch_in(search->toolchain, command, NULL, arena),
                      .seconds = TOOLCHAIN_PROBE_SECONDS};
    struct job_report report;
    bool ran = job_run(&job, &report, search->error);
    char *rest = arena_string(arena, buffer_string(&report.log));
    job_report_free(&report);
    if (!ran && search->error->code != ERROR_SYSTEM) {
        return error_set(search->error, ERROR_SYSTEM,
                         "the image %s has no /bin/sh that works here; choose one that has: %.300s",
                         search->toolchain->image->name, rest);
    }
    for (size_t i = 0; i < search->names.count; i++) {
        words_add(&search->paths, rest ? strsep(&rest, "\n") : "", arena);
    }
    return ran;
}

static const char *path_of(const struct search *search, const char *name) {
    for (size_t i = 0; i < search->names.count; i++) {
        if (strcmp(search->names.items[i], name) == 0 && search->paths.items[i][0]) {
            return search->paths.items[i];
        }
    }
    return NULL;
}

static bool refuse_lack(const struct search *search, const char *name) {
    return error_set(search->error, ERROR_SYSTEM,
                     "the image %s has no %s; add it, or change the \"image\" or the \"tools\" of "
                     "%s in languages.json",
                     search->toolchain->image->name, name, search->language->name);
}

// A tool that only Fray has, such as esbuild, is lent to the container.
static const char *lend(const struct search *search, const struct setting *tool) {
    const char *share = blank_find(search->toolchain->blanks, "share")->words.items[0];
    const char *only = tool->words.count == 1 ? tool->words.items[0] : "";
    if (strncmp(only, OWN_PREFIX, strlen(OWN_PREFIX)) != 0) {
        return NULL;
    }
    struct mount *mount = &search->toolchain->loans[search->toolchain->loan_count++];
    *mount = (struct mount){arena_format(search->arena, "%s/%s", share, only + strlen(OWN_PREFIX)),
                            arena_format(search->arena, "/fray/tools/%s", disk_name_of(only))};
    return mount->target;
}

static bool define_tools(const struct search *search, size_t count) {
    struct toolchain *toolchain = search->toolchain;
    toolchain->loans = ARENA_ARRAY(search->arena, struct mount, count + 1);
    for (const struct setting *tool = search->language->tools; tool; tool = tool->next) {
        const char *path = lend(search, tool);
        for (size_t i = 0; !path && i < tool->words.count; i++) {
            path = path_of(search, tool->words.items[i]);
        }
        if (!path) {
            return refuse_lack(search, tool->name);
        }
        toolchain->blanks =
            blank_add(toolchain->blanks, tool->name, words_of(path, search->arena), search->arena);
    }
    return true;
}

bool toolchain_image_find_tools(const struct language *language, struct toolchain *toolchain,
                                struct arena *arena, struct error *error) {
    struct search search = {language, toolchain, arena, .error = error};
    struct engine engine;
    if (!engine_open(&engine, arena, error)) {
        return false;
    }
    toolchain->image = image_find_base(&engine, language, arena, error);
    struct words commands = list_commands(&search);
    size_t count = 0;
    seek(&search, commands);
    for (const struct setting *tool = language->tools; tool; tool = tool->next, count++) {
        seek(&search, tool->words);
    }
    if (!toolchain->image || !look_up(&search)) {
        return false;
    }
    for (size_t i = 0; i < commands.count; i++) {
        if (may_be_in_image(commands.items[i]) && !path_of(&search, commands.items[i])) {
            return refuse_lack(&search, commands.items[i]);
        }
    }
    return define_tools(&search, count);
}

static bool is_within(const struct toolchain *toolchain, const char *path, const char *blank) {
    struct words folder = blank_find(toolchain->blanks, blank)->words;
    return folder.count > 0 && disk_is_within(path, folder.items[0]);
}

struct launch toolchain_image_probe(const struct toolchain *toolchain, struct words command,
                                    struct arena *arena) {
    size_t count = toolchain->loan_count;
    struct mount *mounts = ARENA_ARRAY(arena, struct mount, count + command.count + 1);
    memcpy(mounts, toolchain->loans, count * sizeof *mounts);
    for (size_t i = 0; i < command.count; i++) {
        const char *word = command.items[i];
        if ((is_within(toolchain, word, "share") || is_within(toolchain, word, "settings")) &&
            disk_is_file(word)) {
            command.items[i] = arena_format(arena, "/fray/probe/%zu/%s", i, disk_name_of(word));
            mounts[count++] = (struct mount){word, command.items[i]};
        }
    }
    return launch_in(toolchain, command, mounts, arena);
}
