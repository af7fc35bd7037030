// The players that are programs: `cmd:COMMAND`, and Python in a file or a folder.
#include "runner/bot.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/spelling.h"
#include "base/text.h"
#include "sdk/sdk.h"

static const char COMMAND_PREFIX[] = "cmd:";
static const char PYTHON_ENTRY[] = "main.py";

// What a bot from source inherits: enough to find its interpreter and its libraries, and no secret.
static const char *const INHERITED[] = {
    "PATH",       "HOME",          "TMPDIR", "LD_LIBRARY_PATH", "VIRTUAL_ENV", "CONDA_PREFIX",
    "PYENV_ROOT", "PYENV_VERSION", NULL,
};

static bool is_variable(const char *entry, const char *name) {
    size_t size = strcspn(name, "=");
    return strncmp(entry, name, size) == 0 && entry[size] == '=';
}

static bool is_any_variable(const char *entry, const char *const *names) {
    while (*names && !is_variable(entry, *names)) {
        names++;
    }
    return *names;
}

// The variables that Fray sets, then those of its own that are `inherited`: all, if that is NULL.
static const char *const *make_environment(struct arena *arena, const char *const *set,
                                           const char *const *inherited) {
    struct buffer list = {0};
    for (const char *const *entry = set; *entry; entry++) {
        buffer_append(&list, entry, sizeof *entry);
    }
    for (char **entry = environ; *entry; entry++) {
        if (!is_any_variable(*entry, set) && (!inherited || is_any_variable(*entry, inherited))) {
            buffer_append(&list, entry, sizeof *entry);
        }
    }
    buffer_append(&list, &(const char *){NULL}, sizeof(const char *));
    const char *const *environment = (void *)arena_copy(arena, list.bytes, list.size);
    buffer_free(&list);
    return environment;
}

// "PYTHONPATH=" with the game's SDK first, then the bot's folder if any, then the user's own.
static const char *python_path(struct arena *arena, const struct rules *rules, const char *folder,
                               struct error *error) {
    struct sdk_game game = {rules->game->name, &rules->schema};
    const char *sdk = sdk_cached(sdk_find_language("python", error), &game, arena, error);
    const char *user = getenv("PYTHONPATH");
    if (!sdk) {
        return NULL;
    }
    return arena_format(arena, "PYTHONPATH=%s%s%s%s%s", sdk, folder ? ":" : "",
                        folder ? folder : "", user && user[0] ? ":" : "", user ? user : "");
}

static const char *socket_variable(struct arena *arena) {
    return arena_format(arena, "FRAY_FD=%d", PROCESS_SOCKET);
}

static const char *const *copy_arguments(struct arena *arena, const char *const arguments[4]) {
    return (void *)arena_copy(arena, arguments, 4 * sizeof *arguments);
}

static bool recognize_command(const char *name, const struct rules *rules) {
    (void)rules;
    return strncmp(name, COMMAND_PREFIX, strlen(COMMAND_PREFIX)) == 0;
}

static bool prepare_command(struct player *player, const struct rules *rules, struct error *error) {
    struct arena *arena = &player->arena;
    const char *command = player->name + strlen(COMMAND_PREFIX);
    if (!command[0]) {
        return error_set(error, ERROR_USAGE, "cmd: needs a command, as in \"cmd:python3 bot.py\"");
    }
    const char *path = python_path(arena, rules, NULL, error);
    if (path) {
        const char *const *set = FRAY_STRINGS(socket_variable(arena), path);
        bot_prepare(player,
                    (struct launch){
                        .arguments = copy_arguments(arena, FRAY_STRINGS("/bin/sh", "-c", command)),
                        .environment = make_environment(arena, set, NULL),
                    });
    }
    return path;
}

static bool recognize_python(const char *name, const struct rules *rules) {
    (void)rules;
    return disk_is_folder(name) || (disk_is_file(name) && text_ends_with(name, ".py"));
}

static const char *find_source(const char *name, struct arena *arena, struct error *error) {
    if (!disk_is_folder(name)) {
        return disk_absolute(name, arena);
    }
    struct spelling spelling = {.typed = PYTHON_ENTRY};
    spelling_offer_all(&spelling, disk_list(name, arena));
    if (!spelling.nearest[0] || spelling.distance > 0) { // Letter case is no distance.
        error_set(error, ERROR_NOT_FOUND, "the folder %s has no %s; it holds %s", name,
                  PYTHON_ENTRY, spelling.offered[0] ? spelling.offered : "nothing");
        return NULL;
    }
    return arena_format(arena, "%s/%s", disk_absolute(name, arena), spelling.nearest);
}

// The path stays as it is, links and all, because that is how Python finds its virtual environment.
static const char *find_python(struct arena *arena, struct error *error) {
    const char *chosen = getenv("FRAY_PYTHON");
    const char *python = process_find_program(chosen ? chosen : "python3", arena);
    if (!python) {
        error_set(error, ERROR_NOT_FOUND, "cannot find %s; install Python 3, or set FRAY_PYTHON",
                  chosen ? chosen : "python3");
        return NULL;
    }
    return python[0] == '/' ? python
                            : arena_format(arena, "%s/%s", disk_absolute(".", arena), python);
}

static bool prepare_python(struct player *player, const struct rules *rules, struct error *error) {
    struct arena *arena = &player->arena;
    const char *source = find_source(player->name, arena, error);
    const char *python = source ? find_python(arena, error) : NULL;
    const char *folder = python ? disk_folder_of(source, arena) : NULL;
    const char *path = folder ? python_path(arena, rules, folder, error) : NULL;
    if (path) {
        // A safe path keeps an old copy of the SDK, beside the bot, from hiding the fresh one.
        const char *const *set = FRAY_STRINGS(socket_variable(arena), path, "PYTHONSAFEPATH=1",
                                              "PYTHONUTF8=1", "PYTHONFAULTHANDLER=1");
        bot_prepare(player,
                    (struct launch){
                        .arguments = copy_arguments(arena, FRAY_STRINGS(python, "-u", source)),
                        .environment = make_environment(arena, set, INHERITED),
                        .folder = folder,
                    });
    }
    return path;
}

const struct player_kind COMMAND_PLAYER = {
    .recognize = recognize_command,
    .prepare = prepare_command,
    BOT_CALLS,
};

const struct player_kind PYTHON_PLAYER = {
    .recognize = recognize_python,
    .prepare = prepare_python,
    BOT_CALLS,
};
