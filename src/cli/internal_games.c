// The server's chores that read a game: fray internal describe, preview, kit and module.
#include <fcntl.h>
#include <unistd.h>

#include "base/disk.h"
#include "cli/command.h"
#include "sdk/kit.h"
#include "server/edition.h"
#include "server/module.h"
#include "server/preview.h"

enum {
    TRUST,
    COMPILE,
    MOUNT,
    MOD,
    DEPOT
};
enum {
    GAME,
    DETAIL,
    WORD_COUNT
};

enum {
    MAX_PIN_SIZE = 1 << 20
};

static const struct flag FLAGS[] = {
    [TRUST] = TRUST_FLAG,
    [COMPILE] = {"--compile", NULL, "see whether the game's client module compiles"},
    [MOUNT] = MOUNT_FLAG,
    [MOD] = MOD_FLAG,
    [DEPOT] = DEPOT_FLAG,
    {0},
};

typedef bool maker(struct buffer *out, struct arguments *arguments, struct error *error);

// Standard output is set aside first, as a native game may print to it.
static bool print_result_of(maker *make, struct arguments *arguments, struct error *error) {
    int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (output < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        return error_system(error, "cannot set standard output aside");
    }
    struct buffer result = {0};
    bool printed =
        make(&result, arguments, error) && (disk_write_all(output, buffer_span(&result)) ||
                                            error_system(error, "cannot write the result"));
    buffer_free(&result);
    close(output);
    return printed;
}

static bool make_description(struct buffer *out, struct arguments *arguments, struct error *error) {
    return edition_describe(
        out, arguments->words[GAME], arguments->values[MOD], arguments->words[DETAIL],
        (struct scrutiny){arguments_text(arguments, TRUST), arguments_text(arguments, COMPILE)},
        error);
}

static struct game *open_game(struct arguments *arguments, struct error *error) {
    struct contents contents = contents_read(arguments->words[GAME], &arguments->arena);
    struct game_request request = contents_request(&contents, arguments_text(arguments, TRUST));
    request.mounts = arguments->values[MOUNT];
    request.depot = arguments_text(arguments, DEPOT);
    return game_open(&request, error);
}

static bool make_preview(struct buffer *out, struct arguments *arguments, struct error *error) {
    struct game *game = open_game(arguments, error);
    bool made = game && preview_write(out, game, arguments->words[DETAIL], error);
    game_close(game);
    return made;
}

static bool make_kit(struct buffer *out, struct arguments *arguments, struct error *error) {
    const struct sdk_language *language = sdk_find_language(arguments->words[DETAIL], error);
    struct game *game = language ? open_game(arguments, error) : NULL;
    struct buffer pin = {0};
    bool made =
        game && disk_read("/dev/stdin", MAX_PIN_SIZE, &pin, error) &&
        kit_write(out, language,
                  &(struct sdk_game){game->rules.game->name, &game->rules.schema, game->files},
                  buffer_span(&pin), error);
    buffer_free(&pin);
    game_close(game);
    return made;
}

static bool make_module(struct buffer *out, struct arguments *arguments, struct error *error) {
    return module_compile_game(arguments->words[GAME], out, error);
}

static bool module(struct arguments *arguments, struct error *error) {
    return print_result_of(make_module, arguments, error);
}

static bool preview(struct arguments *arguments, struct error *error) {
    return print_result_of(make_preview, arguments, error);
}

static bool kit(struct arguments *arguments, struct error *error) {
    return print_result_of(make_kit, arguments, error);
}

static bool describe(struct arguments *arguments, struct error *error) {
    return print_result_of(make_description, arguments, error);
}

const struct command INTERNAL_DESCRIBE_COMMAND = {
    .name = "internal describe",
    .words = "PATH SHELF",
    .summary = "copy a game to a server's shelf, load it, and print what it declares",
    .least_words = WORD_COUNT,
    .most_words = WORD_COUNT,
    .flags = FLAGS,
    .hidden = true,
    .run = describe,
};

const struct command INTERNAL_PREVIEW_COMMAND = {
    .name = "internal preview",
    .words = "GAME ASSET_PREFIX",
    .summary = "print one moment of a match between house bots",
    .least_words = WORD_COUNT,
    .most_words = WORD_COUNT,
    .flags = FLAGS,
    .hidden = true,
    .run = preview,
};

const struct command INTERNAL_KIT_COMMAND = {
    .name = "internal kit",
    .words = "GAME LANGUAGE",
    .summary = "print a zip of an SDK and a starter, with the certificate on standard input",
    .least_words = WORD_COUNT,
    .most_words = WORD_COUNT,
    .flags = FLAGS,
    .hidden = true,
    .run = kit,
};

const struct command INTERNAL_MODULE_COMMAND = {
    .name = "internal module",
    .words = "GAME",
    .summary = "print a game's client module as JavaScript",
    .least_words = 1,
    .most_words = 1,
    .flags = FLAGS,
    .hidden = true,
    .run = module,
};
