// Preloaded, it refuses the allocation or mapping whose number, from 1, is in SCARCE_AT.
// With SCARCE_LASTS, that process is refused all later ones too. The file SCARCE_COUNT has the
// count in 8 bytes, and all the processes of a command share it.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static void *(*real_mmap)(void *, size_t, int, int, int, off_t);
static atomic_long *counter;
static long refused_number;
static bool lasts, is_starved;

__attribute__((constructor)) static void start(void) {
    real_mmap = dlsym(RTLD_NEXT, "mmap");
    refused_number = strtol(getenv("SCARCE_AT"), NULL, 10);
    lasts = getenv("SCARCE_LASTS");
    int file = open(getenv("SCARCE_COUNT"), O_RDWR);
    counter = real_mmap(NULL, sizeof *counter, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
}

static bool refuses(void) {
    if (!counter || (++*counter != refused_number && !is_starved)) {
        return false;
    }
    is_starved = lasts;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    return refuses() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return refuses() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    return refuses() ? NULL : __libc_realloc(memory, size);
}

void *mmap(void *address, size_t size, int access, int flags, int file, off_t offset) {
    return refuses() ? MAP_FAILED : real_mmap(address, size, access, flags, file, offset);
}
