// The routes that describe games.
#include "base/files_mods.h"
#include "base/json.h"
#include "base/string_list.h"
#include "server/access.h"
#include "server/handlers.h"
#include "server/library.h"
#include "server/product.h"

static void write_mistake(struct buffer *out, const char *name, const char *mistake) {
    buffer_text(out, "{\"name\":");
    json_write_text(out, name);
    json_write_key(out, "error");
    json_write_text(out, mistake);
    buffer_byte(out, '}');
}

static void write_games(struct buffer *out, const struct server *server,
                        const struct listing *listings) {
    buffer_byte(out, '[');
    for (const struct listing *listing = listings; listing->name; listing++) {
        json_write_comma(out);
        if (listing->edition) {
            edition_write_json(out, server, listing->edition, false);
        } else {
            write_mistake(out, listing->name, listing->mistake);
        }
    }
    buffer_byte(out, ']');
}

static void list_games(void *data, struct edition *edition, const struct error *failure) {
    (void)edition;
    struct visit *visit = data;
    if (failure) {
        visit_fail(visit, failure);
    } else {
        struct buffer json = {0};
        write_games(&json, visit->server, library_listings(visit->server->library, visit->arena));
        visit_reply_json(visit, 200, &json);
    }
    exchange_release(visit->exchange);
}

void handle_games(struct visit *visit) {
    exchange_retain(visit->exchange);
    library_refresh(visit->server->library, list_games, visit);
}

static void describe_game(void *data, struct edition *edition, const struct error *failure) {
    struct visit *visit = data;
    struct buffer json = {0};
    if (edition) {
        edition_write_json(&json, visit->server, edition, true);
        visit_reply_json(visit, 200, &json);
    } else if (failure->code == ERROR_GAME) {
        write_mistake(&json, visit->parts[0], failure->message);
        visit_reply_json(visit, 200, &json);
    } else {
        visit_fail(visit, failure);
    }
    exchange_release(visit->exchange);
}

// One name too many is left, to be refused.
static const char *const *split_names(const char *text, struct arena *arena) {
    const char *const *names = NULL;
    for (int count = 0; *text && count <= MODS_MAX_COUNT; count++) {
        size_t size = strcspn(text, ",");
        names = strings_with(names, arena_copy(arena, text, size), arena);
        text += size + (text[size] == ',');
    }
    return names;
}

// Each choice costs a copy of the game, so it is only for those who could play it.
static void describe_modded(struct visit *visit, const char *mods) {
    if (!access_may_create(visit)) {
        visit_refuse(visit, 403, "only those who may create a match may try a choice of mods");
    } else if (access_charge(visit, COST_WORK)) {
        exchange_retain(visit->exchange);
        library_find_modded(visit->server->library, visit->parts[0],
                            split_names(mods, visit->arena), describe_game, visit);
    }
}

void handle_game(struct visit *visit) {
    const char *mods = request_parameter(visit->request, "mods");
    if (mods && *mods) {
        describe_modded(visit, mods);
        return;
    }
    exchange_retain(visit->exchange);
    library_find_version(visit->server->library, visit->parts[0],
                         request_parameter(visit->request, "version"), describe_game, visit);
}

static void show_preview(void *data, struct edition *edition, const struct error *failure) {
    struct visit *visit = data;
    if (edition) {
        const char *prefix = arena_format(visit->arena, ASSET_ROUTE_FORMAT, edition->version);
        product_serve(visit, edition,
                      &(struct product_order){"preview", prefix, .media_type = "application/json"});
    } else {
        visit_fail(visit, failure);
    }
    exchange_release(visit->exchange);
}

void handle_game_preview(struct visit *visit) {
    exchange_retain(visit->exchange);
    library_find_version(visit->server->library, visit->parts[0],
                         request_parameter(visit->request, "version"), show_preview, visit);
}

static void send_module(void *data, struct edition *edition, const struct error *failure) {
    struct visit *visit = data;
    if (!edition) {
        visit_fail(visit, failure);
    } else if (edition->module_error) {
        visit_refuse(visit, 409, "%s", edition->module_error);
    } else if (!edition->has_module) {
        visit_refuse(visit, 404, "%s has no client module", edition->name);
    } else {
        product_serve(
            visit, edition,
            &(struct product_order){"module", .media_type = "text/javascript; charset=utf-8"});
    }
    exchange_release(visit->exchange);
}

void handle_game_module(struct visit *visit) {
    exchange_retain(visit->exchange);
    library_find_version(visit->server->library, visit->parts[0],
                         request_parameter(visit->request, "version"), send_module, visit);
}
