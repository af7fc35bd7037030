#include "sandbox/census.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "sandbox/kernel_file.h"

enum {
    MAX_PROCESSES = 8192, // A walk must end, however fast they fork.
    CHILD_TIME_FIELD = 13 // Counted from the state, in a stat file.
};

// Adds one thread's share to `*sum`. It returns whether the rest of its process needs no visit.
typedef bool visit(pid_t process, pid_t thread, int64_t *sum);

static void list_children(pid_t process, pid_t thread, struct buffer *queue) {
    struct kernel_file file;
    const char *list = kernel_file_read(&file, "/proc/%d/task/%d/children", process, thread);
    for (pid_t child = kernel_file_next_id(&list); child; child = kernel_file_next_id(&list)) {
        buffer_append(queue, &child, sizeof child);
    }
}

static void visit_process(pid_t process, visit *count, int64_t *sum, struct buffer *queue) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    DIR *threads = opendir(path);
    if (!threads) {
        return;
    }
    bool counted = false;
    for (struct dirent *entry = readdir(threads); entry; entry = readdir(threads)) {
        pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        if (thread > 0) {
            counted = counted || count(process, thread, sum);
            list_children(process, thread, queue);
        }
    }
    closedir(threads);
}

static int64_t walk(pid_t ancestor, visit *count) {
    struct buffer queue = {0};
    int64_t sum = 0;
    list_children(ancestor, ancestor, &queue);
    for (size_t i = 0; i < BUFFER_COUNT(&queue, pid_t) && i < MAX_PROCESSES; i++) {
        visit_process(BUFFER_ITEMS(&queue, pid_t)[i], count, &sum, &queue);
    }
    buffer_free(&queue);
    return sum;
}

// What follows the name, which is the program's to choose and may hold brackets of its own.
static char *read_stat(struct kernel_file *file, pid_t process, pid_t thread) {
    char *bracket = strrchr(kernel_file_read(file, "/proc/%d/task/%d/stat", process, thread), ')');
    return bracket && bracket[1] ? bracket + 2 : NULL;
}

static bool count_time(pid_t process, pid_t thread, int64_t *sum) {
    clockid_t clock;
    struct timespec own;
    if (clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &own) == 0) {
        *sum += own.tv_sec * CLOCK_SECOND + own.tv_nsec;
    }
    struct kernel_file file;
    char *field = read_stat(&file, process, thread);
    for (int i = 0; field && i < CHILD_TIME_FIELD; i++) {
        field = strchr(field + 1, ' ');
    }
    if (field) {
        int64_t user = strtoll(field, &field, 10);
        *sum += (user + strtoll(field, NULL, 10)) * (CLOCK_SECOND / sysconf(_SC_CLK_TCK));
    }
    return true;
}

// A first thread that has exited shows no memory, though the others go on using it.
static bool count_memory(pid_t process, pid_t thread, int64_t *sum) {
    struct kernel_file file;
    const char *status = kernel_file_read(&file, "/proc/%d/task/%d/status", process, thread);
    int64_t kib = kernel_file_number(status, "RssAnon:") + kernel_file_number(status, "VmSwap:") +
                  kernel_file_number(status, "VmPTE:");
    *sum += kib << 10;
    return kib > 0;
}

static bool count_runnable(pid_t process, pid_t thread, int64_t *sum) {
    struct kernel_file file;
    const char *state = *sum ? NULL : read_stat(&file, process, thread);
    *sum += state && state[0] == 'R';
    return *sum;
}

static bool count_id(pid_t process, pid_t thread, int64_t *sum) {
    (void)thread;
    *sum += process;
    return true;
}

static bool count_thread(pid_t process, pid_t thread, int64_t *sum) {
    (void)process;
    (void)thread;
    ++*sum;
    return false;
}

int64_t census_threads(pid_t ancestor) {
    return walk(ancestor, count_thread);
}

int64_t census_roll(pid_t ancestor) {
    return walk(ancestor, count_id);
}

int64_t census_cpu_time(pid_t ancestor) {
    return walk(ancestor, count_time);
}

int64_t census_memory(pid_t ancestor) {
    return walk(ancestor, count_memory);
}

bool census_is_runnable(pid_t ancestor) {
    return walk(ancestor, count_runnable);
}

pid_t census_first_child(pid_t parent) {
    struct kernel_file file;
    const char *list = kernel_file_read(&file, "/proc/%d/task/%d/children", parent, parent);
    return kernel_file_next_id(&list);
}

void census_kill_session(pid_t session) {
    DIR *processes = opendir("/proc");
    if (!processes) {
        return;
    }
    for (struct dirent *entry = readdir(processes); entry; entry = readdir(processes)) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        pid_t group = process > 0 && getsid(process) == session ? getpgid(process) : 0;
        if (group > 1) {
            kill(-group, SIGKILL);
        }
    }
    closedir(processes);
}
