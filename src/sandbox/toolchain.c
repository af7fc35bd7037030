#include "sandbox/toolchain.h"

#include <string.h>
#include <sys/stat.h>

#include "base/disk.h"
#include "base/places.h"
#include "sandbox/environment.h"
#include "sandbox/mounts.h"
#include "sandbox/toolchain_image.h"

struct search {
    const struct language *language;
    struct toolchain *toolchain;
    struct arena *arena;
    struct error *error;
};

static void define(const struct search *search, const char *name, struct words words) {
    search->toolchain->blanks = blank_add(search->toolchain->blanks, name, words, search->arena);
}

static const char *from_root(const char *path, struct arena *arena) {
    return path[0] == '/' ? path : arena_format(arena, "%s/%s", disk_absolute(".", arena), path);
}

static void define_places(const struct search *search) {
    struct arena *arena = search->arena;
    const char *own = languages_own_file(arena);
    const char *share = disk_folder_of(places_shared(arena, "sdk"), arena);
    define(search, "share", words_of(share, arena));
    define(search, "settings",
           own ? words_of(disk_folder_of(from_root(own, arena), arena), arena) : (struct words){0});
}

static bool append_hint(const struct search *search) {
    if (search->toolchain->image) {
        return error_append(search->error, "; mend the image %s, or name another in languages.json",
                            search->toolchain->image->name);
    }
    return search->language->hint && error_append(search->error, "; %s", search->language->hint);
}

// A candidate that is nothing but a variable is the user's own choice, and is never passed over.
static bool is_choice(const char *candidate) {
    return strncmp(candidate, "{$", 2) == 0 && strcspn(candidate, "}") + 1 == strlen(candidate);
}

// A relative path starts at the file that it is written in.
static const char *anchor(const char *candidate, struct arena *arena) {
    bool relative = strchr(candidate, '/') && !strchr("/{", candidate[0]);
    return relative ? arena_format(arena, "{settings}/%s", candidate) : candidate;
}

// The path stays as it is, links and all: Python finds its virtual environment by it.
static bool find_tool(const struct search *search, const struct setting *tool) {
    struct words tried = {0};
    for (size_t i = 0; i < tool->words.count; i++) {
        struct setting candidate = *tool;
        candidate.words = words_of(anchor(tool->words.items[i], search->arena), search->arena);
        size_t place = tried.count;
        if (!setting_fill(&candidate, search->toolchain->blanks, &tried, search->arena,
                          search->error)) {
            return false;
        }
        if (tried.count == place) {
            continue;
        }
        const char *path = process_find_program(tried.items[place], search->arena);
        if (path && disk_is_file(path)) {
            define(search, tool->name, words_of(from_root(path, search->arena), search->arena));
            return true;
        }
        if (is_choice(tool->words.items[i])) {
            break;
        }
    }
    error_set(search->error, ERROR_NOT_FOUND, "cannot find %s",
              tried.count > 0 ? words_join(tried, " or ", search->arena) : tool->name);
    if (tool->is_own) {
        return error_append(search->error, ", which is named in %s", tool->origin);
    }
    return append_hint(search);
}

// Lines of "name=value". A name that is printed again makes a list, and other lines are noise.
static void define_printed(const struct search *search, char *text) {
    struct blank *printed = NULL;
    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n")) {
        size_t size = strspn(line, "abcdefghijklmnopqrstuvwxyz0123456789_");
        if (size == 0 || line[size] != '=') {
            continue;
        }
        line[size] = '\0';
        if (!blank_find(printed, line)) {
            printed = blank_add(printed, line, (struct words){0}, search->arena);
        }
        if (line[size + 1]) {
            words_add(&blank_find(printed, line)->words, line + size + 1, search->arena);
        }
    }
    for (; printed; printed = printed->next) {
        define(search, printed->name, printed->words);
    }
}

// It runs nothing of a bot's, so it needs no sandbox.
static struct launch launch_on_host(const struct search *search, struct words command) {
    const char *program = process_find_program(command.items[0], search->arena);
    command.items[0] = program ? program : command.items[0];
    struct words environment = {0};
    environment_inherit_basics(&environment, search->arena);
    environment_inherit(&environment, search->language->inherit.words, search->arena);
    return (struct launch){.arguments = command.items, .environment = environment.items};
}

static bool run_probe(const struct search *search) {
    const struct language *language = search->language;
    struct arena *arena = search->arena;
    struct words command = {0};
    if (!setting_fill(&language->probe, search->toolchain->blanks, &command, arena,
                      search->error)) {
        return false;
    }
    if (command.count == 0) {
        return true;
    }
    const struct image *image = search->toolchain->image;
    struct job job = {image ? toolchain_image_probe(search->toolchain, command, arena)
                            : launch_on_host(search, command),
                      .seconds = TOOLCHAIN_PROBE_SECONDS};
    struct job_report report;
    bool succeeded = job_run(&job, &report, search->error);
    while (report.log.size > 0 && report.log.bytes[report.log.size - 1] == '\n') {
        report.log.size--;
    }
    char *text = arena_string(arena, buffer_string(&report.log));
    job_report_free(&report);
    if (succeeded) {
        define_printed(search, text);
    } else if (search->error->code == ERROR_REFUSED) {
        search->error->code = image ? ERROR_SYSTEM : ERROR_NOT_FOUND;
        error_prefix(search->error, "cannot use %s: %s ", language->name, command.items[0]);
        error_append(search->error, "%s%.600s", text[0] ? ": " : "", text);
        append_hint(search);
    }
    return succeeded;
}

static bool define_variables(const struct search *search) {
    for (const struct setting *each = search->language->variables; each; each = each->next) {
        struct words words = {0};
        if (!setting_fill(each, search->toolchain->blanks, &words, search->arena, search->error)) {
            return false;
        }
        define(search, each->name, words);
    }
    return true;
}

// A sandbox shows only the file that a link leads to, so a tool is called by that name, unless the
// link is the system's or its probe has said otherwise.
static void follow_links(const struct search *search, struct blank *found) {
    for (const struct setting *tool = search->language->tools; tool; tool = tool->next) {
        const struct blank *blank = blank_find(found, tool->name);
        const char *path = blank->words.items[0];
        const char *real = disk_absolute(path, search->arena);
        if (real && blank == blank_find(search->toolchain->blanks, tool->name) &&
            !(mounts_is_system(path) && mounts_is_system(real))) {
            blank->words.items[0] = real;
        }
    }
}

static void add_stamp(struct words *identity, const char *path, struct arena *arena) {
    struct stat status;
    if (stat(path, &status) == 0) {
        words_add(identity,
                  arena_format(arena, "%lld %lld.%ld", (long long)status.st_size,
                               (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec),
                  arena);
    }
}

static void describe(const struct search *search) {
    struct toolchain *toolchain = search->toolchain;
    struct arena *arena = search->arena;
    struct words identity = {0};
    for (const struct setting *tool = search->language->tools; tool; tool = tool->next) {
        struct words paths = blank_find(toolchain->blanks, tool->name)->words;
        if (paths.count > 0 && (toolchain->image || disk_is_file(paths.items[0]))) {
            words_add(&toolchain->tools, paths.items[0], arena);
        }
    }
    for (size_t i = 0; !toolchain->image && i < toolchain->tools.count; i++) {
        add_stamp(&identity, toolchain->tools.items[i], arena);
    }
    for (size_t i = 0; i < toolchain->loan_count; i++) {
        add_stamp(&identity, toolchain->loans[i].source, arena);
    }
    if (toolchain->image) {
        words_add(&identity, toolchain->image->id, arena);
    }
    for (const struct blank *blank = toolchain->blanks; blank; blank = blank->next) {
        words_add(&identity, blank->name, arena);
        words_add(&identity, words_join(blank->words, "\t", arena), arena);
    }
    toolchain->identity = words_join(identity, "\n", arena);
    const struct blank *version = blank_find(toolchain->blanks, "version");
    toolchain->summary = arena_format(
        arena, "%s%s%s%s%s", version ? words_join(version->words, " ", arena) : "",
        version ? ": " : "", words_join(toolchain->tools, ", ", arena),
        toolchain->image ? " in " : "", toolchain->image ? toolchain->image->name : "");
}

static bool find_tools(const struct search *search) {
    if (engine_is_chosen()) {
        return toolchain_image_find_tools(search->language, search->toolchain, search->arena,
                                          search->error);
    }
    for (const struct setting *tool = search->language->tools; tool; tool = tool->next) {
        if (!find_tool(search, tool)) {
            return false;
        }
    }
    return true;
}

const struct toolchain *toolchain_find(struct language *language, struct arena *arena,
                                       struct error *error) {
    if (language->toolchain) {
        return language->toolchain;
    }
    struct search search = {language, ARENA_ARRAY(arena, struct toolchain, 1), arena, error};
    define_places(&search);
    if (!find_tools(&search)) {
        return NULL;
    }
    struct blank *found = search.toolchain->blanks;
    if (!run_probe(&search)) {
        return NULL;
    }
    if (!search.toolchain->image) {
        follow_links(&search, found);
    }
    if (!define_variables(&search)) {
        return NULL;
    }
    describe(&search);
    language->toolchain = search.toolchain;
    return language->toolchain;
}
