// Commands, and their arguments. Each command is a file, and a row of the table in main.c.
#pragma once

#include <stdint.h>

#include "base/arena.h"

enum exit_status {
    EXIT_DONE,
    EXIT_FAILED,
    EXIT_USAGE,
};

struct flag {
    const char *name;  // With its dashes.
    const char *value; // What its value is called in the help, or NULL if it takes none.
    const char *help;
};

struct arguments {
    const struct command *command;
    const char **words; // All that is not a flag, ended by NULL.
    int word_count;
    const struct flag *flags; // As from command_flags.
    size_t flag_count;
    const char ***values; // For each flag, what it was given, ended by NULL.
    bool *settled;        // For each flag, whether a configuration file is too late to set it.
    const struct config_origin *origins; // Of the values that came from such files.
    struct arena arena;                  // Lasts as long as the command.
};

struct command {
    const char *name; // One word, or two.
    const char *words;
    const char *summary;
    const char *details; // More for its own help, or NULL.
    int least_words, most_words;
    const struct flag *flags;        // Ended by one without a name.
    const struct flag *shared_flags; // More, which other commands take too; or NULL.
    bool hidden; // For Fray's own use: left out of the help, and of advice on spelling.

    // Fails with ERROR_USAGE for wrong usage. An empty message means that all has been said.
    bool (*run)(struct arguments *arguments, struct error *error);
};

extern const struct command MATCH_COMMAND, TOURNAMENT_COMMAND, CONNECT_COMMAND, CHECK_COMMAND,
    LEVEL_COMMAND, REPLAY_VERIFY_COMMAND, REPLAY_INFO_COMMAND, REPLAY_FEED_COMMAND,
    REPLAY_EXPORT_COMMAND, REPLAY_VIEW_COMMAND, REPLAY_CONVERT_COMMAND, NEW_GAME_COMMAND,
    NEW_MOD_COMMAND, NEW_CLIENT_COMMAND, NEW_BOT_COMMAND, SDK_COMMAND, SERVE_COMMAND,
    WORKER_COMMAND, BACKUP_COMMAND, RESTORE_COMMAND, DOCTOR_COMMAND;

extern const struct command INTERNAL_DESCRIBE_COMMAND, INTERNAL_PREVIEW_COMMAND,
    INTERNAL_KIT_COMMAND, INTERNAL_MODULE_COMMAND, INTERNAL_ROOMS_COMMAND, INTERNAL_MACHINE_COMMAND,
    INTERNAL_CHECK_COMMAND, INTERNAL_MANUAL_COMMAND, INTERNAL_COMPLETE_COMMAND;

// Those that are not hidden, in the table's order, ended by NULL.
const struct command *const *commands_shown(struct arena *arena);

// A command's own flags, then its shared ones, ended by one without a name.
const struct flag *command_flags(const struct command *command, struct arena *arena);

// Free the arguments' arena afterwards, even if this fails.
bool arguments_parse(struct arguments *arguments, const struct command *command, int count,
                     char *const *given, struct error *error);

// The place of a flag, such as "--seed", which the command must have.
int arguments_place(const struct arguments *arguments, const char *name);

// The last value of the flag at this place in the command's list, or NULL if it was not given.
const char *arguments_text(const struct arguments *arguments, int flag);

// All the values of a flag that the command has, ended by NULL.
const char *const *arguments_all(const struct arguments *arguments, const char *name);

// Leaves `number` as it is if the flag was not given.
bool arguments_number(const struct arguments *arguments, int flag, int64_t low, int64_t high,
                      int64_t *number, struct error *error);

#define CONFIG_FLAG \
    { "--config", "FILE", "read flags from this file's lines of NAME = VALUE" }
#define TRUST_FLAG                                                                           \
    {                                                                                        \
        "--trust", NULL,                                                                     \
            "allow native code or a client module that is not bundled, and elevated scripts" \
    }
#define CONTAINERS_FLAG \
    { "--containers", "ENGINE", "confine bots in containers, with podman or docker" }
#define SET_FLAG \
    { "--set", "NAME=VALUE", "set one of the game's options; may be repeated" }
#define MOUNT_FLAG \
    { "--mount", "PATH", "take maps and textures from this folder or .pk3 too; may be repeated" }
#define MOD_FLAG \
    { "--mod", "MOD", "add a mod: a bundled name, a folder, a zip or a .lua file; may be repeated" }
#define FORMER_MOD_FLAG \
    { "--mod", "PATH", "where one of its mods is now; may be repeated" }
#define DEPOT_FLAG \
    { "--depot", "DIR", "where the server keeps media by their hashes" }
