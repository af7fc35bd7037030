#include "server/chores.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/queue.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/shortage.h"
#include "base/string_list.h"
#include "base/text.h"
#include "server/child.h"

enum {
    READ_SIZE = 1 << 16,
    BEAT_COUNT = 10, // In a chore's limit. However long the server stands still, that is one beat.
    MAX_COMPLAINT_SIZE = 8 << 10, // The end of a chore's standard error is kept.
};

struct job {
    struct chores *chores; // NULL once it is done, and only waits for its handles to close.
    struct chore chore;
    struct arena arena;
    int input; // A file in memory, or -1.
    struct buffer output, complaint;
    struct error failure;

    uv_process_t process;
    uv_pipe_t output_pipe, complaint_pipe;
    uv_timer_t timer;
    int beats;
    int open_handles;
    int awaited; // Of its exit, and the ends of its two pipes.
    int64_t status;
    int signal_number;
    TAILQ_ENTRY(job) link;
};

TAILQ_HEAD(jobs, job);

struct chores {
    uv_loop_t *loop;
    uv_timer_t soon; // Jobs are started and refused from here, and so never within chores_run.
    struct jobs waiting, running, refused;
    bool stopped;
};

static void free_job(struct job *job) {
    if (job->input >= 0) {
        close(job->input);
    }
    buffer_free(&job->output);
    buffer_free(&job->complaint);
    arena_free(&job->arena);
    free(job);
}

static void forget_handle(uv_handle_t *handle) {
    struct job *job = handle->data;
    if (--job->open_handles == 0) {
        free_job(job);
    }
}

static void report(struct job *job) {
    bool failed = job->failure.code != ERROR_NONE;
    job->chore.done(job->chore.data, buffer_span(&job->output), failed ? &job->failure : NULL);
}

static void advance(uv_timer_t *soon);

// A process that still runs is killed, and its handle is closed when it has exited.
static void finish(struct job *job) {
    struct chores *chores = job->chores;
    TAILQ_REMOVE(&chores->running, job, link);
    job->chores = NULL;
    child_kill(&job->process);
    uv_close((uv_handle_t *)&job->output_pipe, forget_handle);
    uv_close((uv_handle_t *)&job->complaint_pipe, forget_handle);
    uv_close((uv_handle_t *)&job->timer, forget_handle);
    uv_timer_start(&chores->soon, advance, 0, 0);
    report(job);
}

// The message that main printed last, without the program's name.
static const char *last_words(struct buffer *complaint) {
    static const char MARK[] = "fray: ";
    while (complaint->size && complaint->bytes[complaint->size - 1] == '\n') {
        complaint->size--;
    }
    const char *text = buffer_string(complaint);
    text_mend((char *)complaint->bytes, complaint->size);
    const char *words = text;
    for (const char *mark = strstr(text, MARK); mark; mark = strstr(mark + 1, MARK)) {
        if (mark == text || mark[-1] == '\n') {
            words = mark + strlen(MARK);
        }
    }
    return words;
}

static void judge(struct job *job) {
    const char *words = last_words(&job->complaint);
    if (job->signal_number) {
        error_set(&job->failure, ERROR_SYSTEM, "it crashed (%s)", strsignal(job->signal_number));
    } else if ((job->status == 1 || job->status == 2) && *words) {
        error_set(&job->failure, ERROR_VALUE, "%s", words);
    } else if (job->status == SHORTAGE_STATUS) {
        error_set(&job->failure, ERROR_SYSTEM, "memory ran out");
    } else if (job->status) {
        error_set(&job->failure, ERROR_SYSTEM, "it exited with status %d", (int)job->status);
    }
}

static void count_end(struct job *job) {
    if (--job->awaited == 0) {
        judge(job);
        finish(job);
    }
}

static void hear_exit(uv_process_t *process, int64_t status, int signal_number) {
    struct job *job = process->data;
    job->status = status;
    job->signal_number = signal_number;
    uv_close((uv_handle_t *)process, forget_handle);
    if (job->chores) {
        count_end(job);
    }
}

static void count_beat(uv_timer_t *timer) {
    struct job *job = timer->data;
    if (++job->beats < BEAT_COUNT) {
        return;
    }
    error_set(&job->failure, ERROR_SYSTEM, "it took more than the limit of %g s",
              job->chore.limit_ms / 1000.0);
    finish(job);
}

static struct buffer *buffer_of(const uv_handle_t *pipe) {
    struct job *job = pipe->data;
    return pipe == (uv_handle_t *)&job->output_pipe ? &job->output : &job->complaint;
}

static void make_room(uv_handle_t *pipe, size_t suggested, uv_buf_t *room) {
    (void)suggested;
    *room = uv_buf_init((char *)buffer_reserve(buffer_of(pipe), READ_SIZE), READ_SIZE);
}

static void hear_bytes(uv_stream_t *pipe, ssize_t size, const uv_buf_t *room) {
    (void)room;
    struct job *job = pipe->data;
    if (size < 0) {
        uv_read_stop(pipe);
        count_end(job);
        return;
    }
    buffer_of((uv_handle_t *)pipe)->size += (size_t)size;
    if (job->complaint.size > MAX_COMPLAINT_SIZE) {
        buffer_drop_front(&job->complaint, job->complaint.size - MAX_COMPLAINT_SIZE);
    }
    if (job->output.size > job->chore.most_output) {
        error_set(&job->failure, ERROR_SYSTEM, "its result is larger than the limit of %zu KiB",
                  job->chore.most_output >> 10);
        finish(job);
    }
}

static void start(struct job *job) {
    uv_loop_t *loop = job->chores->loop;
    uv_pipe_init(loop, &job->output_pipe, false);
    uv_pipe_init(loop, &job->complaint_pipe, false);
    uv_timer_init(loop, &job->timer);
    job->process.data = job->output_pipe.data = job->complaint_pipe.data = job->timer.data = job;
    job->open_handles = 4;
    job->awaited = 3;
    uv_stdio_container_t descriptors[] = {
        {job->input >= 0 ? UV_INHERIT_FD : UV_IGNORE, {.fd = job->input}},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&job->output_pipe}},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&job->complaint_pipe}},
    };
    struct child_setup setup = {job->chore.arguments, descriptors, COUNT_OF(descriptors),
                                .exited = hear_exit};
    if (!child_start(loop, &job->process, &setup, &job->failure)) {
        uv_close((uv_handle_t *)&job->process, forget_handle);
        finish(job);
        return;
    }
    uv_read_start((uv_stream_t *)&job->output_pipe, make_room, hear_bytes);
    uv_read_start((uv_stream_t *)&job->complaint_pipe, make_room, hear_bytes);
    uint64_t beat_ms = (uint64_t)job->chore.limit_ms / BEAT_COUNT;
    uv_timer_start(&job->timer, count_beat, beat_ms, beat_ms);
}

struct burden {
    int count;
    size_t input_size;
};

static struct burden burden_of(const struct jobs *jobs, bool urgent) {
    struct burden burden = {0};
    for (const struct job *job = TAILQ_FIRST(jobs); job; job = TAILQ_NEXT(job, link)) {
        if (job->chore.urgent == urgent) {
            burden.count++;
            burden.input_size += job->chore.input.size;
        }
    }
    return burden;
}

static struct job *next_to_start(const struct chores *chores) {
    struct job *job = TAILQ_FIRST(&chores->waiting);
    while (job && burden_of(&chores->running, job->chore.urgent).count >= CHORES_MAX_RUNNING) {
        job = TAILQ_NEXT(job, link);
    }
    return job;
}

static void report_refused(struct chores *chores) {
    for (struct job *job; (job = TAILQ_FIRST(&chores->refused));) {
        TAILQ_REMOVE(&chores->refused, job, link);
        report(job);
        free_job(job);
    }
}

static void advance(uv_timer_t *soon) {
    struct chores *chores = soon->data;
    report_refused(chores);
    for (struct job *job; (job = next_to_start(chores));) {
        TAILQ_REMOVE(&chores->waiting, job, link);
        TAILQ_INSERT_TAIL(&chores->running, job, link);
        start(job);
    }
}

static bool refuse_for_stopping(struct job *job) {
    return error_set(&job->failure, ERROR_BUSY, "the server is stopping");
}

static bool admit(struct job *job) {
    if (job->chores->stopped) {
        return refuse_for_stopping(job);
    }
    struct burden waiting = burden_of(&job->chores->waiting, false);
    return job->chore.urgent ||
           (waiting.count < CHORES_MAX_WAITING &&
            (!waiting.count || waiting.input_size + job->chore.input.size <= CHORES_MAX_INPUT)) ||
           error_set(
               &job->failure, ERROR_BUSY,
               "the server is busy, as only %d chores or %d MiB may wait; try again in a moment",
               CHORES_MAX_WAITING, CHORES_MAX_INPUT >> 20);
}

static bool copy_orders(struct job *job) {
    job->chore.arguments = strings_copy(job->chore.arguments, &job->arena);
    if (!job->chore.input.size) {
        return true;
    }
    job->input = memfd_create("input", MFD_CLOEXEC);
    return (job->input >= 0 && disk_write_all(job->input, job->chore.input) &&
            lseek(job->input, 0, SEEK_SET) == 0) ||
           error_system(&job->failure, "cannot hand a process its input");
}

void chores_run(struct chores *chores, const struct chore *chore) {
    struct job *job = memory_zeroed(sizeof *job);
    *job = (struct job){.chores = chores, .chore = *chore, .input = -1};
    struct jobs *queue = admit(job) && copy_orders(job) ? &chores->waiting : &chores->refused;
    TAILQ_INSERT_TAIL(queue, job, link);
    uv_timer_start(&chores->soon, advance, 0, 0);
}

struct chores *chores_open(struct server *server) {
    struct chores *chores = memory_zeroed(sizeof *chores);
    chores->loop = server->loop;
    uv_timer_init(server->loop, &chores->soon);
    chores->soon.data = chores;
    TAILQ_INIT(&chores->waiting);
    TAILQ_INIT(&chores->running);
    TAILQ_INIT(&chores->refused);
    return chores;
}

void chores_stop(struct chores *chores) {
    chores->stopped = true;
    for (struct job *job; (job = TAILQ_FIRST(&chores->running));) {
        refuse_for_stopping(job);
        finish(job);
    }
    for (struct job *job = TAILQ_FIRST(&chores->waiting); job; job = TAILQ_NEXT(job, link)) {
        refuse_for_stopping(job);
    }
    TAILQ_CONCAT(&chores->refused, &chores->waiting, link);
    report_refused(chores);
}

static void free_chores(uv_handle_t *soon) {
    free(soon->data);
}

void chores_close(struct chores *chores) {
    if (chores) {
        chores_stop(chores);
        uv_close((uv_handle_t *)&chores->soon, free_chores);
    }
}
