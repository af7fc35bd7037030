// The players that are programs: `cmd:COMMAND`, and source in a file, a folder or a zip.
#include "runner/bot.h"

#include "base/disk.h"
#include "sandbox/build.h"
#include "sandbox/environment.h"

static const char COMMAND_PREFIX[] = "cmd:";

static bool recognize_command(const char *name, const struct rules *rules) {
    (void)rules;
    return strncmp(name, COMMAND_PREFIX, strlen(COMMAND_PREFIX)) == 0;
}

// A command has all of Fray's environment, and finds the Python SDK in case it wants it.
static bool prepare_command(struct player *player, const struct rules *rules, struct error *error) {
    struct arena *arena = &player->arena;
    const char *command = player->name + strlen(COMMAND_PREFIX);
    if (!command[0]) {
        return error_set(error, ERROR_USAGE, "cmd: needs a command, as in \"cmd:python3 bot.py\"");
    }
    if (player->terms->confined) {
        return error_set(error, ERROR_USAGE,
                         "%s cannot play with %s, as Fray cannot know which files a command "
                         "needs; name the bot's file, folder or zip instead",
                         player->name, engine_is_chosen() ? "--containers" : "--sandbox");
    }
    struct sdk_game game = {rules->game->name, .schema = &rules->schema};
    const char *sdk = sdk_cached(sdk_find_language("python", error), &game, arena, error);
    if (!sdk) {
        return false;
    }
    struct words arguments = words_of("/bin/sh", arena);
    words_add(&arguments, "-c", arena);
    words_add(&arguments, command, arena);
    struct words environment = {0};
    environment_set_socket(&environment, arena);
    environment_set(&environment, "PYTHONPATH", sdk, arena);
    environment_spare_cache(&environment, sdk, arena);
    environment_inherit(&environment, words_of("PYTHONPATH", arena), arena);
    environment_inherit_rest(&environment, arena);
    bot_prepare(player,
                (struct launch){.arguments = arguments.items, .environment = environment.items});
    return true;
}

static bool recognize_source(const char *name, const struct rules *rules) {
    (void)rules;
    return disk_is_folder(name) || disk_is_file(name);
}

static bool prepare_source(struct player *player, const struct rules *rules, struct error *error) {
    const struct terms *terms = player->terms;
    struct build_order order = {
        .path = player->name,
        .game = {rules->game->name, .schema = &rules->schema},
        .confined = terms->confined,
        .limits = terms->limits,
        .hidden = terms->hidden,
    };
    struct launch launch;
    if (!build_bot(terms->workshop, &order, &launch, error)) {
        return false;
    }
    bot_prepare(player, launch);
    return true;
}

const struct player_kind COMMAND_PLAYER = {
    .recognize = recognize_command,
    .prepare = prepare_command,
    BOT_CALLS,
};

const struct player_kind SOURCE_PLAYER = {
    .recognize = recognize_source,
    .prepare = prepare_source,
    BOT_CALLS,
};
