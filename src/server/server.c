#include "server/server.h"

#include "base/clock.h"
#include "base/files.h"
#include "server/chores.h"
#include "server/contest/contest.h"
#include "server/crew.h"
#include "server/library.h"
#include "server/offers.h"
#include "server/rooms.h"
#include "server/router.h"
#include "server/standing_rooms.h"
#include "server/tape.h"
#include "server/throttle.h"
#include "server/tokens.h"
#include "store/backup.h"
#include "store/sessions.h"

enum {
    SERVER_GRACE_MS = 1000, // For the last words to reach those who are connected.
    SERVER_STALL_MS = 2000, // A timer that is later than this has stood still.
    SERVER_LAST_TURNS = 4,  // Of the loop, in which viewers are sent their matches' ends.
};

void server_log(const struct server *server, const char *format, ...) {
    va_list list;
    va_start(list, format);
    log_tell(&server->settings.log, format, list);
    va_end(list);
}

int64_t server_stall(int64_t *ran_at, const uv_timer_t *timer, int64_t now) {
    int64_t delay = now - *ran_at - (int64_t)uv_timer_get_repeat(timer) * CLOCK_MILLISECOND;
    *ran_at = now;
    return delay > SERVER_STALL_MS * CLOCK_MILLISECOND ? delay : 0;
}

struct span server_pin(const struct server *server) {
    return server->settings.proxied ? (struct span){0} : tls_pin(server->tls);
}

static bool open_store(struct server *server, struct error *error) {
    server->store = store_open(server->settings.data_folder, error);
    if (!server->store) {
        return error_append(error, "; --data DIR chooses another folder");
    }
    return store_read_credentials(server->store, &server->arena, &server->cookie_name,
                                  &server->admin_token, error);
}

static bool open_tls(struct server *server, struct error *error) {
    const struct server_settings *settings = &server->settings;
    const char *certificate = settings->certificate;
    const char *key = settings->key;
    if (!certificate) {
        certificate = arena_format(&server->arena, "%s/certificate.pem", settings->data_folder);
        key = arena_format(&server->arena, "%s/key.pem", settings->data_folder);
        if (!tls_make_certificate(certificate, key, error)) {
            return false;
        }
    }
    server->tls = tls_open(certificate, key, error);
    if (!server->tls && !settings->certificate) {
        error_append(error, "; remove certificate.pem and key.pem there to have a new pair made");
    }
    return server->tls;
}

static bool open_mounts(struct server *server, struct error *error) {
    server->depot = arena_format(&server->arena, "%s/" DATA_MEDIA, server->settings.data_folder);
    server->mounted = files_without_game();
    return files_mount_all(server->mounted, server->settings.mounts, error);
}

static bool open_library(struct server *server, struct error *error) {
    server->chores = chores_open(server);
    server->library = library_open(server, error);
    return server->library && offers_open(server, error);
}

static bool open_rooms(struct server *server, struct error *error) {
    server->feeds = feeds_open(server);
    server->crew = crew_open(server);
    server->rooms = rooms_open(server, error);
    return server->rooms;
}

static bool open_listener(struct server *server, struct error *error) {
    const struct server_settings *settings = &server->settings;
    struct listener_setup setup = {.loop = server->loop,
                                   .host = settings->host,
                                   .port = settings->port,
                                   .tls = server->tls,
                                   .patience_ms = settings->patience_ms / 4,
                                   .proxied = settings->proxied,
                                   .accept = router_accept,
                                   .data = server};
    server->throttle = throttle_open();
    server->listener = listener_open(&setup, error);
    return server->listener ||
           error_append(error, "; --listen HOST:PORT chooses another address, and port 0 a free "
                               "one (with make: make run FLAGS='--listen 127.0.0.1:0')");
}

// This comes last: a token that was stored by a start that then failed would never be shown.
static bool choose_admin_token(struct server *server, struct error *error) {
    const struct server_settings *settings = &server->settings;
    if (settings->admin_token) {
        server->admin_token = token_admin_digest(settings->admin_token);
        return true;
    }
    if (!settings->new_admin_token && !digest_is_none(&server->admin_token)) {
        return true;
    }
    server->new_admin_token = token_make_for_admin(&server->arena);
    server->admin_token = token_admin_digest(server->new_admin_token);
    return store_set_admin_token(server->store, &server->admin_token, error);
}

bool server_open(struct server *server, struct error *error) {
    return open_store(server, error) && open_mounts(server, error) && open_tls(server, error) &&
           open_library(server, error) && open_rooms(server, error) &&
           (!server->settings.contest || contest_open(server, error)) &&
           standing_rooms_open(server, error) && open_listener(server, error) &&
           choose_admin_token(server, error);
}

// These have people or processes at their other end, who are told.
static void stop_work(struct server *server) {
    contest_stop(server->contest);
    standing_rooms_close(server);
    rooms_close(server->rooms);
    crew_close(server->crew);
    if (server->chores) {
        chores_stop(server->chores);
    }
    for (int turn = 0; turn < SERVER_LAST_TURNS; turn++) {
        uv_run(server->loop, UV_RUN_NOWAIT);
    }
    if (server->listener) {
        listener_close(server->listener, SERVER_GRACE_MS);
    }
    feeds_close(server->feeds);
}

// Until the last exchange and the last chore have ended, their callbacks may use these.
static void free_parts(struct server *server) {
    chores_close(server->chores);
    library_close(server->library);
    uv_run(server->loop, UV_RUN_DEFAULT);
    contest_close(server->contest);
    if (server->tls) {
        tls_free(server->tls);
    }
    throttle_close(server->throttle);
    files_free(server->mounted);
    store_close(server->store);
    arena_free(&server->arena);
}

void server_close(struct server *server) {
    server->stopping = true;
    stop_work(server);
    uv_run(server->loop, UV_RUN_DEFAULT);
    free_parts(server);
}
