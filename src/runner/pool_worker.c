// A pool, as one of its workers sees it.
#include "runner/pool_private.h"

#include <unistd.h>

#include "runner/worker.h"

// Slots are filled in a circle, so searching on from the last one finds the oldest task.
static bool claim(struct board *board, int number, size_t *slot) {
    for (int tried = 0; tried < POOL_SLOTS; tried++) {
        unsigned short ready = SLOT_READY;
        atomic_ushort *state = &board->states[*slot];
        if (atomic_load_explicit(state, memory_order_relaxed) == ready &&
            atomic_compare_exchange_strong(state, &ready,
                                           (unsigned short)(SLOT_CLAIMED + number))) {
            return true;
        }
        *slot = (*slot + 1) % POOL_SLOTS;
    }
    return false;
}

// An interruption that is meant for all of Fray ends a worker at once. Its match then counts for
// nobody, even if the same blow has struck one of the bots.
static void heed_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

void pool_work(const struct pool *pool, struct board *board, int number) {
    heed_signals();
    struct error error;
    if (!watchdog_start(&board->desks[number].watch, &error)) {
        _exit(1);
    }
    int batch = POOL_SLOTS / 4 / pool->jobs; // The caller refills long before the slots run dry.
    int untold = 0;
    for (size_t slot = 0; !atomic_load(&board->closed);) {
        bool claimed = claim(board, number, &slot);
        if (claimed) {
            pool->work(pool->data, board_task(board, slot));
            atomic_store_explicit(&board->states[slot], SLOT_FINISHED, memory_order_release);
            untold++;
        }
        if (untold >= (claimed ? batch : 1)) {
            kill(getppid(), POOL_BELL);
            untold = 0;
        }
        if (!claimed) {
            sem_wait(&board->wakings);
        }
    }
    if (pool->release) {
        pool->release(pool->data);
    }
    worker_exit();
}
