#include "cli/serve_settings.h"

#include <stdlib.h>

#include "base/places.h"
#include "cli/environment.h"
#include "cli/output.h"
#include "cli/queue_flags.h"
#include "sandbox/engine.h"
#include "server/standing_rooms.h"
#include "server/tokens.h"

enum {
    SERVE_MAX_WORKERS = 256,
    SERVE_MAX_PATIENCE_SECONDS = 24 * 3600,
};

const struct flag SERVE_FLAGS[SERVE_FLAG_COUNT + 1] = {
    [SERVE_CONFIG] = CONFIG_FLAG,
    [SERVE_CONTEST] = {"--contest", "GAME", "run a programming contest in this game"},
    [SERVE_LISTEN] = {"--listen", "HOST:PORT", "default: 127.0.0.1:8420; port 0 picks a free one"},
    [SERVE_DATA] = DATA_FLAG,
    [SERVE_GAMES] = {"--games", "DIR", "offer the games in this folder too; may be repeated"},
    [SERVE_MOUNT] = MOUNT_FLAG,
    [SERVE_MOD] = {"--mod", "MOD", "offer this mod, and play it in every --room; may be repeated"},
    [SERVE_ROOM] = {"--room", "[NAME=]GAME", "keep a match open at /r/NAME; may be repeated"},
    [SERVE_SET] = {"--set", "NAME=VALUE", "set an option in every --room; map=PATH follows saves"},
    [SERVE_OPEN_ROOMS] = {"--open-rooms", NULL, "let anyone create a match"},
    [SERVE_TRUST] = TRUST_FLAG,
    [SERVE_CERT] = {"--cert", "FILE", "a certificate, as PEM (default: a self-signed one)"},
    [SERVE_KEY] = {"--key", "FILE", "its private key"},
    [SERVE_BEHIND_PROXY] = {"--behind-proxy", NULL, "believe X-Forwarded headers; leave TLS to it"},
    [SERVE_CONTAINERS] = CONTAINERS_FLAG,
    [SERVE_WORKERS] = {"--workers", "N",
                       "processes for each game, and for a round (default: the cores)"},
    [SERVE_PATIENCE] = {"--patience", "SECONDS", "how long absent players get (default: 60)"},
    [SERVE_NEW_ADMIN_TOKEN] = {"--new-admin-token", NULL, "replace the admin's token, and show it"},
    [SERVE_LIST_ROUTES] = {"--list-routes", NULL, "print each route with its rule, and exit"},
};

// Takes "HOST:PORT", "[IPV6]:PORT", or ":PORT" for every address.
static bool read_address(struct arguments *arguments, struct server_settings *settings,
                         struct error *error) {
    const char *given = arguments_text(arguments, SERVE_LISTEN);
    const char *text = given ? given : "127.0.0.1:8420";
    const char *colon = strrchr(text, ':');
    const char *port = colon ? colon + 1 : "";
    size_t size = colon ? (size_t)(colon - text) : 0;
    bool bracketed = size > 2 && text[0] == '[' && text[size - 1] == ']';
    const char *host = bracketed ? arena_copy(&arguments->arena, text + 1, size - 2)
                                 : arena_copy(&arguments->arena, text, size);
    long number = strtol(port, NULL, 10);
    if (!*port || port[strspn(port, "0123456789")] || number > UINT16_MAX ||
        strpbrk(host, bracketed ? "[]/ " : "[]/ :")) {
        return error_set(error, ERROR_USAGE,
                         "--listen: expected HOST:PORT, such as 127.0.0.1:8420, 0.0.0.0:8420 or "
                         "[::1]:8420, got '%s'",
                         text);
    }
    settings->host = *host ? host : "0.0.0.0";
    settings->port = (int)number;
    return true;
}

const char *serve_data_folder(struct arguments *arguments, struct error *error) {
    const char *given = arguments_text(arguments, arguments_place(arguments, "--data"));
    const char *folder = given ? given : places_data(&arguments->arena);
    if (!folder || !folder[0]) {
        error_set(error, ERROR_USAGE, "say where to keep the server's data, with --data DIR");
        return NULL;
    }
    return folder;
}

static bool read_patience(struct arguments *arguments, struct server_settings *settings,
                          struct error *error) {
    const char *given = arguments_text(arguments, SERVE_PATIENCE);
    char *end;
    double seconds = strtod(given ? given : "60", &end);
    if (!*end && seconds >= 0.1 && seconds <= SERVE_MAX_PATIENCE_SECONDS) {
        settings->patience_ms = (int)(seconds * 1000);
        return true;
    }
    return error_set(error, ERROR_USAGE, "--patience: expected seconds from 0.1 to %d, got '%s'",
                     SERVE_MAX_PATIENCE_SECONDS, given);
}

static bool read_workers(struct arguments *arguments, struct server_settings *settings,
                         struct error *error) {
    int64_t count = uv_available_parallelism();
    bool valid = arguments_number(arguments, SERVE_WORKERS, 1, SERVE_MAX_WORKERS, &count, error);
    settings->worker_count = count < SERVE_MAX_WORKERS ? (int)count : SERVE_MAX_WORKERS;
    return valid;
}

static bool read_rooms(struct arguments *arguments, struct server_settings *settings,
                       struct error *error) {
    settings->wishes = ARENA_ARRAY(&arguments->arena, struct standing_wish, STANDING_MAX_ROOMS);
    for (const char **given = arguments->values[SERVE_ROOM]; given && *given; given++) {
        if (settings->wish_count == STANDING_MAX_ROOMS) {
            return error_set(error, ERROR_USAGE, "--room: the limit is %d", STANDING_MAX_ROOMS);
        }
        if (!standing_wish_read(&settings->wishes[settings->wish_count++], *given,
                                arguments->values[SERVE_SET], &arguments->arena, error)) {
            return error_prefix(error, "--room %s: ", *given);
        }
    }
    return settings->wish_count > 0 || !arguments_text(arguments, SERVE_SET) ||
           error_set(error, ERROR_USAGE, "--set needs a --room to apply to");
}

static bool read_engine(struct arguments *arguments, const struct server_settings *settings,
                        struct error *error) {
    const char *engine = arguments_text(arguments, SERVE_CONTAINERS);
    return engine_choose(engine, error) &&
           (!engine || settings->contest ||
            error_set(error, ERROR_USAGE,
                      "--containers needs a --contest, whose bots it confines"));
}

static bool read_queue(struct arguments *arguments, struct server_settings *settings,
                       struct error *error) {
    return queue_read_flags(arguments, &settings->queue, error) &&
           (!settings->queue.url || settings->contest ||
            error_set(error, ERROR_USAGE, "--queue needs a --contest, whose jobs it carries"));
}

// It may have been chosen by hand, so any quotes are part of it.
static const char *take_admin_token(struct arena *arena) {
    const char *value = environment_get("FRAY_ADMIN_TOKEN");
    const char *token = token_trim(value ? value : "", arena);
    environment_wipe("FRAY_ADMIN_TOKEN");
    return *token ? token : NULL;
}

bool serve_read_settings(struct arguments *arguments, struct server_settings *settings,
                         struct error *error) {
    *settings = (struct server_settings){
        .contest = arguments_text(arguments, SERVE_CONTEST),
        .game_folders = arguments->values[SERVE_GAMES],
        .mounts = arguments->values[SERVE_MOUNT],
        .mods = arguments->values[SERVE_MOD],
        .data_folder = serve_data_folder(arguments, error),
        .certificate = arguments_text(arguments, SERVE_CERT),
        .key = arguments_text(arguments, SERVE_KEY),
        .admin_token = take_admin_token(&arguments->arena),
        .new_admin_token = arguments_text(arguments, SERVE_NEW_ADMIN_TOKEN),
        .open_rooms = arguments_text(arguments, SERVE_OPEN_ROOMS),
        .trusted = arguments_text(arguments, SERVE_TRUST),
        .proxied = arguments_text(arguments, SERVE_BEHIND_PROXY),
        .log = output_log(),
    };
    if (!settings->certificate != !settings->key) {
        return error_set(error, ERROR_USAGE, "--cert and --key go together");
    }
    if (settings->admin_token && settings->new_admin_token) {
        return error_set(error, ERROR_USAGE,
                         "--new-admin-token would have no effect, as FRAY_ADMIN_TOKEN is set");
    }
    return settings->data_folder && read_engine(arguments, settings, error) &&
           read_address(arguments, settings, error) && read_patience(arguments, settings, error) &&
           read_workers(arguments, settings, error) && read_rooms(arguments, settings, error) &&
           read_queue(arguments, settings, error);
}
