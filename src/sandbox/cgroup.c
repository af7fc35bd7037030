#include "sandbox/cgroup.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/magic.h>
#include <linux/sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "sandbox/kernel_file.h"

enum {
    SPARE_MIB = 64, // For the kernel's own needs, so that the keeper's watch speaks first.
    REMOVE_TRIES = 200,
    REMOVE_PAUSE_US = 5000,
};

static const char ROOT[] = "/sys/fs/cgroup";

// Of a cgroup's name. Between them is the id of the process that made it.
static const char PREFIX[] = "fray-";
static const char SUFFIX[] = "-XXXXXX";

static bool is_cgroup(const char *path) {
    struct statfs status;
    return statfs(path, &status) == 0 && status.f_type == CGROUP2_SUPER_MAGIC;
}

// The line "ID:CONTROLLER:PATH" of /proc/ID/cgroup gives the path within a hierarchy.
bool cgroup_find(char path[CGROUP_PATH_SIZE], pid_t process, const char *controller) {
    const char *name = controller ? controller : "";
    const char *hierarchy = controller || is_cgroup(ROOT) ? name : "unified";
    char label[64];
    snprintf(label, sizeof label, ":%s:/", name);
    struct kernel_file file;
    const char *line = strstr(kernel_file_read(&file, "/proc/%d/cgroup", process), label);
    const char *inner = line ? strchr(line, '/') : "";
    int size = snprintf(path, CGROUP_PATH_SIZE, "%s%s%s%.*s", ROOT, *hierarchy ? "/" : "",
                        hierarchy, (int)strcspn(inner, "\n"), inner);
    if (!line || size >= CGROUP_PATH_SIZE) {
        path[0] = '\0';
    }
    return path[0];
}

static int open_member(const struct cgroup *cgroup, const char *name, int mode) {
    char path[sizeof cgroup->path + 32];
    snprintf(path, sizeof path, "%s/%s", cgroup->path, name);
    return open(path, mode | O_CLOEXEC);
}

// Removes those whose maker was killed together with its keeper. One that is in use cannot be.
static void sweep(const char *parent) {
    DIR *folder = opendir(parent);
    if (!folder) {
        return;
    }
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) != 0) {
            continue;
        }
        char *rest;
        pid_t maker = (pid_t)strtol(entry->d_name + strlen(PREFIX), &rest, 10);
        if (maker > 0 && rest[0] == '-' && strlen(rest) == strlen(SUFFIX) && kill(maker, 0) != 0 &&
            errno == ESRCH) {
            unlinkat(dirfd(folder), entry->d_name, AT_REMOVEDIR);
        }
    }
    closedir(folder);
}

static bool create_in(struct cgroup *cgroup, const char *parent) {
    if (!is_cgroup(parent)) {
        return false;
    }
    sweep(parent);
    int size =
        snprintf(cgroup->path, sizeof cgroup->path, "%s/%s%d%s", parent, PREFIX, getpid(), SUFFIX);
    if (size >= (int)sizeof cgroup->path || !mkdtemp(cgroup->path)) {
        cgroup->path[0] = '\0';
        return false;
    }
    cgroup->usage = open_member(cgroup, "cpu.stat", O_RDONLY);
    cgroup->freezer = open_member(cgroup, "cgroup.freeze", O_WRONLY);
    if (cgroup->usage < 0 || cgroup->freezer < 0) {
        cgroup_close(cgroup);
        rmdir(cgroup->path);
        cgroup->path[0] = '\0';
    }
    return cgroup->path[0];
}

bool cgroup_create(struct cgroup *cgroup, struct error *error) {
    *cgroup = (struct cgroup){0};
    const char *chosen = getenv("FRAY_CGROUP");
    if (chosen && chosen[0]) {
        cgroup->is_required = strcmp(chosen, "none") != 0;
        return !cgroup->is_required || create_in(cgroup, chosen) ||
               error_set(error, ERROR_SYSTEM,
                         "FRAY_CGROUP is %s, which is not a version 2 cgroup that you may add to",
                         chosen);
    }
    char own[CGROUP_PATH_SIZE];
    if (cgroup_find(own, getpid(), NULL)) {
        create_in(cgroup, own);
    }
    return true;
}

void cgroup_close(const struct cgroup *cgroup) {
    if (cgroup->path[0]) {
        close(cgroup->usage);
        close(cgroup->freezer);
    }
}

static bool set(const struct cgroup *cgroup, const char *name, int64_t number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    return cgroup->path[0] && kernel_file_write(digits, "%s/%s", cgroup->path, name);
}

int cgroup_memory_mib(struct limits limits) {
    return limits.memory_mib + limits.disk_mib + SPARE_MIB;
}

// Two of the processes are bubblewrap's.
bool cgroup_limit(const struct cgroup *cgroup, struct limits limits) {
    set(cgroup, "pids.max", limits.processes + 2);
    set(cgroup, "memory.swap.max", 0);
    set(cgroup, "memory.oom.group", 1);
    return set(cgroup, "memory.max", (int64_t)cgroup_memory_mib(limits) << 20);
}

bool cgroup_ran_out_of_memory(const struct cgroup *cgroup) {
    struct kernel_file events;
    return cgroup->path[0] &&
           kernel_file_number(kernel_file_read(&events, "%s/memory.events", cgroup->path), "oom ");
}

int cgroup_fork(const struct cgroup *cgroup) {
    int folder = cgroup->path[0] ? open_member(cgroup, ".", O_PATH) : -1;
    if (folder < 0) {
        return -1;
    }
    struct clone_args request = {
        .flags = CLONE_INTO_CGROUP, .exit_signal = SIGCHLD, .cgroup = (unsigned)folder};
    int child = (int)syscall(SYS_clone3, &request, sizeof request);
    close(folder);
    return child;
}

// It takes more than leave to make the cgroup: also leave to take a process from its present one.
bool cgroup_enter(const struct cgroup *cgroup, struct error *error) {
    return set(cgroup, "cgroup.procs", 0) ||
           error_set(error, ERROR_SYSTEM, "no process can enter %s, which is in FRAY_CGROUP: %s",
                     cgroup->path, strerror(errno));
}

int64_t cgroup_cpu_time(const struct cgroup *cgroup) {
    char text[64] = {0};
    return pread(cgroup->usage, text, sizeof text - 1, 0) > 0
               ? kernel_file_number(text, "usage_usec ") * 1000
               : 0;
}

void cgroup_freeze(const struct cgroup *cgroup, bool frozen) {
    ssize_t ignored = pwrite(cgroup->freezer, frozen ? "1" : "0", 1, 0); // It may be gone.
    (void)ignored;
}

void cgroup_kill(const struct cgroup *cgroup) {
    set(cgroup, "cgroup.kill", 1);
}

void cgroup_remove(const struct cgroup *cgroup) {
    for (int tries = REMOVE_TRIES;
         cgroup->path[0] && rmdir(cgroup->path) != 0 && errno == EBUSY && tries > 0; tries--) {
        usleep(REMOVE_PAUSE_US);
    }
}
