// Puts gcov's counters in a file, which every process of the program maps.
//
// gcov itself writes a process's counts when it exits, and so loses those of one that is killed,
// ends by _exit or may no longer open files. With FRAY_WRITE_COUNTS set, the program only writes
// out the sum of all its runs, as gcov's own files.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// shared_counts.ld gathers the counters between these, on pages of their own.
extern char counters_start[], counters_end[];

void write_gcov_files(void) __asm__("__gcov_dump");

// Stands in for what writes them at exit.
void __wrap___gcov_exit(void) {
}

__attribute__((constructor)) static void counts_share(void) {
    // A test may run the program as another user, or with no descriptor to spare.
    int file = open(COUNTS_FILE, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
        return;
    }
    off_t size = counters_end - counters_start;
    if ((lseek(file, 0, SEEK_END) != size && ftruncate(file, size) != 0) ||
        mmap(counters_start, (size_t)size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file,
             0) == MAP_FAILED) {
        abort();
    }
    close(file);

    if (getenv("FRAY_WRITE_COUNTS")) {
        write_gcov_files();
        _exit(0);
    }
}
