// /api/work: a worker says who it is, redeems tickets, and reports on its jobs.
#include <stdlib.h>

#include "base/json.h"
#include "queue/assignment.h"
#include "server/contest/api.h"
#include "server/contest/lease.h"
#include "server/form.h"
#include "server/guards.h"

static struct fleet *find_fleet(struct visit *visit) {
    struct fleet *fleet = visit->server->contest->fleet;
    if (!fleet) {
        visit_refuse(visit, WORK_UNFIT,
                     "this server plays its own matches; start it with --queue NATS_URL");
    }
    return fleet;
}

struct shift *work_find_shift(struct visit *visit) {
    struct fleet *fleet = find_fleet(visit);
    struct shift *shift = fleet ? fleet_find(fleet, visit->parts[0], visit->caller.worker) : NULL;
    if (fleet && !shift) {
        visit_refuse(visit, WORK_UNKNOWN_SHIFT, "the server has yet to hear who this worker is");
    }
    return shift;
}

static struct job *find_job(struct visit *visit, const struct shift *holder) {
    struct job *job = lease_find(visit->server->contest->queue, visit->parts[1], holder);
    if (!job) {
        visit_refuse(visit, WORK_VOID, "the job is over, or is another worker's");
    }
    return job;
}

struct job *work_find_job(struct visit *visit) {
    const struct shift *shift = work_find_shift(visit);
    return shift ? find_job(visit, shift) : NULL;
}

uint64_t work_read_place(const struct visit *visit, const char *name) {
    const char *digits = request_parameter(visit->request, name);
    return digits ? strtoull(digits, NULL, 10) : 0;
}

static bool check_likeness(const struct fleet *fleet, const json_t *form, struct error *error) {
    const char *build;
    const char *mounts;
    return form_read_text(form_member(form, "build"), "build", WORK_MAX_NAME, &build, error) &&
           (strcmp(build, fleet->build) == 0 ||
            error_set(error, ERROR_MISMATCH,
                      "the server is Fray %s, and this worker is %s; install the same on both",
                      fleet->build, build)) &&
           form_read_text(form_member(form, "mounts"), "mounts", WORK_MAX_NAME, &mounts, error) &&
           (strcmp(mounts, fleet->mounts) == 0 ||
            error_set(error, ERROR_MISMATCH,
                      "the server's mounts hold other maps than this worker's; give both the same "
                      "files with --mount, and start again whichever has had them changed"));
}

static struct shift *enlist(struct visit *visit, struct fleet *fleet, const json_t *form,
                            struct error *error) {
    struct shift newcomer = {.token = visit->caller.worker,
                             .address = guards_address(visit),
                             .lanes = 1,
                             .languages = json_object_get(form, "languages")};
    bool valid =
        (strlen(visit->parts[0]) == SECRET_SIZE ||
         error_set(error, ERROR_VALUE, "a shift's id has %d characters", SECRET_SIZE)) &&
        check_likeness(fleet, form, error) &&
        form_read_text(form_member(form, "name"), "name", WORK_MAX_NAME, &newcomer.name, error) &&
        form_read_number(form, "jobs", 1, WORK_MAX_LANES, &newcomer.lanes, error);
    if (!valid) {
        return NULL;
    }
    memcpy(newcomer.id, visit->parts[0], sizeof newcomer.id);
    return fleet_enlist(fleet, &newcomer, error);
}

// It takes any members, so that a worker of another release is told just that.
void handle_shift(struct visit *visit) {
    struct fleet *fleet = find_fleet(visit);
    if (!fleet) {
        return;
    }
    struct error error;
    struct buffer out = {0};
    json_t *form = form_parse(visit->body, NULL, &error);
    struct shift *known = fleet_find(fleet, visit->parts[0], visit->caller.worker);
    struct shift *shift = form && !known ? enlist(visit, fleet, form, &error) : known;
    if (form && shift) {
        bool draining = json_is_true(form_member(form, "draining"));
        fleet_hear(fleet, shift, draining ? SHIFT_DRAINING : SHIFT_WORKING);
        json_open_object(&out);
        json_member_text(&out, "stream", fleet->stream);
        json_member_integer(&out, "lease_ms", fleet_lease_ms(fleet));
        json_member_flag(&out, "new", !known);
        buffer_byte(&out, '}');
    }
    visit_conclude(visit, form && shift, &out, &error);
    json_decref(form);
}

void handle_shift_end(struct visit *visit) {
    struct shift *shift = work_find_shift(visit);
    if (shift) {
        fleet_discharge(visit->server->contest->fleet, shift);
        exchange_respond(visit->exchange, 204, NULL, (struct span){0});
    }
}

void work_reply(struct visit *visit, struct buffer *bytes) {
    exchange_respond(visit->exchange, 200, "application/octet-stream", buffer_span(bytes));
    buffer_free(bytes);
}

// Two lanes of one worker may be given the same ticket, so each names its claim.
void handle_job_claim(struct visit *visit) {
    struct shift *shift = work_find_shift(visit);
    if (!shift) {
        return;
    }
    const char *claim = request_parameter(visit->request, "claim");
    struct job *offered = lease_find(visit->server->contest->queue, visit->parts[1], NULL);
    struct error error;
    if (offered && !lease_redeem(offered, shift, claim, &error)) {
        visit_refuse(visit, error.code == ERROR_MISMATCH ? WORK_UNFIT : WORK_VOID, "%s",
                     error.message);
        return;
    }
    struct job *job = find_job(visit, shift);
    if (job && (offered || lease_hear_again(job->lease, claim))) {
        exchange_respond(visit->exchange, 200, "application/octet-stream",
                         buffer_span(&job->lease->assignment));
    } else if (job) {
        visit_refuse(visit, WORK_VOID, "the job is another lane's");
    }
}

void handle_job_report(struct visit *visit) {
    struct job *job = work_find_job(visit);
    struct report report = {work_read_place(visit, "from"), visit->body,
                            work_read_place(visit, "heard")};
    struct buffer out = {0};
    struct error error;
    if (job && lease_hear(job, &report, &out, &error)) {
        work_reply(visit, &out);
    } else if (job) {
        visit_fail(visit, &error);
    }
}
