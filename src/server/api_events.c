// GET /api/matches/{id}/events: reads what is asked for, and seats the viewer.
#include <stdlib.h>

#include "net/websocket.h"
#include "server/audience.h"
#include "server/handlers.h"
#include "server/room.h"
#include "server/rooms.h"

enum {
    MAX_MESSAGE_SIZE = 1024 // From a viewer's socket. Whatever it says is ignored.
};

// A parameter that is either absent or one of two words.
static bool read_switch(struct visit *visit, const char *name, const char *off, const char *on,
                        bool *value) {
    const char *text = request_parameter(visit->request, name);
    *value = text && strcmp(text, on) == 0;
    if (text && !*value && strcmp(text, off) != 0) {
        visit_refuse(visit, 400, "%s must be %s or %s", name, on, off);
        return false;
    }
    return true;
}

static bool read_start(struct visit *visit, uint32_t *next) {
    bool from_now;
    if (!read_switch(visit, "from", "start", "now", &from_now)) {
        return false;
    }
    const char *header = request_header(visit->request, "last-event-id");
    bool has_header = header && header[0];
    const char *text = has_header ? header : request_parameter(visit->request, "after");
    if (!text) {
        *next = from_now ? INDEX_LATEST : 0;
        return true;
    }
    char *end;
    long long last = strtoll(text, &end, 10);
    if (end == text || *end || last < -1) {
        visit_refuse(visit, 400, "%s must be the index of an event",
                     has_header ? "Last-Event-ID" : "after");
        return false;
    }
    *next = last < INDEX_LATEST - 1 ? (uint32_t)(last + 1) : INDEX_LATEST - 1;
    return true;
}

// A seat can be given up and taken by another, so the viewer remembers whose it was.
static bool choose_view(struct visit *visit, struct viewer *viewer, struct vantage *vantage) {
    if (!visit->watcher) {
        *vantage = (struct vantage){.view = VIEW_NONE};
        if (!viewer->wants_room) {
            visit_refuse(visit, 403,
                         "only its players may watch this match; take a seat, or follow the room "
                         "with ?room=true");
        }
        return viewer->wants_room;
    }
    if (!visit_choose_vantage(visit, vantage)) {
        return false;
    }
    if (!visit->caller.admin && vantage->view > 0) {
        viewer->seat = vantage->view;
        viewer->token = visit->match->seats[viewer->seat].token;
    }
    return true;
}

void handle_events(struct visit *visit) {
    struct viewer *viewer = ARENA_ARRAY(visit->arena, struct viewer, 1);
    viewer->exchange = visit->exchange;
    viewer->websocket = websocket_is_wanted(visit->request);
    struct vantage vantage;
    if (!read_switch(visit, "room", "false", "true", &viewer->wants_room) ||
        !read_start(visit, &viewer->next) || !choose_view(visit, viewer, &vantage)) {
        return;
    }
    struct reel *reel = visit->room ? reel_retain(tape_reel(visit->room->tape))
                                    : feeds_find_reel(visit->server->feeds, visit->match);
    struct error error;
    struct audience *audience = audience_of(reel, vantage, &error);
    reel_release(reel);
    if (!audience) {
        visit_fail(visit, &error);
    } else if (!viewer->websocket || websocket_accept(visit->exchange, MAX_MESSAGE_SIZE)) {
        viewer_join(viewer, audience);
    }
}
