// GET /api/lobby: the public rooms, and one match to show on the front page.
#include <sys/param.h>

#include "base/clock.h"
#include "base/json.h"
#include "server/handlers.h"
#include "server/library.h"
#include "server/room.h"
#include "server/summary.h"

enum {
    LOBBY_MAX_LISTED = 50,
    LOBBY_STILL_SECONDS = 5, // A match that has not moved for so long is not worth featuring.
    EXHIBITION_SEATS = 4,
};

static bool is_exhibition(const struct room *room) {
    return room->exhibition;
}

// Standing rooms have a list of their own.
static bool is_open(const struct room *room) {
    return room->match.public && !room->match.standing && match_is_inviting(&room->match);
}

static bool is_on_show(const struct room *room) {
    return room->match.public && room->phase == PHASE_RUNNING && !is_exhibition(room);
}

static bool is_live(const struct room *room) {
    return is_on_show(room) && !room->match.standing && !is_open(room);
}

static bool is_lively(const struct room *room) {
    return is_on_show(room) && !room_is_held(room) &&
           clock_now() - room->ticked_at < LOBBY_STILL_SECONDS * CLOCK_SECOND;
}

// One that was aborted lingers, and so keeps a broken game from being started again and again.
static bool is_current_exhibition(const struct room *room) {
    return is_exhibition(room) && room->match.status != STATUS_FINISHED;
}

static const struct room *find_newest(const struct rooms *rooms,
                                      bool (*is_wanted)(const struct room *room)) {
    size_t count;
    struct room *const *list = rooms_list(rooms, &count);
    while (count > 0 && !is_wanted(list[count - 1])) {
        count--;
    }
    return count > 0 ? list[count - 1] : NULL;
}

// Of the bundled games that have a house bot, the one with most seats. A front page should not
// have to load the 3D client.
static struct edition *choose_exhibit(const struct visit *visit) {
    struct edition *best = NULL;
    for (struct edition *const *each = library_list(visit->server->library, visit->arena); *each;
         each++) {
        if ((*each)->bundled && (*each)->has_house &&
            !((*each)->rules.capabilities & CAPABILITY_MOVEMENT) &&
            (!best || (*each)->rules.game->players.max > best->rules.game->players.max)) {
            best = *each;
        }
    }
    return best;
}

static const struct room *open_exhibition(const struct visit *visit) {
    struct order order = {.edition = choose_exhibit(visit), .exhibition = true};
    if (!order.edition) {
        return NULL;
    }
    const fray_game *game = order.edition->rules.game;
    json_t *seats = json_array();
    for (int i = 0; i < MAX(game->players.min, MIN(game->players.max, EXHIBITION_SEATS)); i++) {
        json_array_append_new(seats, json_string(SEAT_KIND_NAMES[SEAT_HOUSE]));
    }
    json_t *form = json_pack("{s:o,s:b}", "seats", seats, "public", true);
    const char *tokens[FRAY_MAX_SEATS + 1];
    struct error ignored;
    const struct room *room = order_read(&order, form, visit->arena, &ignored)
                                  ? room_open(visit->server, &order, visit->arena, tokens, &ignored)
                                  : NULL;
    json_decref(form);
    return room;
}

// An exhibition is played only when somebody asks, so an idle server stays idle.
static const struct room *find_featured(const struct visit *visit) {
    const struct room *room = find_newest(visit->server->rooms, is_lively);
    if (!room && visit->server->settings.open_rooms) {
        room = find_newest(visit->server->rooms, is_current_exhibition);
        room = room ? room : open_exhibition(visit);
    }
    return room && room->phase != PHASE_FINISHED ? room : NULL;
}

static void write_room(struct buffer *out, const struct visit *visit, const struct room *room) {
    summary_write(out, &room->match, room, visit);
}

static void write_rooms(struct buffer *out, const struct visit *visit, const char *key,
                        bool (*is_wanted)(const struct room *room)) {
    size_t count;
    struct room *const *list = rooms_list(visit->server->rooms, &count);
    json_write_key(out, key);
    buffer_byte(out, '[');
    for (int listed = 0; count > 0 && listed < LOBBY_MAX_LISTED; count--) {
        if (is_wanted(list[count - 1])) {
            json_write_comma(out);
            write_room(out, visit, list[count - 1]);
            listed++;
        }
    }
    buffer_byte(out, ']');
}

void handle_lobby(struct visit *visit) {
    const struct room *featured = find_featured(visit);
    struct buffer json = {0};
    buffer_text(&json, "{\"featured\":");
    if (featured) {
        write_room(&json, visit, featured);
    } else {
        buffer_text(&json, "null");
    }
    write_rooms(&json, visit, "open", is_open);
    write_rooms(&json, visit, "live", is_live);
    buffer_byte(&json, '}');
    visit_reply_json(visit, 200, &json);
}
