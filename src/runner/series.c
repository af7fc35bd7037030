#include "runner/series.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/disk.h"
#include "base/memory.h"
#include "runner/worker.h"

// Quick matches' results travel in batches: a system call would cost a fifth of such a match.
enum {
    BATCH_SIZE = 16 << 10,
    BATCH_MS = 20,
    MAX_REPORT_SIZE = (4 << 10) + CREDITS_MAX_SIZE,
    READ_SIZE = 1 << 16
};

// What a worker shares with its parent, which looks at it only once the worker is dead.
struct desk {
    struct watch watch;
    size_t unsent; // Reports that were not yet written to the pipe.
    uint8_t reports[BATCH_SIZE + MAX_REPORT_SIZE];
};

struct worker {
    pid_t id; // 0 when there is none.
    int pipe;
    struct desk *desk;
    struct buffer inbox;
    size_t taken; // How much of the inbox has been handed on.
    int status;   // As from waitpid, once it is dead.
};

// A report is a sized record: the match's index, its result, and the text of any failure.
static void file_report(struct desk *desk, struct buffer *report, uint64_t index,
                        const struct result *result, const struct error *failure) {
    report->size = 0;
    size_t begun = buffer_begin_sized(report);
    buffer_varint(report, index);
    result_encode(report, result);
    buffer_sized_text(report, failure->code != ERROR_NONE ? failure->message : "");
    buffer_end_sized(report, begun);
    memcpy(desk->reports + desk->unsent, report->bytes, report->size);
    desk->unsent += report->size;
}

static bool send_reports(struct desk *desk, int pipe) {
    size_t size = desk->unsent;
    desk->unsent = 0;
    return disk_write_all(pipe, (struct span){desk->reports, size});
}

_Noreturn static void work(const struct series *series, uint64_t first, struct desk *desk,
                           int pipe) {
    struct buffer report = {0};
    struct error failure = {0};
    int64_t sent_at = 0;
    bool going = watchdog_start(&desk->watch, &failure);
    for (uint64_t index = first; going && index < series->count; index += (uint64_t)series->jobs) {
        file_report(desk, &report, index, series->play(series->data, index, &failure), &failure);
        going = failure.code == ERROR_NONE;
        int64_t now = clock_now();
        if (desk->unsent >= BATCH_SIZE || now - sent_at > BATCH_MS * CLOCK_MILLISECOND) {
            going = send_reports(desk, pipe) && going;
            sent_at = now;
        }
    }
    send_reports(desk, pipe);
    buffer_free(&report);
    series->release(series->data);
    worker_exit();
}

static bool start_worker(const struct series *series, struct worker *worker, uint64_t first,
                         struct error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return error_system(error, "cannot start a worker");
    }
    worker->desk->unsent = 0;
    pid_t id = worker_fork(&worker->desk->watch, error);
    if (id == 0) {
        close(ends[0]);
        work(series, first, worker->desk, ends[1]);
    }
    if (id < 0) {
        close(ends[0]);
    }
    close(ends[1]);
    worker->id = id > 0 ? id : 0;
    worker->pipe = ends[0];
    return id > 0;
}

static void reap(struct worker *worker) {
    close(worker->pipe);
    waitpid(worker->id, &worker->status, 0);
    worker->id = 0;
}

// Waits for more of the worker's reports. At its death, those left on its desk are added.
static void receive(const struct series *series, struct worker *worker) {
    if (series->idle) {
        series->idle(series->data);
    }
    buffer_drop_front(&worker->inbox, worker->taken);
    worker->taken = 0;
    ssize_t size = read(worker->pipe, buffer_reserve(&worker->inbox, READ_SIZE), READ_SIZE);
    if (size > 0) {
        worker->inbox.size += (size_t)size;
    } else if (size == 0 || errno != EINTR) {
        reap(worker);
        size_t unsent = worker->desk->unsent;
        buffer_append(&worker->inbox, worker->desk->reports,
                      unsent <= sizeof worker->desk->reports ? unsent : 0);
    }
}

static bool take_report(struct worker *worker, uint64_t index, struct result *result,
                        struct error *failure) {
    struct reader inbox = reader_of(buffer_span(&worker->inbox));
    reader_bytes(&inbox, worker->taken);
    struct reader report = reader_of(reader_sized(&inbox));
    if (inbox.failed || reader_varint(&report) != index || !result_decode(&report, result)) {
        return false;
    }
    struct span text = reader_sized(&report);
    if (text.size > 0) {
        error_set(failure, ERROR_SYSTEM, "%.*s", (int)text.size, (const char *)text.bytes);
    }
    worker->taken = worker->inbox.size - inbox.left;
    return true;
}

static bool await_result(const struct series *series, struct worker *worker, uint64_t index,
                         struct result *result, struct error *failure) {
    while (!take_report(worker, index, result, failure)) {
        if (!worker->id) {
            worker_report_loss(&worker->desk->watch, worker->status, series->seat_count,
                               series->team_count, result);
            worker->inbox.size = 0;
            worker->taken = 0;
            return false;
        }
        receive(series, worker);
    }
    return true;
}

// Worker N of J plays matches N, N + J, N + 2J and so on. Returns whether all were taken.
static bool collect(const struct series *series, struct worker *workers, size_t jobs,
                    struct error *error) {
    for (uint64_t index = 0; index < jobs; index++) {
        if (!start_worker(series, &workers[index], index, error)) {
            return false;
        }
    }
    for (uint64_t index = 0; index < series->count; index++) {
        struct worker *worker = &workers[index % jobs];
        struct result result;
        bool lost = !await_result(series, worker, index, &result, error);
        if (!series->take(series->data, index, &result) || error->code != ERROR_NONE) {
            return false;
        }
        if (lost && index + jobs < series->count &&
            !start_worker(series, worker, index + jobs, error)) {
            return false;
        }
    }
    return true;
}

bool series_run(const struct series *series, struct error *error) {
    size_t jobs = series->count < (uint64_t)series->jobs ? series->count : (size_t)series->jobs;
    if (jobs == 0) {
        return true;
    }
    struct desk *desks =
        mmap(NULL, jobs * sizeof *desks, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (desks == MAP_FAILED) {
        return error_system(error, "cannot start a worker");
    }
    struct worker *workers = memory_zeroed(jobs * sizeof *workers);
    for (size_t i = 0; i < jobs; i++) {
        workers[i].desk = &desks[i];
    }
    error->code = ERROR_NONE;
    bool complete = collect(series, workers, jobs, error);
    for (size_t i = 0; i < jobs; i++) {
        if (workers[i].id && !complete) {
            kill(workers[i].id, SIGKILL);
        }
        if (workers[i].id) {
            reap(&workers[i]);
        }
        buffer_free(&workers[i].inbox);
    }
    free(workers);
    munmap(desks, jobs * sizeof *desks);
    return error->code == ERROR_NONE;
}
