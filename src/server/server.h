// The server: one process that holds the sockets and the store. It runs no game's code.
#pragma once

#include "base/log.h"
#include "base/secret.h"
#include "net/listener.h"
#include "queue/broker.h"
#include "server/standing_wish.h"

struct server_settings {
    const char *host;
    int port;
    const char *data_folder;
    const char *contest;             // Its game, as it was typed; or NULL for no contest.
    const char *const *game_folders; // Ended by NULL.
    const char *const *mounts;       // The same.
    const char *const *mods;         // The same, as they were typed.
    struct standing_wish *wishes;    // For standing rooms.
    int wish_count;
    const char *certificate, *key; // Both NULL for a self-signed pair in the data folder.
    const char *admin_token;       // Or NULL for the stored one.
    bool new_admin_token;          // Whether to replace the stored one.
    bool open_rooms;               // Whether anyone may create a match.
    bool trusted; // Whether games that are not bundled may be native, or have modules.
    bool proxied;
    struct broker_settings queue; // With a URL, the contest's jobs go to workers elsewhere.
    int worker_count;             // At most so many processes play each version of a game.
    int patience_ms; // How long an absent player is waited for. Other waits scale with it.
    struct log log;  // For the operator.
};

// Counters for /metrics. Each part keeps its own up to date.
struct metrics {
    uint64_t rooms, workers, viewers, players; // Now.
    uint64_t matches_created, matches_finished, matches_aborted;
    uint64_t turns, events_encoded, events_sent, workers_lost, requests_throttled;
};

struct server {
    struct server_settings settings;
    uv_loop_t *loop;
    struct metrics metrics;
    struct arena arena;
    bool stopping; // No handler is called once this is set.

    struct digest admin_token;
    const char *new_admin_token; // If one has just been made: it can never be read again.
    const char *cookie_name;

    // In the order in which they open. Each may use those above it.
    struct store *store;
    struct files *mounted; // Only to look up names: workers mount the same for themselves.
    const char *depot;     // A folder.
    struct tls *tls;
    struct chores *chores;
    struct library *library;
    struct given_mod *mods; // For offers.c.
    int mod_count;
    struct feeds *feeds;
    struct crew *crew;
    struct rooms *rooms;
    struct contest *contest; // Or NULL.
    struct standing_room *standing_rooms;
    int standing_count;
    struct throttle *throttle;
    struct listener *listener;
};

// Takes a server that has only its settings and its loop. Close it afterwards, even if this fails.
bool server_open(struct server *server, struct error *error);

// Aborts the matches, tells those who are connected, and runs the loop until they have gone.
void server_close(struct server *server);

// The certificate that clients must pin, as PEM; or nothing. Behind a proxy they never see it.
struct span server_pin(const struct server *server);

// For a timer that repeats, and last ran at `*ran_at`, which becomes now: for how long the server
// has stood still meanwhile, as when it was stopped or its machine paused. A short delay counts as
// 0.
int64_t server_stall(int64_t *ran_at, const uv_timer_t *timer, int64_t now);

// One line for the operator. It must hold no token.
void server_log(const struct server *server, const char *format, ...) PRINTF_LIKE(2);
