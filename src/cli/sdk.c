// fray sdk and fray new bot: a game's messages as code, without and with a starter bot.
#include "sdk/sdk.h"

#include "cli/command.h"
#include "cli/output.h"

enum {
    TRUST
};
enum {
    GAME,
    LANGUAGE,
    FOLDER,
    WORD_COUNT
};

static const struct flag FLAGS[] = {[TRUST] = TRUST_FLAG, {0}};

static bool generate(struct arguments *arguments, bool with_starter, struct error *error) {
    const struct sdk_language *language = sdk_find_language(arguments->words[LANGUAGE], error);
    struct game_request request = {arguments->words[GAME], arguments_text(arguments, TRUST),
                                   .log = output_log()};
    struct game *game = language ? game_open(&request, error) : NULL;
    if (!game) {
        return false;
    }
    struct sdk_game source = {game->rules.game->name, &game->rules.schema, game->files};
    const char *folder = arguments->words[FOLDER];
    bool written = (with_starter ? sdk_write_starter : sdk_write)(language, &source, folder, error);
    if (written && with_starter) {
        int seats = game->rules.game->players.min;
        output_result("Wrote a bot for %s in %s. To play it:\n\n  fray match %s %s --players %d%s",
                      source.name, folder, output_quote(request.name, &arguments->arena),
                      output_quote(folder, &arguments->arena),
                      seats == 1 && game->rules.game->players.max > 1 ? 2 : seats,
                      request.trusted ? " --trust" : "");
    } else if (written) {
        output_result("Wrote the SDK for %s in %s.", source.name, folder);
    }
    game_close(game);
    return written;
}

static bool write_sdk(struct arguments *arguments, struct error *error) {
    return generate(arguments, false, error);
}

static bool write_bot(struct arguments *arguments, struct error *error) {
    return generate(arguments, true, error);
}

const struct command SDK_COMMAND = {
    .name = "sdk",
    .words = "GAME LANGUAGE DIR",
    .summary = "write a game's SDK: python, typescript, csharp, c or proto",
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
