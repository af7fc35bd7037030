#include "rig.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "net/link.h"
#include "server/contest/contest.h"
#include "server/library.h"
#include "server/throttle.h"
#include "store/participants.h"

enum {
    MAX_CALLERS = 4,
    MAX_TURNS = 32, // A match that waits for nobody would go on for long.
    READ_SIZE = 64 << 10,
    PATIENCE_MS = 1000 * 1000 * 1000, // No time limit ever passes.
};

static struct server server;
static struct arena arena;
static struct rig_caller callers[MAX_CALLERS];
static int caller_count;
static bool deaf;

static void start_server(void) {
    static const char *const NONE[] = {NULL};
    signal(SIGPIPE, SIG_IGN);
    server = (struct server){.loop = uv_default_loop()};
    server.settings = (struct server_settings){
        .host = "127.0.0.1",
        .data_folder = arena_format(&server.arena, "%s/data", frame_folder()),
        .contest = "connect4",
        .game_folders = NONE,
        .mounts = NONE,
        .mods = NONE,
        .admin_token = RIG_ADMIN_TOKEN,
        .worker_count = 1,
        .patience_ms = PATIENCE_MS,
    };
    struct error error;
    REQUIRE_DONE(server_open(&server, &error), &error);
}

static void await_threads(void) {
    while (server.loop->active_reqs.count > 0) {
        uv_run(server.loop, UV_RUN_ONCE);
    }
}

static void clear_server(void) {
    struct error error;
    await_threads();
    contest_stop(server.contest);
    rooms_close(server.rooms);
    rig_workers_dismiss();
    await_threads();
    rig_settle();
    contest_close(server.contest);
    server.contest = NULL;
    throttle_close(server.throttle);
    server.throttle = throttle_open();
    server.rooms = rooms_open(&server, &error);
    REQUIRE_DONE(server.rooms, &error);
}

static void open_contest(void) {
    struct error error;
    struct participant participant = {1, "Ada", .token = digest_of(RIG_PARTICIPANT_TOKEN)};
    REQUIRE_DONE(store_save_participant(server.store, &participant, &error), &error);
    REQUIRE_DONE(contest_open(&server, &error), &error);
}

static void take_edition(void *order, struct edition *edition, const struct error *failure) {
    REQUIRE_DONE(edition, failure);
    ((struct order *)order)->edition = edition;
}

static struct room *open_room(const char *game, const char *body) {
    struct error error;
    struct order order = {.id = RIG_MATCH, .by_host = true};
    library_find(server.library, game, take_edition, &order);
    while (!order.edition) {
        uv_run(server.loop, UV_RUN_ONCE);
    }
    json_t *form = json_loads(body, 0, NULL);
    REQUIRE_DONE(order_read(&order, form, &arena, &error), &error);
    const char *tokens[FRAY_MAX_SEATS + 1];
    struct room *room = room_open(&server, &order, &arena, tokens, &error);
    REQUIRE_DONE(room, &error);
    room->match.seats[1].token = digest_of(RIG_SEAT_TOKEN);
    json_decref(form);
    return room;
}

struct room *rig_begin(struct rig_terms terms) {
    if (!server.loop) {
        start_server();
        clear_server();
    }
    struct error error;
    REQUIRE_DONE(store_begin(server.store, &error), &error);
    deaf = terms.deaf;
    server.settings.proxied = terms.proxied;
    if (terms.contest) {
        open_contest();
    }
    return terms.real_time
               ? open_room("gallery", "{\"seats\":[\"human\",\"open\"],\"drop_in\":true,"
                                      "\"public\":true,\"seed\":1}")
               : open_room("connect4",
                           "{\"seats\":[\"human\",\"random\"],\"pace_ms\":0,\"seed\":1}");
}

void rig_end(void) {
    for (; caller_count > 0; caller_count--) {
        close(callers[caller_count - 1].socket);
        buffer_free(&callers[caller_count - 1].heard);
    }
    rig_settle();
    clear_server();
    store_end(server.store, false, &(struct error){0});
    arena_reset(&arena);

    const struct listener *listener = server.listener;
    REQUIRE(listener->counts.connections == 0 && listener->exchange_count == 0);
    REQUIRE(listener->input_size == 0 && listener->output_size == 0);
    REQUIRE(server.metrics.rooms == 0 && server.metrics.players == 0);
    REQUIRE(server.metrics.viewers == 0);
}

static bool listen_to(struct rig_caller *caller) {
    ssize_t size = read(caller->socket, buffer_reserve(&caller->heard, READ_SIZE), READ_SIZE);
    caller->heard.size += size > 0 ? (size_t)size : 0;
    return size > 0;
}

void rig_settle(void) {
    bool busy = true;
    for (int turn = 0; busy && turn < MAX_TURNS; turn++) {
        await_threads();
        uv_run(server.loop, UV_RUN_NOWAIT);
        busy = (!deaf && rig_workers_work()) || uv_backend_timeout(server.loop) == 0;
        for (int i = 0; i < caller_count; i++) {
            busy |= listen_to(&callers[i]);
        }
    }
}

struct span rig_next_piece(struct reader *input) {
    const uint8_t *pause = memmem(input->next, input->left, RIG_PAUSE, strlen(RIG_PAUSE));
    struct span piece = reader_bytes(input, pause ? (size_t)(pause - input->next) : input->left);
    reader_match(input, RIG_PAUSE);
    return piece;
}

struct rig_caller *rig_call(struct peer peer) {
    int ends[2];
    REQUIRE(caller_count < MAX_CALLERS);
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends) == 0);
    REQUIRE(link_open(server.listener, &(struct arrival){ends[0], .peer = peer}, NULL));
    callers[caller_count] = (struct rig_caller){.socket = ends[1]};
    return &callers[caller_count++];
}

// The server may have hung up.
void rig_say(struct rig_caller *caller, struct span bytes) {
    send(caller->socket, bytes.bytes, bytes.size, 0);
    rig_settle();
}

static struct rig_caller *ask(const char *route, const char *ending, const char *granted) {
    struct rig_caller *caller = rig_call((struct peer){"127.0.0.1", .loopback = true});
    rig_say(caller, span_of(arena_format(&arena, "GET /api/matches/" RIG_MATCH "/%s %s%s\r\n\r\n",
                                         route, ending, "authorization: Bearer " RIG_ADMIN_TOKEN)));
    const char *answer = buffer_string(&caller->heard);
    REQUIRE(strncmp(answer, granted, strlen(granted)) == 0);
    buffer_drop_front(&caller->heard, (size_t)(strstr(answer, "\r\n\r\n") + 4 - answer));
    return caller;
}

struct rig_caller *rig_open_socket(const char *route) {
    return ask(route,
               "HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\nupgrade: websocket\r\n"
               "sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n",
               "HTTP/1.1 101");
}

// In HTTP/1.0, they come without chunks.
struct rig_caller *rig_open_events(void) {
    return ask("events?room=true&seat=1", "HTTP/1.0\r\n", "HTTP/1.1 200");
}

void rig_require_json(struct span text) {
    json_t *value = json_loadb((const char *)text.bytes, text.size,
                               JSON_ALLOW_NUL | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    REQUIRE(value);
    json_decref(value);
}
