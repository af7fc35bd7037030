// fray new client: a client module for a game, with the contract for the author's editor.
#include "base/disk.h"
#include "base/json.h"
#include "base/memory.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/templates.h"
#include "server/module.h"

static const struct flag FLAGS[] = {TRUST_FLAG, {0}};

static const struct {
    struct template template;
    bool is_ours; // Whether it is brought up to date. The others are the author's once written.
} FILES[] = {
    {{"templates/client/client.ts", MODULE_ENTRY}, false},
    {{MODULE_SETTINGS, MODULE_SETTINGS_COPY}, false},
    {{MODULE_CONTRACT, MODULE_CONTRACT_COPY}, true},
    {{MODULE_PROOF, MODULE_PROOF_COPY}, true},
};

static const char *quote(const char *text, struct arena *arena) {
    struct buffer json = {0};
    json_write_text(&json, text);
    const char *quoted = arena_string(arena, buffer_string(&json));
    buffer_free(&json);
    return quoted;
}

static bool write_files(const char *folder, const fray_game *game, struct arena *arena,
                        struct error *error) {
    const char *const *words = FRAY_STRINGS("\"my_author\"", quote(game->author, arena),
                                            "\"my_game\"", quote(game->name, arena));
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const char *path = arena_format(arena, "%s/%s", folder, FILES[i].template.copy);
        bool kept = !FILES[i].is_ours && disk_is_file(path);
        if (!kept && !templates_copy((const struct template[]){FILES[i].template, {0}}, folder,
                                     words, arena, error)) {
            return false;
        }
        output_result("%s %s", kept ? "Kept " : "Wrote", path);
    }
    output_result("\nA server runs the module only with --trust:\n\n"
                  "  fray serve --open-rooms --trust --games %s",
                  output_quote(folder, arena));
    return true;
}

static bool check_own(const struct game *game, struct error *error) {
    return strcmp(game->base, game->location) == 0 ||
           error_set(error, ERROR_REFUSED,
                     "%s extends another game, and has the client module of %s",
                     game->rules.game->name, game->base);
}

static bool run(struct arguments *arguments, struct error *error) {
    struct arena *arena = &arguments->arena;
    const char *folder = arguments->words[0];
    if (!disk_is_folder(folder)) {
        return error_set(error, ERROR_NOT_FOUND,
                         "%s is not a game's folder; `fray new game` starts one", folder);
    }
    struct game_request request = {disk_absolute(folder, arena),
                                   .trusted = arguments_text(arguments, 0)};
    struct game *game = game_open(&request, error);
    bool written =
        game && check_own(game, error) && write_files(folder, game->rules.game, arena, error);
    game_close(game);
    return written;
}

const struct command NEW_CLIENT_COMMAND = {
    .name = "new client",
    .words = "DIR",
    .summary = "add a client module to a game",
    .details = "Run it again to bring the contract beside the game up to date.",
    .least_words = 1,
    .most_words = 1,
    .flags = FLAGS,
    .run = run,
};
