#include "sandbox/recipe.h"

#include <string.h>

#include "base/disk.h"
#include "base/text.h"
#include "sandbox/environment.h"
#include "sandbox/mounts.h"

static const char CONFINED_PATH[] = "/usr/local/bin:/usr/bin:/bin";
static const char CONFINED_SCRATCH[] = "/tmp";

// Runs a build, then hands its product out. Its arguments are that file and then the command.
static const char HAND_OUT[] = "file=$1; shift; \"$@\" 3>&- 4>&- && exec cat \"$file\" >&3";

// One of a recipe's two commands, while it is being filled in.
struct step {
    const struct recipe *recipe;
    const struct language *language;
    bool is_build;
    struct arena *arena;
    struct error *error;
    struct blank *blanks;
    const char *bot, *sdk, *product; // As the program sees them.
};

// A sandbox shows each part of the copy at the root, which tells nothing of the host.
static const char *path_of_part(const struct step *step, const char *part) {
    const struct recipe *recipe = step->recipe;
    return arena_format(step->arena, "%s/%s", recipe->order->confined ? "" : recipe->copy, part);
}

static const char *scratch_folder(const struct step *step) {
    return step->recipe->order->confined ? CONFINED_SCRATCH : path_of_part(step, RECIPE_SCRATCH);
}

static void find_places(struct step *step) {
    const struct recipe *recipe = step->recipe;
    if (!recipe->copy) {
        step->bot = recipe->own_folder;
        step->sdk = recipe->sdk_in_place;
        return;
    }
    const char *entry = arena_format(step->arena, RECIPE_BOT "/%s", recipe->bundle->entry);
    step->bot = disk_folder_of(path_of_part(step, entry), step->arena);
    step->sdk = recipe->sdk ? path_of_part(step, RECIPE_SDK) : NULL;
    if (language_is_built(step->language)) {
        step->product =
            arena_format(step->arena, "%s/%s",
                         step->is_build ? scratch_folder(step) : path_of_part(step, RECIPE_PRODUCT),
                         step->language->product);
    }
}

static void define(struct step *step, const char *name, const char *value) {
    if (value) {
        step->blanks = blank_add(step->blanks, name, words_of(value, step->arena), step->arena);
    }
}

static struct words sdk_sources(const struct step *step, const char *ending) {
    struct words sources = {0};
    for (const struct sdk_file *file = step->recipe->sdk; file; file = file->next) {
        if (text_ends_with(file->name, ending)) {
            words_add(&sources, arena_format(step->arena, "%s/%s", step->sdk, file->name),
                      step->arena);
        }
    }
    return sources;
}

// Such as {*.c} for the bot's files, and {sdk/*.c} for the SDK's.
static void define_patterns(struct step *step, const struct setting *command) {
    struct words names = {0};
    words_find_blanks(command->words, &names, step->arena);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *star = strchr(name, '*');
        if (star == name || strncmp(name, "sdk/*", strlen("sdk/*")) == 0) {
            struct words files = star == name
                                     ? bundle_sources(step->recipe->bundle, star + 1, step->arena)
                                     : sdk_sources(step, star + 1);
            step->blanks = blank_add(step->blanks, name, files, step->arena);
        }
    }
}

static struct step start_step(const struct recipe *recipe, bool is_build, struct error *error) {
    const struct language *language = recipe->bundle->language;
    struct step step = {.recipe = recipe,
                        .language = language,
                        .is_build = is_build,
                        .arena = recipe->arena,
                        .error = error,
                        .blanks = language->toolchain->blanks};
    find_places(&step);
    define(&step, "bot", step.bot);
    define(&step, "entry", words_spell_file(disk_name_of(recipe->bundle->entry), step.arena));
    define(&step, "sdk", step.sdk);
    define(&step, "product", step.product);
    define(&step, "scratch", is_build ? scratch_folder(&step) : NULL);
    define_patterns(&step, is_build ? &language->build : &language->run);
    return step;
}

// A list is joined with colons, and an empty one sets nothing.
static bool set_variables(const struct step *step, const struct setting *group,
                          struct words *environment) {
    for (; group; group = group->next) {
        struct words words = {0};
        if (!setting_fill(group, step->blanks, &words, step->arena, step->error)) {
            return false;
        }
        if (words.count > 0) {
            environment_set(environment, group->name, words_join(words, ":", step->arena),
                            step->arena);
        }
    }
    return true;
}

static bool define_confined_variables(struct step *step) {
    const struct setting *each =
        step->recipe->order->confined ? step->language->confined_variables : NULL;
    for (; each; each = each->next) {
        struct words words = {0};
        if (!setting_fill(each, step->blanks, &words, step->arena, step->error)) {
            return false;
        }
        step->blanks = blank_add(step->blanks, each->name, words, step->arena);
    }
    return true;
}

static bool make_environment(const struct step *step, struct launch *launch) {
    const struct language *language = step->language;
    bool confined = step->recipe->order->confined;
    struct words environment = {0};
    if (language->toolchain->image) {
        words_add_all(&environment, language->toolchain->image->environment.items, step->arena);
    } else if (confined) {
        environment_set(&environment, "PATH", CONFINED_PATH, step->arena);
    }
    if (!set_variables(step, language->environment, &environment) ||
        !set_variables(step, confined ? language->confined_environment : NULL, &environment)) {
        return false;
    }
    if (!confined) {
        environment_inherit_basics(&environment, step->arena);
        environment_inherit(&environment, language->inherit.words, step->arena);
        environment_spare_cache(&environment, step->sdk, step->arena);
    }
    if (step->is_build) {
        environment_set(&environment, "TMPDIR", scratch_folder(step), step->arena);
    } else {
        environment_set_socket(&environment, step->arena);
    }
    launch->environment = environment.items;
    return true;
}

struct words recipe_parts(const struct recipe *recipe, bool is_build) {
    struct words parts = words_of(RECIPE_BOT, recipe->arena);
    if (recipe->sdk) {
        words_add(&parts, RECIPE_SDK, recipe->arena);
    }
    if (language_is_built(recipe->bundle->language) && !is_build) {
        words_add(&parts, RECIPE_PRODUCT, recipe->arena);
    }
    return parts;
}

// A bot's own image holds its parts, and any image holds the tools but for those that Fray lends.
static const struct mount *list_mounts(const struct step *step) {
    const struct recipe *recipe = step->recipe;
    const struct toolchain *toolchain = step->language->toolchain;
    struct words parts = recipe->image ? (struct words){0} : recipe_parts(recipe, step->is_build);
    struct words tools = {0};
    if (!toolchain->image && !mounts_list(step->language, &tools, step->arena, step->error)) {
        return NULL;
    }
    struct mount *mounts = ARENA_ARRAY(step->arena, struct mount,
                                       parts.count + tools.count + toolchain->loan_count + 1);
    struct mount *next = mounts;
    for (size_t i = 0; i < parts.count; i++) {
        *next++ = (struct mount){arena_format(step->arena, "%s/%s", recipe->copy, parts.items[i]),
                                 path_of_part(step, parts.items[i])};
    }
    for (size_t i = 0; i < tools.count; i++) {
        *next++ = (struct mount){tools.items[i], tools.items[i]};
    }
    for (size_t i = 0; i < toolchain->loan_count; i++) {
        *next++ = toolchain->loans[i];
    }
    return mounts;
}

static bool confine(const struct step *step, struct launch *launch) {
    const struct recipe *recipe = step->recipe;
    struct confinement *confinement = ARENA_ARRAY(step->arena, struct confinement, 1);
    *confinement = (struct confinement){
        .image = recipe->image ? recipe->image : step->language->toolchain->image,
        .mounts = list_mounts(step),
        .hidden = recipe->order->hidden,
        .limits = step->is_build ? BUILD_LIMITS : recipe->order->limits,
    };
    launch->confinement = confinement;
    return confinement->mounts;
}

// Adds the row's command to `words`. A bare name is a program on Fray's PATH, or on its image's.
static bool add_command(const struct step *step, const struct setting *command,
                        struct words *words) {
    size_t first = words->count;
    if (!setting_fill(command, step->blanks, words, step->arena, step->error)) {
        return false;
    }
    const char *name = words->count > first ? words->items[first] : "";
    bool is_found = strchr(name, '/') || (name[0] && step->language->toolchain->image);
    const char *program = is_found ? name : process_find_program(name, step->arena);
    if (!program) {
        return error_set(step->error, ERROR_NOT_FOUND, "%s: cannot find the program '%s'",
                         command->origin, name);
    }
    words->items[first] = program;
    return true;
}

static bool finish_step(const struct step *step, struct words arguments, const char *folder,
                        struct launch *launch) {
    *launch = (struct launch){.arguments = arguments.items, .folder = folder};
    return make_environment(step, launch) &&
           (!step->recipe->order->confined || confine(step, launch));
}

bool recipe_build(const struct recipe *recipe, struct launch *launch, struct error *error) {
    struct step step = start_step(recipe, true, error);
    struct words arguments = {0};
    words_add_all(&arguments, FRAY_STRINGS("/bin/sh", "-c", HAND_OUT, "build", step.product),
                  step.arena);
    return define_confined_variables(&step) &&
           add_command(&step, &step.language->build, &arguments) &&
           finish_step(&step, arguments, step.bot, launch);
}

// A colon would cut the path in two, in a list such as PYTHONPATH.
static bool check_cache_path(const struct step *step) {
    return !step->sdk || !strchr(step->sdk, ':') ||
           error_set(step->error, ERROR_SYSTEM,
                     "no bot can run from %s, as that has a colon in it; set XDG_CACHE_HOME to "
                     "another folder",
                     step->sdk);
}

bool recipe_run(const struct recipe *recipe, struct launch *launch, struct error *error) {
    struct step step = start_step(recipe, false, error);
    struct words arguments = {0};
    return check_cache_path(&step) && define_confined_variables(&step) &&
           add_command(&step, &step.language->run, &arguments) &&
           finish_step(&step, arguments, recipe->own_folder ? recipe->own_folder : step.bot,
                       launch);
}

bool recipe_precompile(const struct recipe *recipe, struct launch *launch, struct error *error) {
    struct step step = start_step(recipe, false, error);
    struct words arguments = {0};
    struct words environment = {0};
    define(&step, "sdk", arena_format(step.arena, "%s/" RECIPE_SDK, recipe->copy));
    environment_inherit_basics(&environment, step.arena);
    bool filled = add_command(&step, &step.language->precompile, &arguments);
    *launch = (struct launch){.arguments = arguments.items, .environment = environment.items};
    return filled;
}
