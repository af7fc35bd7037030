#include "remote/briefing.h"

#include <stdlib.h>

#include "schema/declaration_json.h"

static bool fail_to_follow(const struct remote *remote, const char *subject, struct error *error) {
    return error_set(error, ERROR_DAMAGED, "this Fray cannot read what %s says of the %s",
                     remote->address.authority, subject);
}

// A participant's token has no seat until it has started a debug match.
static json_t *ask_for_seat(struct remote *remote, struct error *error) {
    json_t *session = remote_get(remote, "/api/session", error);
    if (!session) {
        return NULL;
    }
    json_t *seat = json_integer_value(json_object_get(session, "participant"))
                       ? remote_post(remote, "/api/debug", error)
                       : json_pack("O?", json_object_get(session, "seat"));
    json_decref(session);
    return seat;
}

static bool fetch_seat(struct briefing *briefing, struct remote *remote, struct error *error) {
    json_t *seat = ask_for_seat(remote, error);
    if (!seat) {
        return false;
    }
    const char *match_id;
    const char *game_name;
    bool found = json_unpack(seat, "{s:s, s:i, s:s}", "match", &match_id, "seat", &briefing->seat,
                             "game", &game_name) == 0;
    if (found) {
        briefing->match_id = client_escape(match_id, &briefing->arena);
        briefing->game_name = arena_string(&briefing->arena, game_name);
    } else if (json_is_null(seat)) {
        error_set(error, ERROR_REFUSED,
                  "FRAY_TOKEN is not the token of a seat or a participant on %s",
                  remote->address.authority);
    } else {
        fail_to_follow(remote, "seat", error);
    }
    json_decref(seat);
    return found;
}

// Returns the version of its game, or NULL.
static const char *fetch_match(struct briefing *briefing, struct remote *remote,
                               struct error *error) {
    struct arena *arena = &briefing->arena;
    json_t *match =
        remote_get(remote, arena_format(arena, "/api/matches/%s", briefing->match_id), error);
    if (!match) {
        return NULL;
    }
    const char *version = json_string_value(json_object_get(match, "version"));
    size_t seat_count = json_array_size(json_object_get(match, "seats"));
    char *options = json_dumps(json_object_get(match, "options"), JSON_COMPACT);
    bool valid = version && options && seat_count <= FRAY_MAX_SEATS && briefing->seat >= 1 &&
                 briefing->seat <= (int)seat_count;
    briefing->seat_count = (int)seat_count;
    briefing->has_ended = json_is_object(json_object_get(match, "result"));
    briefing->options = valid ? arena_string(arena, options) : NULL;
    version = valid ? arena_string(arena, version) : NULL;
    free(options);
    json_decref(match);
    return valid || fail_to_follow(remote, "match", error) ? version : NULL;
}

static bool read_game(struct briefing *briefing, const json_t *json, struct error *error) {
    struct arena *arena = &briefing->arena;
    fray_game *game = &briefing->game;
    *game = (fray_game){.contract = FRAY_CONTRACT, .players = {1, FRAY_MAX_SEATS}};
    briefing->has_house = json_is_true(json_object_get(json, "has_house"));
    return declaration_read_text(json, "author", arena, &game->author, error) &&
           declaration_read_text(json, "game_version", arena, &game->version, error) &&
           declaration_read_json(json_object_get(json, "declaration"), arena, game, error) &&
           rules_declare(&briefing->rules, game, error);
}

// The server forgets an old version once its matches are over. The present one will do to hear
// that.
static bool fetch_game(struct briefing *briefing, struct remote *remote, const char *version,
                       struct error *error) {
    struct arena *arena = &briefing->arena;
    const char *path =
        arena_format(arena, "/api/games/%s", client_escape(briefing->game_name, arena));
    json_t *game = remote_get(
        remote, arena_format(arena, "%s?version=%s", path, client_escape(version, arena)), error);
    if (!game && error->code == ERROR_NOT_FOUND) {
        game = remote_get(remote, path, error);
    }
    bool valid =
        game && (read_game(briefing, game, error) ||
                 error_prefix(error, "cannot read the server's %s: ", briefing->game_name));
    json_decref(game);
    return valid;
}

bool briefing_fetch(struct briefing *briefing, struct remote *remote, struct error *error) {
    *briefing = (struct briefing){0};
    const char *version =
        fetch_seat(briefing, remote, error) ? fetch_match(briefing, remote, error) : NULL;
    return version && fetch_game(briefing, remote, version, error);
}

void briefing_free(struct briefing *briefing) {
    rules_free(&briefing->rules);
    arena_free(&briefing->arena);
}
