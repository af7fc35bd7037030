// /api/workers: the admin makes and revokes workers' tokens, and sees who has joined.
#include "base/json.h"
#include "net/tls.h"
#include "queue/assignment.h"
#include "server/contest/api.h"
#include "server/contest/lease.h"
#include "server/form.h"
#include "server/tokens.h"
#include "store/worker_tokens.h"

static void write_queue(struct buffer *out, const struct contest *contest) {
    json_write_key(out, "queue");
    if (!contest->fleet) {
        buffer_text(out, "null");
        return;
    }
    struct error problem;
    bool connected = board_check(contest->fleet->board, &problem);
    int offered = 0;
    for (const struct job *job = TAILQ_FIRST(&contest->queue->running); job;
         job = TAILQ_NEXT(job, link)) {
        offered += !job->room;
    }
    json_open_object(out);
    json_member_flag(out, "connected", connected);
    json_member_text(out, "problem", connected ? NULL : problem.message);
    json_member_text(out, "stream", contest->fleet->stream);
    json_member_integer(out, "offered", offered);
    buffer_byte(out, '}');
}

static void write_tokens(struct buffer *out, const struct worker_tokens *tokens) {
    buffer_text(out, ",\"tokens\":[");
    for (int i = 0; i < tokens->count; i++) {
        json_open_object(out);
        json_member_integer(out, "id", tokens->items[i].id);
        json_member_text(out, "name", tokens->items[i].name);
        json_member_date(out, "created", tokens->items[i].created_ms);
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

static void write_languages(struct buffer *out, const struct shift *shift) {
    buffer_text(out, ",\"languages\":[");
    for (size_t i = 0; i < json_array_size(shift->languages); i++) {
        const char *name =
            json_string_value(json_object_get(json_array_get(shift->languages, i), "name"));
        if (name && shift_has_language(shift, name)) {
            json_write_comma(out);
            json_write_text(out, name);
        }
    }
    buffer_byte(out, ']');
}

static void write_shift(struct buffer *out, const struct shift *shift, const struct queue *queue) {
    static const char *const SHIFT_STATUS_NAMES[] = {"working", "draining", "lost"};
    json_open_object(out);
    json_member_text(out, "name", shift->name);
    json_member_integer(out, "token", shift->token);
    json_member_text(out, "address", shift->address);
    json_member_text(out, "status", SHIFT_STATUS_NAMES[shift->status]);
    json_member_date(out, "joined", shift->joined_ms);
    json_member_date(out, "seen", shift->seen_ms);
    json_member_integer(out, "jobs", shift->lanes);
    json_member_integer(out, "finished", shift->finished);
    json_member_integer(out, "failed", shift->failed);
    write_languages(out, shift);
    buffer_text(out, ",\"running\":[");
    for (const struct job *job = TAILQ_FIRST(&queue->running); job; job = TAILQ_NEXT(job, link)) {
        if (job->lease->shift == shift) {
            json_write_comma(out);
            json_write_text(out, job->room->match.id);
        }
    }
    buffer_text(out, "]}");
}

static struct shift *first_shift(const struct contest *contest) {
    return contest->fleet ? TAILQ_FIRST(&contest->fleet->shifts) : NULL;
}

void handle_workers(struct visit *visit) {
    const struct contest *contest = visit->server->contest;
    struct worker_tokens tokens;
    struct error error;
    if (!store_list_worker_tokens(contest->store, visit->arena, &tokens, &error)) {
        visit_fail(visit, &error);
        return;
    }
    struct buffer out = {0};
    json_open_object(&out);
    write_queue(&out, contest);
    write_tokens(&out, &tokens);
    buffer_text(&out, ",\"workers\":[");
    for (const struct shift *shift = first_shift(contest); shift; shift = TAILQ_NEXT(shift, link)) {
        write_shift(&out, shift, contest->queue);
    }
    buffer_text(&out, "]}");
    visit_reply_json(visit, 200, &out);
}

static bool add_token(struct buffer *out, struct visit *visit, const json_t *name,
                      struct error *error) {
    struct server *server = visit->server;
    struct worker_token made = {.name = "", .created_ms = clock_epoch_ms()};
    if ((name && !form_read_text(name, "name", WORK_MAX_NAME, &made.name, error)) ||
        !store_begin(server->store, error)) {
        return false;
    }
    bool added = store_add_worker_token(server->store, &made, error);
    struct digest key =
        server_pin(server).size > 0 ? tls_key_digest(server->tls) : (struct digest){0};
    json_open_object(out);
    json_member_integer(out, "id", made.id);
    json_member_text(out, "name", made.name);
    json_member_text(out, "token", token_make_for_worker(&made, &key, visit->arena));
    buffer_byte(out, '}');
    return store_end(server->store, added && store_seal_worker_token(server->store, &made, error),
                     error);
}

void handle_worker_token_create(struct visit *visit) {
    struct error error;
    struct buffer out = {0};
    json_t *form = form_parse(visit->body, FRAY_STRINGS("name"), &error);
    bool added = form && add_token(&out, visit, form_member(form, "name"), &error);
    json_decref(form);
    visit_conclude(visit, added, &out, &error);
}

void handle_worker_token_revoke(struct visit *visit) {
    struct contest *contest = visit->server->contest;
    struct error error;
    int id;
    if (!visit_read_id(visit->parts[0], "worker's token", &id, &error) ||
        !store_remove_worker_token(contest->store, id, &error)) {
        visit_fail(visit, &error);
        return;
    }
    for (struct shift *shift = first_shift(contest), *next; shift; shift = next) {
        next = TAILQ_NEXT(shift, link);
        if (shift->token == id) {
            fleet_discharge(contest->fleet, shift);
        }
    }
    exchange_respond(visit->exchange, 204, NULL, (struct span){0});
}
