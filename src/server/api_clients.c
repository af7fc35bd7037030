// GET /api/clients/LANGUAGE: a game's SDK and a starter bot, as a zip.
#include "sdk/sdk.h"
#include "server/contest/contest.h"
#include "server/handlers.h"
#include "server/library.h"
#include "server/product.h"

static void send_kit(void *data, struct edition *edition, const struct error *failure) {
    struct visit *visit = data;
    const char *language = visit->parts[0];
    if (edition) {
        struct product_order order = {
            .command = "kit",
            .word = language,
            .input = server_pin(visit->server),
            .media_type = "application/zip",
            .file_name =
                arena_format(visit->arena, "%s-%s.zip", edition->rules.game->name, language),
        };
        product_serve(visit, edition, &order);
    } else {
        visit_fail(visit, failure);
    }
    exchange_release(visit->exchange);
}

// The host's own game, if there is just one. Else NULL, and the error lists the choices.
static const char *choose_game(struct visit *visit, struct error *error) {
    const struct listing *listings = library_listings(visit->server->library, visit->arena);
    if (listings[0].name && !listings[0].bundled && (!listings[1].name || listings[1].bundled)) {
        return arena_string(visit->arena, listings[0].name);
    }
    error_set(error, ERROR_USAGE, "say which game with ?game=NAME: one of");
    for (const struct listing *listing = listings; listing->name; listing++) {
        error_append(error, "%s %s", listing == listings ? "" : ",", listing->name);
    }
    return NULL;
}

static void send_default_kit(void *data, struct edition *none, const struct error *failure) {
    struct visit *visit = data;
    struct error error;
    const char *name = failure ? NULL : choose_game(visit, &error);
    if (name) {
        library_find(visit->server->library, name, send_kit, visit);
    } else {
        send_kit(visit, none, failure ? failure : &error);
    }
}

void handle_client(struct visit *visit) {
    struct error error;
    if (!sdk_find_language(visit->parts[0], &error)) {
        visit_refuse(visit, 404, "%s", error.message);
        return;
    }
    const char *name = request_parameter(visit->request, "game");
    exchange_retain(visit->exchange);
    if (name && *name) {
        library_find_version(visit->server->library, name,
                             request_parameter(visit->request, "version"), send_kit, visit);
    } else if (visit->server->contest) {
        send_kit(visit, visit->server->contest->edition, NULL);
    } else {
        library_refresh(visit->server->library, send_default_kit, visit);
    }
}
