// What a pool's caller and its workers share.
#pragma once

#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>

#include "runner/pool.h"
#include "runner/series.h"

enum {
    POOL_SLOTS = 2048,
    POOL_BELL = SIGURG, // A worker's way to wake the caller. Nothing else minds this signal.
    POOL_CACHE_LINE = 64,
};

// Whoever a slot's state names may touch its task, and nobody else. One word changes hands, so a
// worker may be killed at any moment without leaving doubt about whose task it was.
enum slot_state {
    SLOT_FREE,     // The caller's.
    SLOT_FINISHED, // The caller's too.
    SLOT_READY,    // For the first worker to claim it.
    SLOT_CLAIMED,  // Plus that worker's number.
};

struct board {
    sem_t wakings; // Idle workers sleep on this.
    atomic_bool closed;
    size_t task_stride;
    _Alignas(POOL_CACHE_LINE) atomic_ushort states[POOL_SLOTS];
    struct {
        _Alignas(POOL_CACHE_LINE) struct watch watch; // It is written in every call to the game.
    } desks[SERIES_MAX_JOBS];
    unsigned char tasks[];
};

static inline void *board_task(struct board *board, size_t slot) {
    return board->tasks + slot * board->task_stride;
}

// A worker's whole life.
_Noreturn void pool_work(const struct pool *pool, struct board *board, int number);
