// fray internal rooms: the worker that a server starts to play its live rooms.
#include "base/string_list.h"
#include "cli/session.h"
#include "runner/venue.h"
#include "server/contents.h"

enum {
    TRUST,
    DATA,
    SHARED,
    MOUNT,
    DEPOT
};

static const struct flag FLAGS[] = {
    [TRUST] = TRUST_FLAG,
    [DATA] = {"--data", "DIR", "hide this from the uploads that it plays"},
    [SHARED] = {"--shared", NULL, "run no script from a mount"},
    [MOUNT] = MOUNT_FLAG,
    [DEPOT] = DEPOT_FLAG,
    {0},
};

static bool run(struct arguments *arguments, struct error *error) {
    struct contents contents = contents_read(arguments->words[0], &arguments->arena);
    struct game_request request = contents_request(&contents, arguments_text(arguments, TRUST));
    request.mounts = arguments->values[MOUNT];
    request.depot = arguments_text(arguments, DEPOT);
    const char *data = arguments_text(arguments, DATA);
    const char *const *rules =
        strings_with(contents.mod_locations, arguments->words[1], &arguments->arena);
    const char *const *hidden =
        data ? session_secrets(rules, FRAY_STRINGS(data), &arguments->arena, error) : NULL;
    struct venue_terms terms = {arguments->words[1], contents.mod_locations, hidden,
                                arguments_text(arguments, SHARED)};
    return (hidden || !data) && venue_run(&request, &terms, error);
}

const struct command INTERNAL_ROOMS_COMMAND = {
    .name = "internal rooms",
    .words = "GAME LOCATION",
    .summary = "play a server's live rooms",
    .least_words = 2,
    .most_words = 2,
    .flags = FLAGS,
    .hidden = true,
    .run = run,
};
