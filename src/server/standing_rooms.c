#include "server/standing_rooms.h"

#include <sys/param.h>

#include "match/options.h"
#include "server/library.h"
#include "server/maps.h"
#include "server/room.h"

enum {
    FIRST_PAUSE_PARTS = 16, // Of the server's patience, up to which each failure doubles it.
    MAPPER_PAUSE_MS = 1000, // But a mapper is mending the map, and waits to see it.
};

static int seat_count_of(const struct standing_wish *wish, const fray_game *game) {
    int team_count = MAX(game->teams, 1);
    int wanted = MAX(MAX(STANDING_SEATS, wish->fill), wish->house + 1);
    int even = (wanted + team_count - 1) / team_count * team_count;
    return wish->players ? wish->players : MAX(game->players.min, MIN(game->players.max, even));
}

// The body that would create its match. Returns a new reference, or NULL.
static json_t *write_form(const struct standing_wish *wish, const struct rules *rules,
                          struct arena *arena, struct error *error) {
    int seat_count = seat_count_of(wish, rules->game);
    fray_value options;
    if (wish->house >= seat_count) {
        error_set(error, ERROR_USAGE, "house=%d leaves none of its %d seats open", wish->house,
                  seat_count);
        return NULL;
    }
    if (!options_from_settings(rules, NULL, wish->settings, arena, &options, error)) {
        return NULL;
    }
    json_t *seats = json_array();
    for (int i = 0; i < seat_count; i++) {
        enum seat_kind kind = i < seat_count - wish->house ? SEAT_OPEN : SEAT_HOUSE;
        json_array_append_new(seats, json_string(SEAT_KIND_NAMES[kind]));
    }
    return json_pack("{s:o,s:o?,s:b,s:b,s:i}", "seats", seats, "options",
                     json_loads(options_to_json(rules, &options, arena), 0, NULL), "public", true,
                     "drop_in", true, "fill", wish->fill);
}

static struct room *open_match(struct standing_room *standing, struct edition *edition,
                               struct error *error) {
    struct server *server = standing->server;
    struct arena arena = {0};
    struct order order = {.edition = edition, .by_host = true, .standing = standing->name};
    const char *tokens[FRAY_MAX_SEATS + 1];
    json_t *form = write_form(standing->wish, &edition->rules, &arena, error);
    bool ordered =
        form && order_read(&order, form, &arena, error) &&
        maps_settle(server, edition, &order.options, true, &arena, &order.map, error) &&
        store_prune_standing(server->store, standing->name, STANDING_KEPT_MATCHES - 1, error);
    struct room *room = ordered ? room_open(server, &order, &arena, tokens, error) : NULL;
    standing->has_mapper = standing->has_mapper || order.map.path;
    json_decref(form);
    arena_free(&arena);
    return room;
}

static void ask_for_game(uv_timer_t *opener);

static void try_later(struct standing_room *standing) {
    struct server *server = standing->server;
    int parts = MAX(FIRST_PAUSE_PARTS >> MIN(standing->failure_count, FIRST_PAUSE_PARTS), 1);
    if (standing->failure_count++ == 0 && server->listener) {
        server_log(server, "the room %s waits, and will try again: %s", standing->name,
                   standing->failure.message);
    }
    uv_timer_start(&standing->opener, ask_for_game,
                   standing->has_mapper ? MAPPER_PAUSE_MS
                                        : (uint64_t)(server->settings.patience_ms / parts),
                   0);
}

// A match may also be aborted as it opens, before its standing room knows of it.
static void hear_game(void *data, struct edition *edition, const struct error *failure) {
    struct standing_room *standing = data;
    standing->asking = false;
    if (standing->server->stopping) {
        return;
    }
    standing->failure = failure ? *failure : (struct error){0};
    struct room *room = edition ? open_match(standing, edition, &standing->failure) : NULL;
    if (room && room->phase == PHASE_FINISHED) {
        error_set(&standing->failure, ERROR_SYSTEM, "%s", room->match.result->reason);
    } else {
        standing->room = room;
    }
    if (!standing->room) {
        try_later(standing);
    }
}

static void ask_for_game(uv_timer_t *opener) {
    struct standing_room *standing = opener->data;
    standing->asking = true;
    library_find_modded(standing->server->library, standing->wish->game, standing->wish->mods,
                        hear_game, standing);
}

// A match that is over before its first tick would be followed by the same, as fast as can be.
static void follow(struct standing_room *standing, const struct result *result) {
    standing->room = NULL;
    standing->failure_count = result->ticks > 0 ? 0 : standing->failure_count;
    if (result->end != END_ABORTED && result->ticks > 0) {
        uv_timer_start(&standing->opener, ask_for_game, 0, 0);
        return;
    }
    error_set(&standing->failure, ERROR_GAME, "%s",
              result->end == END_ABORTED ? result->reason : "the match ended as it began");
    try_later(standing);
}

void standing_rooms_hear_end(struct server *server, const struct room *room) {
    for (int i = 0; !server->stopping && i < server->standing_count; i++) {
        if (server->standing_rooms[i].room == room) {
            follow(&server->standing_rooms[i], room->match.result);
        }
    }
}

static struct edition *find_listed(const char *name, struct edition *const *editions) {
    while (*editions && strcmp((*editions)->name, name) != 0) {
        editions++;
    }
    return *editions;
}

static bool is_untaken(const struct room *room) {
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        if (seat_kind_is_tethered(room->match.seats[seat].kind)) {
            return false;
        }
    }
    return true;
}

static void compare(void *data, struct edition *latest, const struct error *failure) {
    (void)failure;
    struct standing_room *standing = data;
    struct room *room = standing->room;
    standing->comparing = false;
    if (latest && room && !standing->server->stopping && is_untaken(room) &&
        strcmp(latest->version, room->edition->version) != 0) {
        standing->room = NULL;
        room_abort(room, "the game has changed", true);
        uv_timer_start(&standing->opener, ask_for_game, 0, 0);
    }
}

void standing_rooms_catch_up(struct server *server, struct arena *arena) {
    for (int i = 0; !server->stopping && i < server->standing_count; i++) {
        struct standing_room *standing = &server->standing_rooms[i];
        const struct room *room = standing->room;
        if (room && !room->edition->mods[0]) {
            compare(standing,
                    find_listed(room->edition->name, library_list(server->library, arena)), NULL);
        } else if (room && !standing->comparing && is_untaken(room)) {
            standing->comparing = true;
            library_find_modded(server->library, standing->wish->game, standing->wish->mods,
                                compare, standing);
        }
    }
}

static bool check_name(const struct server *server, const char *name, struct error *error) {
    static const char LETTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    if (!*name || name[strspn(name, LETTERS)] || strlen(name) > STANDING_MAX_NAME) {
        return error_set(error, ERROR_USAGE,
                         "a room's name is 1 to %d of a-z, A-Z, 0-9, - and _; give it as NAME=GAME",
                         STANDING_MAX_NAME);
    }
    for (int i = 0; i < server->standing_count; i++) {
        if (strcmp(server->standing_rooms[i].name, name) == 0) {
            return error_set(error, ERROR_USAGE,
                             "two rooms have this name; give one another, as NAME=GAME");
        }
    }
    return true;
}

static bool open_room(struct server *server, const struct standing_wish *wish, const char *name,
                      struct error *error) {
    struct standing_room *standing = &server->standing_rooms[server->standing_count++];
    *standing = (struct standing_room){server, wish, .name = name};
    uv_timer_init(server->loop, &standing->opener);
    standing->opener.data = standing;
    ask_for_game(&standing->opener);
    while (standing->asking) {
        uv_run(server->loop, UV_RUN_ONCE);
    }
    *error = standing->failure;
    return error->code == ERROR_NONE;
}

bool standing_rooms_open(struct server *server, struct error *error) {
    const struct server_settings *settings = &server->settings;
    server->standing_rooms =
        ARENA_ARRAY(&server->arena, struct standing_room, (size_t)settings->wish_count);
    if (settings->wish_count > 0 && !store_prune_unplayed(server->store, error)) {
        return false;
    }
    for (int i = 0; i < settings->wish_count; i++) {
        const struct standing_wish *wish = &settings->wishes[i];
        const char *name = wish->name ? wish->name : wish->game;
        if (!check_name(server, name, error) || !open_room(server, wish, name, error)) {
            return error_prefix(error, "--room %s: ", name);
        }
    }
    return true;
}

void standing_rooms_close(struct server *server) {
    for (int i = 0; i < server->standing_count; i++) {
        server->standing_rooms[i].room = NULL;
        uv_close((uv_handle_t *)&server->standing_rooms[i].opener, NULL);
    }
}
