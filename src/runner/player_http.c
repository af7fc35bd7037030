// A URL: a bot that is an HTTP server. What is said to it is the translator's business.
#include "runner/player.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/disk.h"
#include "match/options.h"
#include "match/translator.h"
#include "runner/http_client.h"

enum {
    STATUS_OK = 200,
    STATUS_SERVER_ERROR = 500,
    HEADER_SIZE = 64
};

struct server {
    struct http_address address;
    struct span greeting; // The body of its reply; no bytes if it was not greeted.
    struct http_client
        *client; // For one match: a worker may meet more servers than it has sockets.
    struct translator *translator;
    fray_exchange exchange;
};

static bool recognize(const char *name, const struct rules *rules) {
    (void)rules;
    return http_address_recognize(name) && !disk_is_file(name) && !disk_is_folder(name);
}

// Without a limit on turns there is no clock at all, as a debugger may be holding the bot.
static int limit_of(const struct terms *terms, fray_occasion occasion) {
    bool starting = occasion == FRAY_GREETING || occasion == FRAY_START;
    if (terms->turn_ms == 0 || terms->lenient) {
        return 0;
    }
    return starting ? terms->start_ms : terms->turn_ms;
}

// Nothing is read from the reply to a start or an end, so any status of success will do there.
static bool check_reply(const struct http_reply *reply, fray_occasion occasion,
                        struct error *error) {
    if (reply->outcome != HTTP_REPLIED) {
        *error = reply->error;
        return false;
    }
    long family = reply->status / 100;
    return reply->status == STATUS_OK ||
           (family == 2 && (occasion == FRAY_START || occasion == FRAY_END)) ||
           error_set(error, ERROR_REFUSED, "the server answered with status %ld%s", reply->status,
                     family == 3 ? ", a redirect, which Fray does not follow" : "");
}

// No match has begun, so this alone may block.
static const struct http_reply *await_reply(struct http_client *client,
                                            const struct http_request *request) {
    const struct http_reply *reply = http_client_send(client, request);
    while (reply->outcome == HTTP_PENDING) {
        poll(&(struct pollfd){http_client_descriptor(client), POLLIN, 0}, 1,
             clock_milliseconds_until(http_client_deadline(client)));
        reply = http_client_advance(client);
    }
    return reply;
}

// Where the protocol has no greeting, it is enough that the server takes a connection.
static bool greet(struct player *player, struct server *server, struct error *error) {
    fray_request request;
    if (!translator_request(server->translator, 0, &server->exchange, &request, error)) {
        return false;
    }
    const struct http_reply *reply = await_reply(
        server->client, &(struct http_request){request.path, request.body,
                                               .limit_ms = limit_of(player->terms, FRAY_GREETING)});
    if (reply->outcome != HTTP_REPLIED) {
        return error_set(error, reply->error.code, "cannot reach the bot at %s: %s%s", player->name,
                         reply->error.message,
                         reply->outcome == HTTP_LATE ? "; --start-ms allows more" : "");
    }
    if (!request.path) {
        return true;
    }
    fray_value ignored;
    server->greeting =
        (struct span){(uint8_t *)arena_copy(&player->arena, reply->body.bytes, reply->body.size),
                      reply->body.size};
    return (check_reply(reply, FRAY_GREETING, error) &&
            translator_reply(server->translator, &server->exchange, reply->body, &ignored,
                             error)) ||
           error_prefix(error, "cannot greet the bot at %s: ", player->name);
}

static void release(struct player *player) {
    struct server *server = player->own;
    translator_free(server->translator);
    http_client_free(server->client);
    server->translator = NULL;
    server->client = NULL;
}

static bool prepare(struct player *player, const struct rules *rules, struct error *error) {
    static const char *const NO_SETTINGS[] = {NULL};
    struct server *server = ARENA_ARRAY(&player->arena, struct server, 1);
    fray_value options;
    player->own = server;
    if (!http_address_parse(&server->address, player->name, &player->arena, error) ||
        !options_from_settings(rules, NULL, NO_SETTINGS, &player->arena, &options, error)) {
        return false;
    }
    player->name = server->address.public_name;
    server->translator = translator_create(&(struct match_setup){rules, .options = &options}, 0);
    server->client = http_client_create(&server->address, error);
    bool greeted = server->client && greet(player, server, error);
    release(player);
    return greeted;
}

// A failure in a turn is a miss. At the start or the end it costs nothing, and goes to the log.
static void report(struct player *player, fray_occasion occasion, struct error *error) {
    if (occasion == FRAY_TURN) {
        player_miss(player, "%s", error->message);
        return;
    }
    error_prefix(error, "at the %s of the match, ", occasion == FRAY_END ? "end" : "start");
    log_write(&player->log, player->seat, error->message, strlen(error->message));
    log_write(&player->log, player->seat, "\n", 1);
}

// A server lives on after its code has crashed, but a search for the crash ends there.
static bool shows_crash(const struct http_reply *reply) {
    return reply->outcome == HTTP_BROKEN ||
           (reply->outcome == HTTP_REPLIED && reply->status >= STATUS_SERVER_ERROR);
}

static void take_reply(struct player *player, struct server *server,
                       const struct http_reply *reply) {
    fray_occasion occasion = server->exchange.occasion;
    struct error error;
    fray_value action;
    if (occasion == FRAY_TURN) {
        server->exchange.latency_ms = reply->elapsed_ms;
        player->fate = shows_crash(reply) ? &player->miss : NULL;
    }
    if (reply->outcome == HTTP_HOST_FAILED && occasion != FRAY_END) {
        player_blame_host(player, &reply->error);
    } else if (!check_reply(reply, occasion, &error) ||
               (occasion == FRAY_TURN && !translator_reply(server->translator, &server->exchange,
                                                           reply->body, &action, &error))) {
        report(player, occasion, &error);
    } else if (occasion == FRAY_TURN) {
        player_answer(player, action);
    }
}

static void follow(struct player *player, struct server *server, const struct http_reply *reply) {
    player->busy = reply->outcome == HTTP_PENDING;
    player->deadline = player->busy ? http_client_deadline(server->client) : CLOCK_NEVER;
    player->watches[0].fd = player->busy ? http_client_descriptor(server->client) : -1;
    player->watches[0].events = POLLIN;
    if (!player->busy) {
        take_reply(player, server, reply);
    }
}

static void hang_up_if_over(struct player *player, const struct server *server) {
    if (server->exchange.occasion == FRAY_END && !player->busy) {
        release(player);
    }
}

static void wake(struct player *player) {
    struct server *server = player->own;
    if (player->busy) {
        follow(player, server, http_client_advance(server->client));
        hang_up_if_over(player, server);
    }
}

static void tell(struct player *player, fray_occasion occasion, const fray_value *state) {
    struct server *server = player->own;
    fray_exchange *exchange = &server->exchange;
    uint32_t tick = match_tick(player->match);
    fray_request request;
    struct error error;
    exchange->occasion = occasion;
    exchange->player_state = state;
    if (!translator_request(server->translator, tick, exchange, &request, &error)) {
        report(player, occasion, &error);
    } else if (request.path) {
        char facts[4][HEADER_SIZE];
        snprintf(facts[0], HEADER_SIZE, "Fray-Match: %s", exchange->match_id);
        snprintf(facts[1], HEADER_SIZE, "Fray-Seat: %d", exchange->seat);
        snprintf(facts[2], HEADER_SIZE, "Fray-Tick: %u", tick);
        snprintf(facts[3], HEADER_SIZE, "Fray-Turn-Ms: %d", exchange->turn_ms);
        struct http_request whole = {request.path, request.body,
                                     FRAY_STRINGS(facts[0], facts[1], facts[2], facts[3]),
                                     limit_of(player->terms, occasion)};
        follow(player, server, http_client_send(server->client, &whole));
    }
}

// The first seat to need an id makes it. It owes nothing to the seed, which it might give away, and
// which two matches at one server might share.
static const char *identify(struct match *match) {
    char *id = match_label(match);
    if (!id[0]) {
        uint16_t parts[8];
        arc4random_buf(parts, sizeof parts);
        snprintf(id, MATCH_LABEL_SIZE, "%04x%04x-%04x-4%03x-%04x-%04x%04x%04x", parts[0], parts[1],
                 parts[2], parts[3] & 0xfff, (parts[4] & 0x3fff) | 0x8000, parts[5], parts[6],
                 parts[7]);
    }
    return id;
}

static void begin(struct player *player) {
    struct server *server = player->own;
    const fray_value *state = match_observe(player->match, player->seat);
    struct error error;
    if (!state) {
        return;
    }
    server->client = http_client_create(&server->address, &error);
    if (!server->client) {
        player_blame_host(player, &error);
        return;
    }
    fray_value ignored;
    server->translator = translator_create(match_setup(player->match), player->seat);
    server->exchange = (fray_exchange){.occasion = FRAY_GREETING};
    if (server->greeting.bytes && !translator_reply(server->translator, &server->exchange,
                                                    server->greeting, &ignored, &error)) {
        report(player, FRAY_START, &error);
    }
    server->exchange = (fray_exchange){.seat = player->seat,
                                       .match_id = identify(player->match),
                                       .turn_ms = player->terms->turn_ms};
    tell(player, FRAY_START, state);
}

static void ask(struct player *player, const fray_value *state) {
    tell(player, FRAY_TURN, state);
}

static void end(struct player *player, const fray_value *state, const struct result *result) {
    (void)result;
    struct server *server = player->own;
    if (server->translator) {
        tell(player, FRAY_END, state);
        hang_up_if_over(player, server);
    }
}

const struct player_kind HTTP_PLAYER = {
    .recognize = recognize,
    .prepare = prepare,
    .release = release,
    .begin = begin,
    .ask = ask,
    .end = end,
    .wake = wake,
};
