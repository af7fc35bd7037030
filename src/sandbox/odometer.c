#include "sandbox/odometer.h"

#include <stdio.h>
#include <string.h>

#include "sandbox/kernel_file.h"

// An engine that can make no cgroup leaves the container in one that others share.
static bool holds_only(const char *path, pid_t first, pid_t second) {
    struct kernel_file file;
    char one_way[32];
    char other_way[32];
    snprintf(one_way, sizeof one_way, "%d\n%d\n", first, second);
    snprintf(other_way, sizeof other_way, "%d\n%d\n", second, first);
    const char *members = kernel_file_read(&file, "%s/cgroup.procs", path);
    return strcmp(members, one_way) == 0 || strcmp(members, other_way) == 0;
}

static void find(char path[CGROUP_PATH_SIZE], const char *controller, pid_t first, pid_t second) {
    if (cgroup_find(path, first, controller) && !holds_only(path, first, second)) {
        path[0] = '\0';
    }
}

void odometer_open(struct odometer *odometer, pid_t first, pid_t second) {
    *odometer = (struct odometer){0};
    find(odometer->unified, NULL, first, second);
    find(odometer->memory, "memory", first, second);
    odometer->opening = odometer_cpu_time(odometer);
}

static int64_t read_count(const char *cgroup, const char *name, const char *label) {
    struct kernel_file file;
    return cgroup[0] ? kernel_file_number(kernel_file_read(&file, "%s/%s", cgroup, name), label)
                     : 0;
}

int64_t odometer_cpu_time(const struct odometer *odometer) {
    return read_count(odometer->unified, "cpu.stat", "usage_usec ") * 1000 - odometer->opening;
}

static bool has_met_old_limit(const struct odometer *odometer) {
    return read_count(odometer->memory, "memory.failcnt", "") > 0 ||
           read_count(odometer->memory, "memory.memsw.failcnt", "") > 0;
}

// Version 1 also counts a kill that came of the whole machine's want of memory.
bool odometer_ran_out_of_memory(const struct odometer *odometer) {
    return read_count(odometer->unified, "memory.events", "oom ") > 0 ||
           (read_count(odometer->memory, "memory.oom_control", "oom_kill ") > 0 &&
            has_met_old_limit(odometer));
}
