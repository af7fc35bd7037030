// POST /api/code: keeps an upload, and queues its trial. It is answered once both are stored.
#include <ctype.h>

#include "base/clock.h"
#include "server/contest/api.h"
#include "server/contest/desk.h"
#include "server/contest/jobs.h"
#include "server/contest/locker.h"

enum {
    MAX_FILE_NAME_SIZE = 64
};

// It lives in the visit's arena, which the other thread does not touch.
struct delivery {
    struct visit *visit;
    struct upload upload;
    int current;
    const char *path;
    char digest[DIGEST_DIGITS + 1];
    uv_work_t work;
    bool written;
    struct error error;
};

// The end of what it was called, in characters that are safe in a path, a header and a command.
static const char *file_name_of(const struct visit *visit) {
    const char *given = request_parameter(visit->request, "name");
    for (const char *next = given; next && *next; next++) {
        given = strchr("/\\", *next) ? next + 1 : given;
    }
    if (!given || !*given) {
        return "bot.zip";
    }
    size_t size = strlen(given);
    char *name = arena_string(visit->arena,
                              given + (size > MAX_FILE_NAME_SIZE ? size - MAX_FILE_NAME_SIZE : 0));
    for (char *next = name; *next; next++) {
        if (!isalnum((unsigned char)*next) && (next == name || !strchr(".-", *next))) {
            *next = '_';
        }
    }
    return name;
}

static void write_file(uv_work_t *work) {
    struct delivery *delivery = work->data;
    struct span body = delivery->visit->body;
    delivery->upload.digest =
        digest_spell(digest_of_bytes(body.bytes, body.size), delivery->digest);
    delivery->written = locker_write(delivery->path, body, &delivery->error);
}

static void store_upload(uv_work_t *work, int status) {
    (void)status;
    struct delivery *delivery = work->data;
    struct visit *visit = delivery->visit;
    struct contest *contest = visit->server->contest;
    desk_of(contest, delivery->upload.participant)->arriving--;
    if (delivery->written &&
        store_add_upload(contest->store, &delivery->upload, &delivery->error)) {
        struct buffer out = {0};
        locker_add(contest, &delivery->upload);
        trial_request(contest, &delivery->upload);
        upload_write_json(&out, &delivery->upload, delivery->current, "");
        visit_reply_json(visit, 200, &out);
    } else {
        locker_remove(contest, &delivery->upload);
        visit_fail(visit, &delivery->error);
    }
    exchange_release(visit->exchange);
}

static bool is_form(const struct request *request) {
    const char *type = request_header(request, "content-type");
    return type && strncmp(type, "multipart/", strlen("multipart/")) == 0;
}

static bool admit(struct visit *visit, int owner) {
    struct contest *contest = visit->server->contest;
    int most_mib = contest->settings.upload_mib;
    int pending =
        queue_count(contest->queue, PURPOSE_TRIAL, owner) + desk_of(contest, owner)->arriving;
    struct error error;
    if (visit->body.size == 0) {
        visit_refuse(visit, 400, "the upload is empty; the body must be a zip of the bot's folder");
    } else if (is_form(visit->request)) {
        visit_refuse(visit, 400,
                     "the upload is a form; the body must be the file itself, as curl's "
                     "--data-binary sends it: a zip, or one source file with ?name=main.py");
    } else if (visit->body.size > (size_t)most_mib << 20) {
        visit_refuse(visit, 413,
                     "the upload is larger than the limit of %d MiB; leave out folders such as "
                     "node_modules, .venv and bin",
                     most_mib);
    } else if (pending >= QUEUE_MAX_OWN) {
        visit_refuse(visit, 429, "%d of your uploads are still being tried; wait for one", pending);
    } else if (!contest_check_work(contest, (int64_t)visit->body.size, &error)) {
        visit_fail(visit, &error);
    } else {
        return desk_charge(visit, QUOTA_UPLOADS);
    }
    return false;
}

void handle_upload(struct visit *visit) {
    struct participant owner;
    if (!code_check_change(visit, &owner) || !admit(visit, owner.id)) {
        return;
    }
    char *folder = arena_allocate(visit->arena, SECRET_SIZE + 1);
    secret_make(folder, SECRET_SIZE);
    struct delivery *delivery = ARENA_ARRAY(visit->arena, struct delivery, 1);
    delivery->visit = visit;
    delivery->upload = (struct upload){.participant = owner.id,
                                       .created_ms = clock_epoch_ms(),
                                       .folder = folder,
                                       .file_name = file_name_of(visit),
                                       .size = (int64_t)visit->body.size};
    delivery->current = owner.current;
    delivery->path = locker_path(visit->server->contest, &delivery->upload, visit->arena);
    delivery->work.data = delivery;
    desk_of(visit->server->contest, owner.id)->arriving++;
    exchange_retain(visit->exchange);
    uv_queue_work(visit->server->loop, &delivery->work, write_file, store_upload);
}
