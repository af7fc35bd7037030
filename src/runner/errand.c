#include "runner/errand.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/disk.h"
#include "runner/series.h"

enum {
    READ_SIZE = 1 << 20
};

// A series of one, whose result only says whether the worker lived.
struct errand {
    errand_job *job;
    void *data;
    int mailbox; // A file in memory: the job's error, and then its output.
    struct result result;
};

static const struct result *work(void *data, uint64_t index, struct error *failure) {
    (void)index;
    struct errand *errand = data;
    struct buffer out = {0};
    struct error error = {0};
    if (errand->job(errand->data, &out, &error)) {
        error.code = ERROR_NONE;
    }
    if (!disk_write_all(errand->mailbox, (struct span){(const uint8_t *)&error, sizeof error}) ||
        !disk_write_all(errand->mailbox, buffer_span(&out))) {
        error_system(failure, "cannot hand back a worker's output");
    }
    buffer_free(&out);
    return &errand->result;
}

static void release(void *data) {
    (void)data; // A job frees what it makes, and the rest is the caller's.
}

static bool take(void *data, uint64_t index, const struct result *result) {
    (void)index;
    ((struct errand *)data)->result = *result;
    return true;
}

static bool collect(const struct errand *errand, struct buffer *out, struct error *error) {
    if (errand->result.end == END_ABORTED) {
        return error_set(error, ERROR_GAME, "%s", errand->result.reason);
    }
    ssize_t size = pread(errand->mailbox, error, sizeof *error, 0);
    for (off_t at = size; size > 0; at += size) {
        size = pread(errand->mailbox, buffer_reserve(out, READ_SIZE), READ_SIZE, at);
        out->size += size > 0 ? (size_t)size : 0;
    }
    return size == 0 ? error->code == ERROR_NONE
                     : error_system(error, "cannot read a worker's output");
}

bool errand_run(errand_job *job, void *data, struct buffer *out, struct error *error) {
    struct errand errand = {job, data, .mailbox = memfd_create("errand", MFD_CLOEXEC)};
    if (errand.mailbox < 0) {
        return error_system(error, "cannot start a worker");
    }
    struct series series = {
        .count = 1, .jobs = 1, .data = &errand, .play = work, .release = release, .take = take};
    bool done = series_run(&series, error) && collect(&errand, out, error);
    close(errand.mailbox);
    return done;
}
