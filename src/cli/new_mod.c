// fray new mod: a small mod that works, with annotations for the author's editor.
#include <ctype.h>

#include "base/files_mods.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/templates.h"
#include "runner/game.h"
#include "sdk/lua.h"

enum {
    GAME,
    FOLDER,
    WORD_COUNT
};

static const struct template FILES[] = {
    {"templates/mod/mod.json", MOD_MANIFEST},
    {"templates/mod/mod.lua", MOD_SCRIPT},
    {0},
};

// The folder's name, as near as the name of an option or of a command can come to it.
static const char *word_of(const char *path, struct arena *arena) {
    char *word = arena_format(arena, "%.40s", files_mod_name(path, arena));
    for (char *next = word; *next; next++) {
        *next = (char)(isalnum((unsigned char)*next) ? tolower((unsigned char)*next) : '_');
    }
    return isalpha((unsigned char)word[0]) ? word : arena_format(arena, "mod_%s", word);
}

// The annotations tell of the mod's own option too.
static bool annotate(struct game_request request, const char *path, struct error *error) {
    request.mods = FRAY_STRINGS(path);
    request.log = (struct log){0};
    struct game *game = game_open(&request, error);
    bool written = game && sdk_write_annotations(&game->rules, path, error);
    game_close(game);
    return written;
}

static bool write_mod(const struct rules *rules, const struct game_request *request,
                      struct arguments *arguments, struct error *error) {
    struct arena *arena = &arguments->arena;
    const char *folder = arguments->words[FOLDER];
    const char *path = folder[0] == '/' ? folder : arena_format(arena, "./%s", folder);
    if (!rules->vocabulary) {
        return error_set(error, ERROR_REFUSED,
                         "%s takes no scripts, as it has neither entities nor hooks; a mod for it "
                         "is a folder with assets, or a " MOD_MANIFEST " with \"defaults\"",
                         rules->game->name);
    }
    if (!templates_make_room(FILES, folder, arena, error)) {
        return false;
    }
    if (!templates_copy(FILES, folder,
                        FRAY_STRINGS("my_game", rules->game->name, "my_mod", word_of(path, arena)),
                        arena, error) ||
        !annotate(*request, path, error)) {
        templates_remove(FILES, folder, arena);
        return false;
    }
    const char *both =
        arena_format(arena, "%s --mod %s%s", output_quote(request->name, arena),
                     templates_path_to(folder, arena), request->trusted ? " --trust" : "");
    output_result("Wrote a mod for %s in %s. To play it, and to check it:\n\n"
                  "  fray match %s --players %d\n  fray check %s",
                  rules->game->name, folder, both,
                  rules->game->players.min == 1 && rules->game->players.max > 1
                      ? 2
                      : rules->game->players.min,
                  both);
    return true;
}

static bool run(struct arguments *arguments, struct error *error) {
    struct game_request request = {arguments->words[GAME], arguments_text(arguments, 0),
                                   .log = output_log()};
    struct game *game = game_open(&request, error);
    bool written = game && write_mod(&game->rules, &request, arguments, error);
    game_close(game);
    return written;
}

const struct command NEW_MOD_COMMAND = {
    .name = "new mod",
    .words = "GAME DIR",
    .summary = "start a mod for a game",
    .least_words = WORD_COUNT,
    .most_words = WORD_COUNT,
    .flags = (const struct flag[]){TRUST_FLAG, {0}},
    .run = run,
};
