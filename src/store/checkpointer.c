#include "store/checkpointer.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"

// Of the log. It starts afresh only once all of it has been copied, which a writer that never rests
// could put off for ever: so past the second size, the writer copies what is left.
enum {
    DUE_PAGES = 1000,
    OVERDUE_PAGES = 3000,
};

struct checkpointer {
    sqlite3 *database;
    const char *path;
    pthread_t thread;
    bool started;
    sem_t bell;
    atomic_bool busy, closing;
    int copied; // Pages of the log, at the thread's last try. It is the thread's while that is
                // busy.
};

static int note_copied(void *data, int count, char **values, char **names) {
    (void)names;
    ((struct checkpointer *)data)->copied = (int)strtol(values[count - 1], NULL, 10);
    return SQLITE_OK;
}

// A failure here is met again by the writer, which can report it.
static void *work(void *data) {
    struct checkpointer *checkpointer = data;
    sqlite3 *own = NULL;
    sqlite3_open_v2(checkpointer->path, &own, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    while ((sem_wait(&checkpointer->bell) == 0 || errno == EINTR) && !checkpointer->closing) {
        sqlite3_exec(own, "PRAGMA wal_checkpoint(PASSIVE)", note_copied, checkpointer, NULL);
        checkpointer->busy = false;
    }
    sqlite3_close(own);
    return NULL;
}

// The thread must never begin on a log that is wholly copied, which the next commit may start
// afresh: before SQLite 3.51.3, that race can lose pages (its "WAL-reset bug"). So the two never
// overlap, and a commit that the thread has just copied does not ring for it.
static int after_commit(void *data, sqlite3 *database, const char *name, int pages) {
    struct checkpointer *checkpointer = data;
    if (pages < DUE_PAGES || checkpointer->busy || pages == checkpointer->copied) {
        return SQLITE_OK;
    }
    checkpointer->started = checkpointer->started ||
                            pthread_create(&checkpointer->thread, NULL, work, checkpointer) == 0;
    if (pages >= OVERDUE_PAGES || !checkpointer->started) {
        sqlite3_wal_checkpoint(database, name);
    } else {
        checkpointer->busy = true;
        sem_post(&checkpointer->bell);
    }
    return SQLITE_OK;
}

struct checkpointer *checkpointer_open(sqlite3 *database) {
    struct checkpointer *checkpointer = memory_zeroed(sizeof *checkpointer);
    checkpointer->database = database;
    checkpointer->path = sqlite3_db_filename(database, "main");
    sem_init(&checkpointer->bell, 0, 0);
    sqlite3_wal_hook(database, after_commit, checkpointer);
    return checkpointer;
}

void checkpointer_close(struct checkpointer *checkpointer) {
    if (!checkpointer) {
        return;
    }
    sqlite3_wal_hook(checkpointer->database, NULL, NULL);
    if (checkpointer->started) {
        checkpointer->closing = true;
        sem_post(&checkpointer->bell);
        pthread_join(checkpointer->thread, NULL);
    }
    sem_destroy(&checkpointer->bell);
    free(checkpointer);
}
