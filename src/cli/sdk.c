// fray sdk and fray new bot: a game's messages as code, without and with a starter bot; and
// what it offers to scripts, for an editor.
#include "sdk/sdk.h"

#include "base/disk.h"
#include "cli/command.h"
#include "cli/output.h"
#include "sdk/lua.h"

enum {
    TRUST
};
enum {
    GAME,
    LANGUAGE,
    FOLDER,
    WORD_COUNT
};

static const struct flag FLAGS[] = {[TRUST] = TRUST_FLAG, MOD_FLAG, {0}};

static struct game *open_game(struct arguments *arguments, struct error *error) {
    struct game_request request = {arguments->words[GAME], arguments_text(arguments, TRUST),
                                   .log = output_log(), .mods = arguments_all(arguments, "--mod")};
    return game_open(&request, error);
}

static const struct sdk_language *find_language(const struct arguments *arguments,
                                                struct error *error) {
    const char *const *words = arguments->words;
    const struct sdk_language *language = sdk_find_language(words[LANGUAGE], error);
    if (!language && sdk_find_language(words[GAME], &(struct error){0})) {
        error_set(error, ERROR_USAGE, "the game comes before the language: fray %s %s",
                  arguments->command->name, arguments->command->words);
    }
    return language;
}

static bool generate(struct arguments *arguments, bool with_starter, struct error *error) {
    const struct sdk_language *language = find_language(arguments, error);
    struct game *game = language ? open_game(arguments, error) : NULL;
    if (!game) {
        return false;
    }
    struct sdk_game source = {game->rules.game->name, &game->rules.schema, game->files};
    const char *folder = arguments->words[FOLDER];
    bool written = (with_starter ? sdk_write_starter : sdk_write)(language, &source, folder, error);
    if (written && with_starter) {
        int seats = game->rules.game->players.min;
        output_result("Wrote a bot for %s in %s. To play it:\n\n  fray match %s %s --players %d%s",
                      source.name, folder, output_quote(arguments->words[GAME], &arguments->arena),
                      output_quote(folder, &arguments->arena),
                      seats == 1 && game->rules.game->players.max > 1 ? 2 : seats,
                      arguments_text(arguments, TRUST) ? " --trust" : "");
    } else if (written) {
        output_result("Wrote the SDK for %s in %s.", source.name, folder);
    }
    game_close(game);
    return written;
}

static void check_settings(const char *folder, struct arena *arena) {
    const char *path = arena_format(arena, "%s/" SDK_LUA_SETTINGS, folder);
    struct buffer settings = {0};
    struct error ignored;
    disk_read(path, DISK_MAX_FILE_SIZE, &settings, &ignored);
    if (!strstr(buffer_string(&settings), SDK_LUA_LIBRARY)) {
        output_result("%s is yours, and is left alone: add \"" SDK_LUA_LIBRARY
                      "\" to its \"workspace.library\".",
                      path);
    }
    buffer_free(&settings);
}

static bool write_annotations(struct arguments *arguments, struct error *error) {
    const char *folder = arguments->words[FOLDER];
    struct game *game = open_game(arguments, error);
    if (!game) {
        return false;
    }
    bool written = sdk_write_annotations(&game->rules, folder, error);
    if (written) {
        output_result("Wrote the annotations for %s's scripts. Open %s in an editor that has the "
                      "Lua language server.",
                      game->rules.game->name, folder);
        check_settings(folder, &arguments->arena);
    }
    game_close(game);
    return written;
}

static bool write_sdk(struct arguments *arguments, struct error *error) {
    return strcmp(arguments->words[LANGUAGE], "lua") == 0 ? write_annotations(arguments, error)
                                                          : generate(arguments, false, error);
}

static bool write_bot(struct arguments *arguments, struct error *error) {
    return generate(arguments, true, error);
}

const struct command SDK_COMMAND = {
    .name = "sdk",
    .words = "GAME LANGUAGE DIR",
    .summary = "write a game's SDK: python, typescript, csharp, c, proto, or lua for its scripts",
    .least_words = WORD_COUNT,
    .most_words = WORD_COUNT,
    .flags = FLAGS,
    .run = write_sdk,
};

const struct command NEW_BOT_COMMAND = {
    .name = "new bot",
    .words = "GAME LANGUAGE DIR",
    .summary = "start a bot that plays at once: python, typescript, csharp or c",
    .least_words = WORD_COUNT,
    .most_words = WORD_COUNT,
    .flags = FLAGS,
    .run = write_bot,
};
