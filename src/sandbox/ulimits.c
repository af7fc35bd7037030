#include "sandbox/ulimits.h"

#include <sys/resource.h>

#include "base/memory.h"

bool ulimits_check(struct limits limits, struct error *error) {
    const struct {
        unsigned resource;
        char flag;
        rlim_t unit, needed; // In the shell's units.
    } needs[] = {
        {RLIMIT_NPROC, 'u', 1, (rlim_t)ulimits_processes(limits)},
        {RLIMIT_SIGPENDING, 'i', 1, ULIMITS_SIGNALS},
        {RLIMIT_NOFILE, 'n', 1, ULIMITS_DESCRIPTORS},
        {RLIMIT_DATA, 'd', 1024, (rlim_t)limits.memory_mib << 10},
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        struct rlimit own;
        if (getrlimit(needs[i].resource, &own) == 0 &&
            own.rlim_cur / needs[i].unit < needs[i].needed) {
            return error_set(error, ERROR_SYSTEM,
                             "`ulimit -%c` is %llu, and a confined bot needs %llu", needs[i].flag,
                             (unsigned long long)(own.rlim_cur / needs[i].unit),
                             (unsigned long long)needs[i].needed);
        }
    }
    return true;
}
