// /api/participants: the admin allocates participants, names them, and controls their tokens.
#include "base/json.h"
#include "server/contest/api.h"
#include "server/contest/debug.h"
#include "server/form.h"
#include "server/tokens.h"

enum {
    MAX_NAME = 80 // Characters.
};

// The token may be NULL.
static bool write_participant(struct buffer *out, struct visit *visit,
                              const struct participant *participant, const char *token,
                              struct error *error) {
    struct upload latest;
    if (!store_find_upload(visit->server->store, participant->id, 0, visit->arena, &latest,
                           error) &&
        error->code != ERROR_NOT_FOUND) {
        return false;
    }
    json_open_object(out);
    json_member_integer(out, "id", participant->id);
    if (token) {
        json_member_text(out, "token", token);
    }
    json_member_text(out, "name", participant->name);
    json_member_flag(out, "revoked", digest_is_none(&participant->token));
    json_member_integer(out, "current", participant->current);
    json_write_key(out, "latest");
    upload_write_json(out, &latest, participant->current, NULL);
    buffer_byte(out, '}');
    return true;
}

void handle_participants(struct visit *visit) {
    struct participants list;
    struct error error;
    struct buffer out = {0};
    bool read = store_list_participants(visit->server->store, visit->arena, &list, &error);
    buffer_byte(&out, '[');
    for (int i = 0; read && i < list.count; i++) {
        read = write_participant(&out, visit, &list.items[i], NULL, &error);
    }
    buffer_byte(&out, ']');
    visit_conclude(visit, read, &out, &error);
}

static bool read_count(const json_t *form, int present, int *count, struct error *error) {
    const json_t *names = form_member(form, "names");
    int named = (int)json_array_size(names);
    *count = named;
    if (!form_read_number(form, "count", 1, CONTEST_MAX_PARTICIPANTS, count, error)) {
        return false;
    }
    if (*count == 0 || (names && (!json_is_array(names) || named > *count))) {
        return error_set(error, ERROR_VALUE,
                         "expected {\"count\":N}, or a list of \"names\" with one for each");
    }
    return present + *count <= CONTEST_MAX_PARTICIPANTS ||
           error_set(error, ERROR_REFUSED, "a contest has at most %d participants, and this has %d",
                     CONTEST_MAX_PARTICIPANTS, present);
}

static bool add_participants(struct buffer *out, struct visit *visit, const json_t *form,
                             struct error *error) {
    struct store *store = visit->server->store;
    int present;
    int count;
    if (!store_count_participants(store, &present, error) ||
        !read_count(form, present, &count, error) || !store_begin(store, error)) {
        return false;
    }
    bool written = true;
    for (int i = 0; written && i < count; i++) {
        const json_t *name = json_array_get(form_member(form, "names"), (size_t)i);
        struct participant participant = {.id = present + 1 + i, .name = ""};
        const char *token = token_make_for_participant(&participant, visit->arena);
        written = (!name || form_read_text(name, arena_format(visit->arena, "name %d", i + 1),
                                           MAX_NAME, &participant.name, error)) &&
                  store_save_participant(store, &participant, error) &&
                  write_participant(out, visit, &participant, token, error);
    }
    return store_end(store, written, error);
}

void handle_participants_add(struct visit *visit) {
    struct error error;
    struct buffer out = {0};
    json_t *form = form_parse(visit->body, FRAY_STRINGS("count", "names"), &error);
    buffer_byte(&out, '[');
    bool added = form && add_participants(&out, visit, form, &error);
    buffer_byte(&out, ']');
    json_decref(form);
    visit_conclude(visit, added, &out, &error);
}

static bool find_in_path(struct visit *visit, struct participant *participant,
                         struct error *error) {
    int id;
    return visit_read_id(visit->parts[0], "participant", &id, error) &&
           store_find_participant(visit->server->store, id, visit->arena, participant, error);
}

static void save(struct visit *visit, bool valid, const struct participant *participant,
                 const char *token, struct error *error) {
    struct buffer out = {0};
    bool saved = valid && store_save_participant(visit->server->store, participant, error) &&
                 write_participant(&out, visit, participant, token, error);
    visit_conclude(visit, saved, &out, error);
}

void handle_participant_rename(struct visit *visit) {
    struct participant participant;
    struct error error;
    json_t *form = form_parse(visit->body, FRAY_STRINGS("name"), &error);
    bool valid =
        form && find_in_path(visit, &participant, &error) &&
        form_read_text(json_object_get(form, "name"), "name", MAX_NAME, &participant.name, &error);
    save(visit, valid, &participant, NULL, &error);
    json_decref(form);
}

// The old token's sessions lapse with it.
static void change_token(struct visit *visit, bool issues) {
    struct participant participant;
    struct error error;
    const char *token = NULL;
    bool found = find_in_path(visit, &participant, &error);
    if (found) {
        participant.token = (struct digest){0};
        token = issues ? token_make_for_participant(&participant, visit->arena) : NULL;
        debug_end(visit->server->contest, participant.id, "its token has been revoked");
    }
    save(visit, found, &participant, token, &error);
}

void handle_token_reissue(struct visit *visit) {
    change_token(visit, true);
}

void handle_token_revoke(struct visit *visit) {
    change_token(visit, false);
}
