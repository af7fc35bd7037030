// The server's chores that load a game: fray internal describe, preview and client.
#include <fcntl.h>
#include <unistd.h>

#include "base/disk.h"
#include "cli/command.h"
#include "server/edition.h"

enum {
    TRUST
};
enum {
    GAME,
    DETAIL,
    WORD_COUNT
};

static const struct flag FLAGS[] = {[TRUST] = TRUST_FLAG, {0}};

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
    return edition_describe(out, arguments->words[GAME], arguments->words[DETAIL],
                            arguments_text(arguments, TRUST), error);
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
