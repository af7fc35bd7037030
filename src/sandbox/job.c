#include "sandbox/job.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"

enum {
    READ_SIZE = 1 << 16,
    BEAT_MS = 100,
};

// Keeps one byte past `most`, as a sign that there was more. At the end, the watch is switched off.
static void gather(struct pollfd *watch, struct buffer *out, size_t most) {
    if (!watch->revents) {
        return;
    }
    ssize_t size = read(watch->fd, buffer_reserve(out, READ_SIZE), READ_SIZE);
    if (size > 0) {
        out->size = out->size + (size_t)size > most ? most + 1 : out->size + (size_t)size;
    } else if (size == 0 || errno != EAGAIN) {
        watch->fd = -1;
    }
}

// A wait that lasts far longer than was asked for means that Fray was suspended, and counts little.
static bool follow(const struct job *job, const struct process *process, struct job_report *report,
                   struct error *error) {
    struct pollfd watches[] = {{process->output, POLLIN, 0}, {process->socket, POLLIN, 0}};
    int64_t left = job->seconds * CLOCK_SECOND;
    int64_t then = clock_now();
    while (watches[0].fd >= 0 || watches[1].fd >= 0) {
        int64_t waited = clock_now() - then;
        then += waited;
        if (!process_is_awaited(process)) {
            left -= waited < CLOCK_SECOND ? waited : CLOCK_SECOND;
        }
        if (left <= 0) {
            return error_set(error, ERROR_REFUSED, "took more than %d s", job->seconds);
        }
        if (poll(watches, 2, BEAT_MS) > 0) {
            gather(&watches[0], &report->log, JOB_MAX_LOG_SIZE);
            gather(&watches[1], &report->product, job->max_product_size);
        }
        if (report->product.size > job->max_product_size) {
            return error_set(error, ERROR_REFUSED, "produced more than %zu MiB",
                             job->max_product_size >> 20);
        }
    }
    return true;
}

bool job_run(const struct job *job, struct job_report *report, struct error *error) {
    struct process process;
    *report = (struct job_report){0};
    if (!process_start(&process, &job->launch, error)) {
        return false;
    }
    bool ended = follow(job, &process, report, error);
    struct error ending;
    bool succeeded = process_stop(&process, &ending);
    if (report->log.size > JOB_MAX_LOG_SIZE) {
        report->log.size = JOB_MAX_LOG_SIZE;
        buffer_format(&report->log, "\n(cut short at %d KiB)\n", JOB_MAX_LOG_SIZE >> 10);
    }
    if (!succeeded && (ended || ending.code == ERROR_SYSTEM)) {
        *error = ending;
    }
    return ended && succeeded;
}

void job_report_free(struct job_report *report) {
    buffer_free(&report->log);
    buffer_free(&report->product);
}
