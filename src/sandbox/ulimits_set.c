// This stands alone, as the usher is linked with it.
#include "sandbox/ulimits.h"

#include <sys/resource.h>

static void hold_to(unsigned resource, rlim_t most) {
    setrlimit(resource, &(struct rlimit){most, most});
}

void ulimits_set(struct limits limits) {
    hold_to(RLIMIT_CORE, 1); // Unlike 0, this also stops a dump that is piped to a program.
    hold_to(RLIMIT_NOFILE, ULIMITS_DESCRIPTORS);
    hold_to(RLIMIT_DATA, (rlim_t)limits.memory_mib << 20);

    // Each thread takes a stack of this size out of that memory. A program may ask for more.
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = (rlim_t)ULIMITS_STACK_MIB << 20;
        setrlimit(RLIMIT_STACK, &stack);
    }
}
