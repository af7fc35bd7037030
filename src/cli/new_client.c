// fray new client: a client module for a game, with the contract for the author's editor.
#include "base/disk.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/places.h"
#include "cli/command.h"
#include "cli/output.h"
#include "server/module.h"

static const struct flag FLAGS[] = {TRUST_FLAG, {0}};

static const struct {
    const char *template, *copy;
    bool is_ours; // Whether it is brought up to date. The others are the author's once written.
} FILES[] = {
    {"templates/client/client.ts", MODULE_ENTRY, false},
    {MODULE_SETTINGS, MODULE_SETTINGS_COPY, false},
    {MODULE_CONTRACT, MODULE_CONTRACT_COPY, true},
    {MODULE_PROOF, MODULE_PROOF_COPY, true},
};

// Puts a text, in quotes, where a template has the placeholder.
static void fill_in(struct buffer *content, const char *placeholder, const char *text) {
    const char *template = buffer_string(content);
    const char *found = strstr(template, placeholder);
    if (found) {
        struct buffer filled = {0};
        buffer_append(&filled, template, (size_t)(found - template));
        json_write_text(&filled, text);
        buffer_text(&filled, found + strlen(placeholder));
        buffer_free(content);
        *content = filled;
    }
}

static bool copy_template(const char *from, const char *to, const fray_game *game,
                          struct arena *arena, struct error *error) {
    struct buffer content = {0};
    bool read = disk_read(from, DISK_MAX_FILE_SIZE, &content, error);
    fill_in(&content, "\"my_author\"", game->author);
    fill_in(&content, "\"my_game\"", game->name);
    bool copied = read && disk_make_folder(disk_folder_of(to, arena), error) &&
                  disk_write(to, buffer_span(&content), error);
    buffer_free(&content);
    return copied;
}

static bool write_files(const char *folder, const fray_game *game, struct arena *arena,
                        struct error *error) {
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const char *path = arena_format(arena, "%s/%s", folder, FILES[i].copy);
        bool kept = !FILES[i].is_ours && disk_is_file(path);
        if (!kept &&
            !copy_template(places_shared(arena, FILES[i].template), path, game, arena, error)) {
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
