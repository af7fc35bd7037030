// fray serve: runs the server until a signal stops it.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/watchdog.h"
#include "cli/output.h"
#include "cli/queue_flags.h"
#include "cli/serve_settings.h"
#include "net/port.h"
#include "server/access.h"
#include "server/standing_rooms.h"

enum {
    SIGNAL_ECHO_MS = 100, // `timeout` sends its one signal twice: to the process, and its group.
    MOST_DESCRIPTORS = 65536,
};

static const int STOP_SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

struct stopper {
    uv_signal_t handles[COUNT_OF(STOP_SIGNALS)];
    int64_t asked_at; // 0 until the first signal.
    bool serving; // Else the loop is opening or closing the server, which must not be cut short.
};

static void hear_signal(uv_signal_t *handle, int number) {
    struct stopper *stopper = handle->data;
    if (!stopper->asked_at) {
        stopper->asked_at = clock_now();
    } else if (clock_now() - stopper->asked_at > SIGNAL_ECHO_MS * CLOCK_MILLISECOND) {
        _exit(128 + number);
    }
    if (stopper->serving) {
        uv_stop(handle->loop);
    }
}

static bool is_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void stopper_open(struct stopper *stopper, uv_loop_t *loop) {
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        uv_signal_t *handle = &stopper->handles[i];
        uv_signal_init(loop, handle);
        uv_unref((uv_handle_t *)handle);
        handle->data = stopper;
        if (STOP_SIGNALS[i] != SIGHUP || !is_ignored(SIGHUP)) { // As under nohup.
            uv_signal_start(handle, hear_signal, STOP_SIGNALS[i]);
        }
    }
}

static void stopper_close(struct stopper *stopper) {
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        uv_close((uv_handle_t *)&stopper->handles[i], NULL);
        signal(STOP_SIGNALS[i], SIG_IGN); // There is nothing left to cut short.
    }
}

static void settle_process(void) {
    watchdog_stop();
    signal(SIGPIPE, SIG_IGN);
    port_raise_descriptor_limit(MOST_DESCRIPTORS); // Each viewer takes one, and 1,024 is usual.
}

static const char *address_of(const char *host, int port, struct arena *arena) {
    return strchr(host, ':') ? arena_format(arena, "[%s]:%d", host, port)
                             : arena_format(arena, "%s:%d", host, port);
}

static void invite(const struct server *server, struct arena *arena) {
    const char *host = server->settings.host;
    int port = listener_port(server->listener);
    bool everywhere = strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0;
    bool clear = everywhere || server->settings.proxied || listener_is_loopback(server->listener);
    const char *origin = arena_format(arena, "%s://%s", clear ? "http" : "https",
                                      address_of(everywhere ? "localhost" : host, port, arena));
    output_message("To watch and play, open %s/", origin);
    for (int i = 0; i < server->standing_count; i++) {
        const char *name = server->standing_rooms[i].name;
        output_message("To drop in on %s, open %s/r/%s", name, origin, name);
    }
    if (server->contest) {
        output_message("To run the contest, sign in at /admin with the admin's token%s.",
                       server->new_admin_token || server->settings.admin_token
                           ? ""
                           : "; if that is lost, start with --new-admin-token");
    }
    char name[256] = {0};
    if (everywhere && !server->settings.proxied && gethostname(name, sizeof name - 1) == 0) {
        output_message("From another machine: https://%s/", address_of(name, port, arena));
    }
}

static void announce(const struct server *server, struct arena *arena) {
    if (server->new_admin_token) {
        output_message("The admin's token, which is shown only this once: %s",
                       server->new_admin_token);
    }
    output_result("listening on http://%s",
                  address_of(server->settings.host, listener_port(server->listener), arena));
    output_flush();
    invite(server, arena);
}

static void list_routes(void) {
    static const char *const KINDS[] = {"api", "page", "file", "grpc"};
    for (const struct route *route = ROUTES; route->method; route++) {
        output_result("%-6s  %-4s  %-17s  %s", route->method, KINDS[route->kind],
                      access_rule_name(route->rule), route->path);
    }
}

static bool run(struct arguments *arguments, struct error *error) {
    if (arguments_text(arguments, SERVE_LIST_ROUTES)) {
        list_routes();
        return true;
    }
    uv_loop_t loop;
    struct server server = {.loop = &loop};
    if (!serve_read_settings(arguments, &server.settings, error)) {
        return false;
    }
    settle_process();
    int status = uv_loop_init(&loop);
    if (status != 0) {
        return error_set(error, ERROR_SYSTEM, "cannot start the server: %s", uv_strerror(status));
    }
    struct stopper stopper = {0};
    stopper_open(&stopper, &loop);
    bool opened = server_open(&server, error);
    if (opened) {
        announce(&server, &arguments->arena);
    }
    if (opened && !stopper.asked_at) {
        stopper.serving = true;
        uv_run(&loop, UV_RUN_DEFAULT);
        stopper.serving = false;
    }
    server_close(&server);
    stopper_close(&stopper);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return opened;
}

const struct command SERVE_COMMAND = {
    .name = "serve",
    .words = "",
    .summary = "host live matches, or a whole contest",
    .details =
        "FRAY_ADMIN_TOKEN sets the admin's token. Without it, one is made on the first "
        "start, and\nshown once. Ctrl-C or SIGTERM stops the server.\n\n"
        "A room's game may be followed by ,players=N and ,house=N and ,set.OPTION=VALUE.\n"
        "With ,fill=N, house bots play open seats while it has fewer than N players.\n"
        "With ,mod=NAME, which may be repeated, it has those mods in place of all from --mod.",
    .flags = SERVE_FLAGS,
    .shared_flags = QUEUE_FLAGS,
    .run = run,
};
