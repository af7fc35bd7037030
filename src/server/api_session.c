// /api/session: a browser exchanges tokens for one cookie, which scripts cannot read.
#include <jansson.h>

#include "base/json.h"
#include "base/text.h"
#include "server/access.h"
#include "server/caller.h"
#include "server/guards.h"
#include "server/summary.h"
#include "server/tokens.h"
#include "store/sessions.h"

static void describe_caller(struct visit *visit) {
    struct buffer out = {0};
    buffer_byte(&out, '{');
    json_member_flag(&out, "admin", visit->caller.admin);
    json_member_flag(&out, "can_create", access_may_create(visit));
    json_member_flag(&out, "can_elevate", visit->caller.admin && visit->server->settings.trusted);
    json_member_flag(&out, "pinned", server_pin(visit->server).size > 0);
    json_member_flag(&out, "contest", visit->server->contest);
    json_member_integer(&out, "participant", visit->caller.participant);
    json_member_text(&out, "origin", visit_origin(visit));
    json_write_key(&out, "seat");
    if (visit->caller.seat) {
        summary_write_seat(&out, visit->match, visit->caller.seat);
    } else {
        buffer_text(&out, "null");
    }
    buffer_byte(&out, '}');
    visit_reply_json(visit, 200, &out);
}

void handle_session(struct visit *visit) {
    if (visit->caller.mistaken) {
        access_refuse_token(visit);
    } else {
        describe_caller(visit);
    }
}

static void set_cookie(struct visit *visit, const char *value, int seconds) {
    exchange_header(visit->exchange, "set-cookie",
                    arena_format(visit->arena,
                                 "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Strict%s",
                                 caller_cookie_name(visit), value, seconds,
                                 guards_see_tls(visit) ? "; Secure" : ""));
}

static bool find_session(struct visit *visit, struct stored_session *session, struct error *error) {
    const char *cookie = caller_cookie(visit);
    struct digest digest = digest_of(cookie ? cookie : "");
    return store_find_session(visit->server->store, &digest, session, error);
}

static bool identify_by_body(struct visit *visit, struct error *error) {
    struct buffer text = {0};
    buffer_append(&text, visit->body.bytes, visit->body.size);
    text_normalize(&text);
    json_t *body = json_loadb(buffer_string(&text), text.size, 0, NULL);
    const char *token = json_string_value(json_object_get(body, "token"));
    token = token ? token_trim(token, visit->arena) : caller_token(visit);
    json_decref(body);
    buffer_free(&text);
    return token ? caller_identify_by(visit, token, error)
                 : error_set(error, ERROR_VALUE, "expected the JSON {\"token\":\"...\"}");
}

// Adds what the caller's token gives to the cookie's session, or to a new one.
static bool add_grant(struct visit *visit, struct error *error) {
    struct server *server = visit->server;
    struct caller *caller = &visit->caller;
    struct stored_session session;
    if (!find_session(visit, &session, error) || !store_begin(server->store, error)) {
        return false;
    }

    // Whoever knew or planted the old cookie must not become the admin or a participant too. A
    // browser is only one of those at a time.
    const char *cookie = caller_cookie(visit);
    char secret[SECRET_SIZE + 1];
    if (!session.number || !caller->seat) {
        secret_make(secret, SECRET_SIZE);
        cookie = secret;
    }
    session.cookie = digest_of(cookie);
    if (!caller->seat) {
        session.admin_token = caller->admin ? server->admin_token : (struct digest){0};
        session.participant = caller->participant;
    }
    bool written = store_save_session(server->store, &session, error) &&
                   (!caller->seat || store_grant_seat(server->store, session.number, visit->match,
                                                      caller->seat, error));
    if (!store_end(server->store, written, error)) {
        return false;
    }
    caller->admin = digest_equal(&session.admin_token, &server->admin_token);
    caller->participant = server->contest ? session.participant : 0;
    set_cookie(visit, cookie, SESSION_LIFE_SECONDS);
    return true;
}

void handle_sign_in(struct visit *visit) {
    struct error error;
    if (identify_by_body(visit, &error) && (visit->caller.mistaken || add_grant(visit, &error))) {
        handle_session(visit);
    } else {
        visit_fail(visit, &error);
    }
}

void handle_sign_out(struct visit *visit) {
    struct error error;
    struct stored_session session;
    if (!find_session(visit, &session, &error) ||
        (session.number && !store_remove_session(visit->server->store, session.number, &error))) {
        visit_fail(visit, &error);
        return;
    }
    set_cookie(visit, "", 0);
    visit->caller = (struct caller){0};
    describe_caller(visit);
}
