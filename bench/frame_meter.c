// Preloaded into ioq3ded: adds up the processor time of its frames, apart from its idle polling.
//
// A frame is a long stretch between two calls of `select`. The totals are kept in the file that
// FRAME_METER names, as two 64-bit numbers: frames and nanoseconds.
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <time.h>

enum {
    LEAST_FRAME_NANOSECONDS = 100 * 1000
};

static struct totals { int64_t frames, nanoseconds; } * totals;

static int (*real_select)(int, fd_set *, fd_set *, fd_set *, struct timeval *);
static int64_t woken;

static int64_t processor_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

__attribute__((constructor)) static void start(void) {
    const char *path = getenv("FRAME_METER");
    int file = path ? open(path, O_RDWR) : -1;
    totals = mmap(NULL, sizeof *totals, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    *(void **)&real_select = dlsym(RTLD_NEXT, "select");
    if (totals == MAP_FAILED || !real_select) {
        abort();
    }
}

__attribute__((visibility("default"))) int select(int nfds, fd_set *readfds, fd_set *writefds,
                                                  fd_set *exceptfds, struct timeval *timeout) {
    int64_t stretch = processor_time() - woken;
    if (stretch >= LEAST_FRAME_NANOSECONDS) {
        totals->frames++;
        totals->nanoseconds += stretch;
    }
    int ready = real_select(nfds, readfds, writefds, exceptfds, timeout);
    woken = processor_time();
    return ready;
}
