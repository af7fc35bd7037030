// A pool, as its caller sees it.
#include "runner/pool_private.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "runner/worker.h"
#include "sandbox/kernel_file.h"

enum {
    PULSE_MS = 50,
    LEAVING_MS = 5000,    // For workers to let their bots go, and again for those to be gone.
    LOOKAHEAD = 4,        // Tasks kept out for each worker, and for each that came back lately.
    MAX_IDLE_DEATHS = 64, // Of workers that held no task, with none finished in between.
};

struct foreman {
    const struct pool *pool;
    struct board *board;
    pid_t workers[SERIES_MAX_JOBS]; // 0 where there is none.
    sigset_t signals;
    size_t next_slot;
    int out;  // Slots that are not free.
    int pace; // About how many tasks come back at a time.
    int idle_deaths;
    bool stopped, interrupted;
};

static void wake_workers(struct foreman *foreman, int count) {
    int pending = 0;
    sem_getvalue(&foreman->board->wakings, &pending);
    for (; count > 0 && pending < foreman->pool->jobs; count--, pending++) {
        sem_post(&foreman->board->wakings);
    }
}

// Slow tasks are made up only a little ahead, so that they follow from the latest results.
static void hand_out(struct foreman *foreman) {
    const struct pool *pool = foreman->pool;
    struct board *board = foreman->board;
    int wanted = LOOKAHEAD * (pool->jobs + foreman->pace);
    while (foreman->out < wanted && foreman->out < POOL_SLOTS) {
        size_t slot = foreman->next_slot;
        if (atomic_load(&board->states[slot]) == SLOT_FREE) {
            if (!pool->next(pool->data, board_task(board, slot))) {
                break;
            }
            atomic_store_explicit(&board->states[slot], SLOT_READY, memory_order_release);
            foreman->out++;
        }
        foreman->next_slot = (slot + 1) % POOL_SLOTS;
    }
    wake_workers(foreman, foreman->out);
}

static void collect(struct foreman *foreman) {
    const struct pool *pool = foreman->pool;
    int count = 0;
    for (size_t slot = 0; slot < POOL_SLOTS; slot++) {
        atomic_ushort *state = &foreman->board->states[slot];
        if (atomic_load(state) == SLOT_FINISHED) {
            enum pool_verdict verdict = pool->take(pool->data, board_task(foreman->board, slot));
            atomic_store_explicit(state, verdict == POOL_AGAIN ? SLOT_READY : SLOT_FREE,
                                  memory_order_release);
            foreman->out -= verdict != POOL_AGAIN;
            foreman->stopped |= verdict == POOL_STOP;
            count++;
        }
    }
    foreman->pace = count > foreman->pace / 2 ? count : foreman->pace / 2;
    foreman->idle_deaths = count > 0 ? 0 : foreman->idle_deaths;
}

static bool fill_vacancies(struct foreman *foreman, struct error *error) {
    if (foreman->idle_deaths > MAX_IDLE_DEATHS + foreman->pool->jobs) {
        return error_set(error, ERROR_SYSTEM, "the workers keep dying before they can play");
    }
    for (int number = 0; number < foreman->pool->jobs; number++) {
        if (!foreman->workers[number]) {
            pid_t id = worker_fork(&foreman->board->desks[number].watch, error);
            if (id == 0) {
                pool_work(foreman->pool, foreman->board, number);
            }
            if (id < 0) {
                return false;
            }
            foreman->workers[number] = id;
        }
    }
    return true;
}

static void bury(struct foreman *foreman, int number, int status) {
    struct board *board = foreman->board;
    foreman->workers[number] = 0;
    foreman->idle_deaths++;
    for (size_t slot = 0; slot < POOL_SLOTS && !foreman->stopped; slot++) {
        if (atomic_load(&board->states[slot]) == SLOT_CLAIMED + number) {
            if (foreman->pool->lose) {
                foreman->pool->lose(foreman->pool->data, board_task(board, slot),
                                    &board->desks[number].watch, status);
            }
            atomic_store(&board->states[slot], SLOT_FINISHED);
        }
    }
}

// What a dead worker had started is the caller's child by now, and is reaped too.
static void reap(struct foreman *foreman) {
    int status;
    pid_t id;
    while ((id = waitpid(-1, &status, WNOHANG)) > 0) {
        for (int number = 0; number < foreman->pool->jobs; number++) {
            if (foreman->workers[number] == id) {
                bury(foreman, number, status);
            }
        }
    }
}

static int await_signal(struct foreman *foreman) {
    struct timespec pulse = {.tv_nsec = PULSE_MS * CLOCK_MILLISECOND};
    int signal_number = sigtimedwait(&foreman->signals, NULL, &pulse);
    foreman->interrupted |= signal_number == SIGINT || signal_number == SIGTERM;
    foreman->stopped |= foreman->interrupted;
    return signal_number;
}

static bool supervise(struct foreman *foreman, struct error *error) {
    for (hand_out(foreman); foreman->out > 0; hand_out(foreman)) {
        if (!fill_vacancies(foreman, error)) {
            return false;
        }
        if (await_signal(foreman) == SIGCHLD) {
            reap(foreman);
        }
        collect(foreman);
        if (foreman->stopped) {
            break;
        }
        if (foreman->pool->pulse) {
            foreman->pool->pulse(foreman->pool->data);
        }
    }
    return true;
}

// A worker, or the keeper of a dead one's program, which has a session of its own. Any other child
// was left to Fray by the shell that started it.
static bool is_anyone_left(const struct foreman *foreman) {
    bool left = false;
    for (int number = 0; number < foreman->pool->jobs; number++) {
        left = left || foreman->workers[number];
    }
    struct kernel_file file;
    const char *children = kernel_file_read(&file, "/proc/thread-self/children");
    for (int child; !left && (child = kernel_file_next_id(&children));) {
        left = getsid(child) != getsid(0);
    }
    return left;
}

static void await_children(struct foreman *foreman, bool until_stopped) {
    int64_t deadline = clock_now() + LEAVING_MS * CLOCK_MILLISECOND;
    for (reap(foreman); is_anyone_left(foreman) && clock_now() < deadline; reap(foreman)) {
        if (until_stopped && foreman->stopped) {
            return;
        }
        await_signal(foreman);
    }
}

static void dismiss(struct foreman *foreman) {
    atomic_store(&foreman->board->closed, true);
    wake_workers(foreman, foreman->pool->jobs);
    await_children(foreman, true);
    foreman->stopped = true;
    for (int number = 0; number < foreman->pool->jobs; number++) {
        if (foreman->workers[number]) {
            kill(foreman->workers[number], SIGKILL);
        }
    }
    await_children(foreman, false);
    collect(foreman);
}

bool pool_run(const struct pool *pool, struct error *error) {
    size_t stride = (pool->task_size / POOL_CACHE_LINE + 1) * POOL_CACHE_LINE;
    size_t size = sizeof(struct board) + POOL_SLOTS * stride;
    struct board *board =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED) {
        return error_system(error, "cannot start a worker");
    }
    board->task_stride = stride;
    sem_init(&board->wakings, true, 0);

    struct foreman foreman = {.pool = pool, .board = board};
    sigemptyset(&foreman.signals);
    sigaddset(&foreman.signals, SIGINT);
    sigaddset(&foreman.signals, SIGTERM);
    sigaddset(&foreman.signals, SIGCHLD);
    sigaddset(&foreman.signals, POOL_BELL);
    sigset_t before;
    sigprocmask(SIG_BLOCK, &foreman.signals, &before);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    bool done = supervise(&foreman, error);
    foreman.stopped |= !done;
    dismiss(&foreman);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    sigprocmask(SIG_SETMASK, &before, NULL);
    munmap(board, size);
    return done && (!foreman.interrupted || error_set(error, ERROR_REFUSED, "interrupted"));
}
