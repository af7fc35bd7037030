// fray worker: plays a contest's jobs for a server on another machine.
#include <unistd.h>
#include <uv.h>

#include "base/places.h"
#include "base/text.h"
#include "base/watchdog.h"
#include "cli/environment.h"
#include "cli/output.h"
#include "cli/pem_file.h"
#include "cli/queue_flags.h"
#include "queue/assignment.h"
#include "sandbox/engine.h"
#include "server/tokens.h"
#include "worker/outpost.h"

enum {
    CONFIG,
    SERVER,
    SERVER_CERT,
    JOBS,
    NAME,
    CACHE,
    CACHE_MIB,
    MOUNT,
    CONTAINERS,
};

enum {
    DEFAULT_CACHE_MIB = 2048,
    MAX_CACHE_MIB = 1 << 20,
};

static const struct flag FLAGS[] = {
    [CONFIG] = CONFIG_FLAG,
    [SERVER] = {"--server", "URL", "the contest's server, such as https://HOST:8420"},
    [SERVER_CERT] = {"--server-cert", "FILE", "the authority of its certificate, if a private one"},
    [JOBS] = {"--jobs", "N", "matches to play at once (default: the cores)"},
    [NAME] = {"--name", "TEXT", "what the admin's page calls it (default: the host's name)"},
    [CACHE] = {"--cache", "DIR", "where to keep what it fetches (default: ~/.cache/fray/worker)"},
    [CACHE_MIB] = {"--cache-mib", "N", "the most that those games and bots take (default: 2048)"},
    [MOUNT] = MOUNT_FLAG,
    [CONTAINERS] = CONTAINERS_FLAG,
    {0},
};

static bool read_server(struct arguments *arguments, struct outpost_settings *settings,
                        struct error *error) {
    const char *url = arguments_text(arguments, SERVER);
    const char *certificate = settings->server_certificate = arguments_text(arguments, SERVER_CERT);
    if (!url || !settings->queue.url) {
        return error_set(error, ERROR_USAGE,
                         "`fray worker` needs --server URL and --queue NATS_URL");
    }
    if (!client_address_parse(&settings->server, url, &arguments->arena)) {
        return error_set(error, ERROR_USAGE,
                         "--server: expected a URL such as https://HOST:8420, got '%s'", url);
    }
    return !certificate || pem_file_check("--server-cert", certificate, error);
}

static bool check_token(const char *token, struct error *error) {
    return (token && token_read_worker(token) && text_is_plain(token, strlen(token))) ||
           error_set(error, ERROR_USAGE,
                     "FRAY_TOKEN must hold a worker's token, which begins with WORKER-; the admin "
                     "makes one at /admin/workers");
}

static bool read_name(struct arguments *arguments, struct outpost_settings *settings,
                      struct error *error) {
    char host[UV_MAXHOSTNAMESIZE] = {0};
    gethostname(host, sizeof host - 1);
    const char *given = arguments_text(arguments, NAME);
    const char *name = settings->name = arena_string(&arguments->arena, given ? given : host);
    size_t size = strlen(name);
    return (size > 0 && text_is_utf8(name, size) && text_is_plain(name, size) &&
            text_character_count(name, size) <= WORK_MAX_NAME) ||
           error_set(error, ERROR_USAGE, "--name: expected 1 to %d printable characters",
                     WORK_MAX_NAME);
}

static bool read_sizes(struct arguments *arguments, struct outpost_settings *settings,
                       struct error *error) {
    int64_t lanes = uv_available_parallelism();
    int64_t cache_mib = DEFAULT_CACHE_MIB;
    bool valid = arguments_number(arguments, JOBS, 1, WORK_MAX_LANES, &lanes, error) &&
                 arguments_number(arguments, CACHE_MIB, 1, MAX_CACHE_MIB, &cache_mib, error);
    settings->lanes = lanes < WORK_MAX_LANES ? (int)lanes : WORK_MAX_LANES;
    settings->cache_mib = (int)cache_mib;
    return valid;
}

static bool run(struct arguments *arguments, struct error *error) {
    struct outpost_settings settings = {
        .token = environment_take_secret("FRAY_TOKEN", &arguments->arena),
        .cache = arguments_text(arguments, CACHE),
        .mounts = arguments->values[MOUNT],
        .log = output_log(),
    };
    if (!queue_read_flags(arguments, &settings.queue, error) ||
        !read_server(arguments, &settings, error) || !read_name(arguments, &settings, error) ||
        !read_sizes(arguments, &settings, error) || !check_token(settings.token, error) ||
        !engine_choose(arguments_text(arguments, CONTAINERS), error)) {
        return false;
    }
    watchdog_stop();
    settings.cache =
        settings.cache ? settings.cache : places_cache(&arguments->arena, "worker", error);
    return settings.cache && outpost_run(&settings, error);
}

const struct command WORKER_COMMAND = {
    .name = "worker",
    .words = "",
    .summary = "play a contest's matches for a server elsewhere",
    .details = "FRAY_TOKEN holds its token, from the admin's page. Ctrl-C or SIGTERM drains it: it "
               "finishes\nthe jobs in hand, and exits. A second gives them back at once.",
    .flags = FLAGS,
    .shared_flags = QUEUE_FLAGS,
    .run = run,
};
