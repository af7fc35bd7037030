// /api/work: the files that a worker fetches for a job that it holds, and the media that it brings.
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "assets/depot.h"
#include "base/disk.h"
#include "base/hash.h"
#include "queue/assignment.h"
#include "server/contest/api.h"
#include "server/contest/lease.h"

// A piece that is not full is the last.
static void send_piece(struct visit *visit, const char *path) {
    struct buffer out = {0};
    struct error error;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = descriptor < 0 ? -1
                                  : pread(descriptor, buffer_reserve(&out, WORK_PIECE_SIZE),
                                          WORK_PIECE_SIZE, (off_t)work_read_place(visit, "from"));
    if (size < 0) {
        error_system(&error, "cannot read %s", path);
        visit_fail(visit, &error);
        buffer_free(&out);
    } else {
        out.size = (size_t)size;
        work_reply(visit, &out);
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
}

static void send_names(struct visit *visit, const struct edition *edition) {
    struct survey survey;
    struct buffer out = {0};
    struct error error;
    const char *shelf = disk_folder_of(edition->contents.copy, visit->arena);
    if (survey_take(&survey, edition->path, shelf, &error)) {
        for (size_t i = 0; i < BUFFER_COUNT(&survey.names, const char *); i++) {
            buffer_sized_text(&out, BUFFER_ITEMS(&survey.names, const char *)[i]);
        }
        work_reply(visit, &out);
    } else {
        visit_fail(visit, &error);
    }
    survey_free(&survey);
}

static const char *find_bot(const struct job *job, const char *digest) {
    for (int seat = 1; seat <= job->room->match.seat_count; seat++) {
        if (job->lease->digests[seat] && strcmp(job->lease->digests[seat], digest) == 0) {
            return job->room->seats[seat].path;
        }
    }
    return NULL;
}

void handle_job_file(struct visit *visit) {
    struct job *job = work_find_job(visit);
    if (!job) {
        return;
    }
    const struct edition *edition = job->room->edition;
    const char *bot = request_parameter(visit->request, "bot");
    const char *name = request_parameter(visit->request, "game");
    leases_renew_loading(job->contest->queue, job->lease->shift);
    if (!bot && !name) {
        send_names(visit, edition);
    } else if (bot && find_bot(job, bot)) {
        send_piece(visit, find_bot(job, bot));
    } else if (name && assignment_admits_name(name)) {
        send_piece(visit, arena_format(visit->arena, "%s/%s", edition->contents.copy, name));
    } else {
        visit_refuse(visit, 404, "the job has no such file");
    }
}

// Both ways, the body is a list of hashes.
void handle_media_offer(struct visit *visit) {
    if (!work_find_shift(visit)) {
        return;
    }
    struct buffer wanted = {0};
    for (struct reader offered = reader_of(visit->body); offered.left >= sizeof(uint64_t);) {
        uint64_t hash = reader_fixed64(&offered);
        if (!depot_touch(visit->server->depot, hash)) {
            buffer_fixed64(&wanted, hash);
        }
    }
    work_reply(visit, &wanted);
}

// It lives in the visit's arena, which the other thread does not touch.
struct deposit {
    struct visit *visit;
    uv_work_t work;
    bool kept;
    struct error error;
};

static void keep_medium(uv_work_t *work) {
    struct deposit *deposit = work->data;
    struct span body = deposit->visit->body;
    deposit->kept = depot_put(deposit->visit->server->depot, hash_bytes(body.bytes, body.size), "",
                              body, &deposit->error);
}

static void confirm_medium(uv_work_t *work, int status) {
    (void)status;
    struct deposit *deposit = work->data;
    struct exchange *exchange = deposit->visit->exchange;
    if (deposit->kept) {
        exchange_respond(exchange, 204, NULL, (struct span){0});
    } else {
        visit_fail(deposit->visit, &deposit->error);
    }
    exchange_release(exchange);
}

void handle_medium(struct visit *visit) {
    if (work_find_shift(visit)) {
        struct deposit *deposit = ARENA_ARRAY(visit->arena, struct deposit, 1);
        *deposit = (struct deposit){visit, .work.data = deposit};
        exchange_retain(visit->exchange);
        uv_queue_work(visit->server->loop, &deposit->work, keep_medium, confirm_medium);
    }
}
