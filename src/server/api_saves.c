// The routes of savegames: making one, its players' states, and finding and deleting it.
#include <stdlib.h>

#include "base/json.h"
#include "base/json_fault.h"
#include "server/form.h"
#include "server/handlers.h"
#include "server/room.h"

// A blank one is none.
static bool read_name(struct visit *visit, const char **name, struct error *error) {
    json_t *form = form_parse(visit->body, FRAY_STRINGS("name"), error);
    const json_t *given = form_member(form, "name");
    const char *text = "";
    bool valid = form && (!given || form_read_text(given, "name", SAVE_MAX_NAME, &text, error));
    *name = valid && text[strspn(text, " ")] ? arena_string(visit->arena, text) : NULL;
    json_decref(form);
    return valid;
}

void handle_save_create(struct visit *visit) {
    const char *name;
    struct error error;
    if (!visit_check_live(visit)) {
        return;
    }
    if (read_name(visit, &name, &error)) {
        saving_begin(visit, name);
    } else {
        visit_fail(visit, &error);
    }
}

static void reply_done(struct visit *visit, bool done, const struct error *error) {
    struct buffer json = {0};
    buffer_text(&json, "{}");
    visit_conclude(visit, done, &json, error);
}

// It is kept as it was written, so that no number loses a digit.
static const char *read_state(struct visit *visit, struct error *error) {
    const char *text = arena_copy(visit->arena, visit->body.bytes, visit->body.size);
    json_error_t fault;
    json_t *state = json_loadb(text, visit->body.size,
                               JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (!state) {
        error_set(error, ERROR_VALUE, "the body is not JSON: line %d, column %d: %s", fault.line,
                  fault.column, json_fault_text(&fault));
        return NULL;
    }
    json_decref(state);
    return text;
}

static bool keep_state(struct visit *visit, const struct seat *seat, struct error *error) {
    int ordinal;
    const char *state = read_state(visit, error);
    if (!state || !visit_read_id(visit->parts[1], "savegame", &ordinal, error)) {
        return false;
    }
    if (!seat->has_joined || ordinal <= seat->saves_before) {
        return error_set(error, ERROR_REFUSED, "seat %d's player was not in that savegame",
                         seat->number);
    }
    return store_write_client_state(visit->server->store, visit->match->id, ordinal, seat->number,
                                    state, error);
}

void handle_client_state_put(struct visit *visit) {
    int seat;
    struct error error;
    if (visit_check_live(visit) && visit_choose_seat(visit, &seat)) {
        reply_done(visit, keep_state(visit, &visit->room->seats[seat], &error), &error);
    }
}

void handle_client_state(struct visit *visit) {
    int seat;
    if (visit_choose_seat(visit, &seat)) {
        const char *state = visit->room ? visit->room->seats[seat].client_state : NULL;
        exchange_respond(visit->exchange, 200, "application/json", span_of(state ? state : "null"));
    }
}

void handle_saves(struct visit *visit) {
    struct save_list list;
    struct buffer json = {0};
    struct error error;
    bool listed = store_list_saves(visit->server->store, visit->arena, &list, &error);
    buffer_byte(&json, '[');
    for (int i = 0; listed && i < list.count; i++) {
        save_write_json(&json, &list.saves[i]);
    }
    buffer_byte(&json, ']');
    visit_conclude(visit, listed, &json, &error);
}

// Returns false after refusing.
static bool find_save(struct visit *visit, struct stored_save *save) {
    struct error error;
    bool found = store_find_save(visit->server->store, visit->parts[0], visit->arena, save, &error);
    if (!found) {
        visit_fail(visit, &error);
    }
    return found;
}

void handle_save(struct visit *visit) {
    struct stored_save save;
    if (find_save(visit, &save)) {
        struct buffer json = {0};
        save_write_json(&json, &save);
        visit_reply_json(visit, 200, &json);
    }
}

void handle_save_delete(struct visit *visit) {
    struct stored_save save;
    struct error error;
    if (find_save(visit, &save)) {
        reply_done(visit, store_remove_save(visit->server->store, save.number, &error), &error);
    }
}

void handle_save_file(struct visit *visit) {
    struct stored_save save;
    struct buffer file = {0};
    struct error error;
    if (!find_save(visit, &save)) {
        return;
    }
    if (store_read_save_file(visit->server->store, save.number, &file, &error)) {
        visit_name_download(visit,
                            arena_format(visit->arena, "%s-%u.save", save.match_id, save.tick));
        exchange_respond(visit->exchange, 200, "application/octet-stream", buffer_span(&file));
    } else {
        visit_fail(visit, &error);
    }
    buffer_free(&file);
}
