#include "sdk/sdk.h"

#include <strings.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/files_mods.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/places.h"
#include "base/spelling.h"
#include "sdk/language.h"

static const struct sdk_language *const LANGUAGES[] = {&SDK_PYTHON, &SDK_TYPESCRIPT, &SDK_CSHARP,
                                                       &SDK_C, &SDK_PROTO};

// What people call them, where the nearest spelling would be another language or none.
static const struct {
    const char *name;
    const struct sdk_language *meant;
} NICKNAMES[] = {
    {"py", &SDK_PYTHON},     {"ts", &SDK_TYPESCRIPT},
    {"js", &SDK_TYPESCRIPT}, {"javascript", &SDK_TYPESCRIPT},
    {"cs", &SDK_CSHARP},     {"c#", &SDK_CSHARP},
};

const struct sdk_language *sdk_find_language(const char *name, struct error *error) {
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
        if (strcmp(LANGUAGES[i]->name, name) == 0) {
            return LANGUAGES[i];
        }
        spelling_offer(&spelling, LANGUAGES[i]->name);
    }
    error_set(error, ERROR_USAGE, "there is no SDK for '%s'", name);
    for (size_t i = 0; i < COUNT_OF(NICKNAMES); i++) {
        if (strcasecmp(NICKNAMES[i].name, name) == 0) {
            error_append(error, "; did you mean '%s'?", NICKNAMES[i].meant->name);
            return NULL;
        }
    }
    spelling_advise(&spelling, error);
    return NULL;
}

const char *const *sdk_language_names(struct arena *arena) {
    const char **names = ARENA_ARRAY(arena, const char *, COUNT_OF(LANGUAGES) + 1);
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
        names[i] = LANGUAGES[i]->name;
    }
    return names;
}

void sdk_free_output(struct sdk_output *output) {
    for (struct sdk_file *file = output->files; file; file = file->next) {
        buffer_free(&file->content);
    }
    arena_free(&output->arena);
}

// Each file appears in one step, and only if it is not there already. So several processes may
// store the same output at once, each finding it whole on return, and a damaged copy is mended.
bool sdk_store_output(struct sdk_output *output, const char *folder, struct error *error) {
    for (const struct sdk_file *file = output->files; file; file = file->next) {
        const char *path = arena_format(&output->arena, "%s/%s", folder, file->name);
        struct span content = buffer_span(&file->content);
        bool stays = file->offered ? access(path, F_OK) == 0 : disk_holds(path, content);
        if (!stays && !(disk_make_folder(disk_folder_of(path, &output->arena), error) &&
                        disk_write(path, content, error))) {
            return false;
        }
    }
    return true;
}

bool sdk_write(const struct sdk_language *language, const struct sdk_game *game, const char *folder,
               struct error *error) {
    struct sdk_output output = {.game = game};
    bool written = disk_make_folder(folder, error) && language->generate(&output, error) &&
                   sdk_store_output(&output, folder, error);
    sdk_free_output(&output);
    return written;
}

bool sdk_add_starter(struct sdk_output *output, const struct sdk_language *language,
                     struct error *error) {
    struct files *files = output->game->files;
    struct buffer *starter = sdk_add_file(output, language->starter_name);
    const char *name = arena_format(&output->arena, "starters/%s", language->starter_name);
    if (!language->generate_starter(output, starter, error)) {
        return false;
    }
    const char *heirs = arena_format(&output->arena, "@%s/%s", output->game->name, name);
    name = files && files_has(files, heirs) ? heirs : name; // Of a game that extends another.
    if (!files || !files_has(files, name) || files_is_from_mod(files, name)) {
        return true;
    }
    const struct file *own = files_read(files, name, FILE_RULES, error);
    if (own) {
        starter->size = 0;
        buffer_append(starter, own->content.bytes, own->content.size);
    }
    return own;
}

static bool offer_starter(const struct sdk_language *language, struct sdk_output *output,
                          const char *folder, struct error *error) {
    const char *path = arena_format(&output->arena, "%s/%s", folder, language->starter_name);
    if (access(path, F_OK) == 0) {
        return error_set(error, ERROR_SYSTEM,
                         "%s exists already; choose another folder, or use `fray sdk` to renew "
                         "only the SDK",
                         path);
    }
    return sdk_add_starter(output, language, error);
}

bool sdk_write_starter(const struct sdk_language *language, const struct sdk_game *game,
                       const char *folder, struct error *error) {
    if (!language->generate_starter) {
        return error_set(error, ERROR_USAGE,
                         "there is no starter bot for %s: `fray sdk GAME %s DIR` writes the "
                         "messages, for a program that you play as cmd:COMMAND",
                         language->name, language->name);
    }
    struct sdk_output output = {.game = game};
    bool written = disk_make_folder(folder, error) &&
                   offer_starter(language, &output, folder, error) &&
                   language->generate(&output, error) && sdk_store_output(&output, folder, error);
    sdk_free_output(&output);
    return written;
}

// Covers the runtime as well as what was generated.
static uint64_t hash_output(const struct sdk_output *output) {
    uint64_t hash = 0;
    for (struct sdk_file *file = output->files; file; file = file->next) {
        hash = hash_more(hash, file->name, strlen(file->name));
        hash = hash_more(hash, buffer_string(&file->content), file->content.size);
    }
    return hash;
}

const char *sdk_cached(const struct sdk_language *language, const struct sdk_game *game,
                       struct arena *arena, struct error *error) {
    struct sdk_output output = {.game = game};
    const char *folder = NULL;
    if (language->generate(&output, error)) {
        const char *name =
            arena_format(arena, "sdk/%s-" HASH_FORMAT, language->name, hash_output(&output));
        folder = places_cache(arena, name, error);
    }
    bool stored = folder && sdk_store_output(&output, folder, error);
    sdk_free_output(&output);
    return stored ? folder : NULL;
}
