// GET /api/rooms: the standing rooms, each with its match.
#include "base/json.h"
#include "server/handlers.h"
#include "server/library.h"
#include "server/room.h"
#include "server/standing_rooms.h"
#include "server/summary.h"

static void write_room(struct buffer *out, const struct standing_room *standing,
                       const struct visit *visit) {
    const struct room *room = standing->room;
    json_open_object(out);
    json_member_text(out, "name", standing->name);
    json_member_text(out, "game", room ? room->match.game : standing->wish->game);
    json_member_text(out, "error", standing->failure.code ? standing->failure.message : NULL);
    json_write_key(out, "match");
    if (room) {
        summary_write(out, &room->match, room, visit);
    } else {
        buffer_text(out, "null");
    }
    buffer_byte(out, '}');
}

static void list_rooms(void *data, struct edition *edition, const struct error *failure) {
    (void)edition;
    struct visit *visit = data;
    struct server *server = visit->server;
    struct buffer json = {0};
    if (!failure) {
        standing_rooms_catch_up(server, visit->arena);
        buffer_byte(&json, '[');
        for (int i = 0; i < server->standing_count; i++) {
            write_room(&json, &server->standing_rooms[i], visit);
        }
        buffer_byte(&json, ']');
    }
    visit_conclude(visit, !failure, &json, failure);
    exchange_release(visit->exchange);
}

// Nothing watches a game's files, so this is when a room learns that they have changed.
void handle_rooms(struct visit *visit) {
    exchange_retain(visit->exchange);
    if (visit->server->standing_count > 0) {
        library_refresh(visit->server->library, list_rooms, visit);
    } else {
        list_rooms(visit, NULL, NULL);
    }
}
