// The routes that give replays, as files or as the viewer's JSON. Chores do all of the decoding.
#include "server/chores.h"
#include "server/handlers.h"
#include "server/library.h"
#include "server/room.h"

enum {
    CONVERSION_MS = 30000,
    CONVERSION_MAX_SIZE = 128 << 20,
    EVERY_VIEW = -1,
};

// It lives in the visit's arena.
struct conversion {
    struct visit *visit;
    struct vantage vantage;
    const char *pictures;  // The folder that holds them, if the answer is the viewer's JSON;
    const char *file_name; // or else what the file is saved as.
    bool uploaded;
};

static void reply(const struct conversion *conversion, struct span body) {
    struct visit *visit = conversion->visit;
    if (conversion->file_name) {
        visit_name_download(visit, conversion->file_name);
    }
    exchange_respond(visit->exchange, 200,
                     conversion->file_name ? "application/octet-stream" : "application/json", body);
}

// What fails with an upload is the file's fault, and what fails with a stored replay is ours.
static void refuse(const struct conversion *conversion, struct error failure) {
    if (failure.code == ERROR_SYSTEM && conversion->uploaded) {
        visit_refuse(conversion->visit, 413,
                     "the replay is too large to show here (%s); use `fray replay export`",
                     failure.message);
        return;
    }
    if (failure.code != ERROR_BUSY && !conversion->uploaded) {
        failure.code = ERROR_SYSTEM;
        error_prefix(&failure, "cannot prepare the replay: ");
    }
    visit_fail(conversion->visit, &failure);
}

static void on_converted(void *data, struct span output, const struct error *failure) {
    const struct conversion *conversion = data;
    struct exchange *exchange = conversion->visit->exchange;
    if (failure) {
        refuse(conversion, *failure);
    } else {
        reply(conversion, output);
    }
    exchange_release(exchange);
}

static void convert(struct conversion *conversion, struct span file) {
    struct visit *visit = conversion->visit;
    const char *arguments[12] = {"replay", "convert"};
    int count = 2;
    struct vantage vantage = conversion->vantage;
    if (vantage.view != EVERY_VIEW) {
        arguments[count++] = "--view";
        arguments[count++] = arena_format(visit->arena, "%d", vantage.view);
        arguments[count++] = "--since";
        arguments[count++] = arena_format(visit->arena, "%u", vantage.since);
    }
    if (vantage.public) {
        arguments[count++] = "--public";
    }
    if (conversion->pictures) {
        arguments[count++] = "--json";
        arguments[count++] = conversion->pictures;
        arguments[count++] = "--depot";
        arguments[count++] = visit->server->depot;
    }
    exchange_retain(visit->exchange);
    chores_run(visit->server->chores, &(struct chore){
                                          .arguments = arguments,
                                          .input = file,
                                          .most_output = CONVERSION_MAX_SIZE,
                                          .limit_ms = CONVERSION_MS,
                                          .done = on_converted,
                                          .data = conversion,
                                      });
}

static struct conversion *new_conversion(struct visit *visit) {
    struct conversion *conversion = ARENA_ARRAY(visit->arena, struct conversion, 1);
    *conversion = (struct conversion){.visit = visit, .vantage.view = EVERY_VIEW};
    return conversion;
}

static const char *excuse_for(const struct stored_match *match) {
    if (match->round) {
        return "its round has not kept one";
    }
    return match->number ? "it never began" : "exhibitions are not kept";
}

static void send_stored(struct conversion *conversion) {
    struct visit *visit = conversion->visit;
    bool whole = visit->caller.admin && !request_parameter(visit->request, "seat");
    if (!whole && !visit_choose_vantage(visit, &conversion->vantage)) {
        return;
    }
    if (!visit->match->result) {
        visit_refuse(visit, 409, "the match has not ended yet");
        return;
    }
    struct buffer file = {0};
    struct error error;
    if ((visit->room && !room_store_ending(visit->room, &error)) ||
        !store_read_replay(visit->server->store, visit->match->number, &file, &error)) {
        visit_fail(visit, &error);
    } else if (file.size == 0) {
        visit_refuse(visit, 404, "the match has no replay: %s", excuse_for(visit->match));
    } else if (whole && !conversion->pictures) {
        reply(conversion, buffer_span(&file));
    } else {
        convert(conversion, buffer_span(&file));
    }
    buffer_free(&file);
}

// A game's name may hold anything, so only its plain start goes into a file's.
void handle_replay(struct visit *visit) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    const struct stored_match *match = visit->match;
    int size = (int)strspn(match->game, PLAIN);
    struct conversion *conversion = new_conversion(visit);
    conversion->file_name = arena_format(visit->arena, "%.*s%s%s.replay", size, match->game,
                                         size ? "-" : "", match->id);
    send_stored(conversion);
}

void handle_viewer(struct visit *visit) {
    struct conversion *conversion = new_conversion(visit);
    conversion->pictures = arena_format(
        visit->arena, "%s/%s", library_shelf(visit->server->library), visit->match->version);
    send_stored(conversion);
}

void handle_viewer_upload(struct visit *visit) {
    struct conversion *conversion = new_conversion(visit);
    conversion->uploaded = true;
    conversion->pictures = library_shelf(visit->server->library);
    convert(conversion, visit->body);
}
