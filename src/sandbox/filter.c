// A call that is not listed fails with ENOSYS, as on an older kernel, so that a runtime which
// adopts a new call falls back on the old one. Left out on purpose are:
//
// - ways to the kernel's rarer code: namespaces, mounts, BPF, io_uring, ptrace, perf, userfaultfd;
// - ways to another sandbox: keyrings, vsock, inotify, locks on the files that all of them see;
// - memory that belongs to no process, and so escapes the count: memfd, System V, shared anonymous;
// - leaving the process group, by which a bot is frozen where there is no cgroup;
// - lowering its own priority, which would make a bot's delay look like the host's.
#include "sandbox/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"

// Names that this processor does not have are skipped.
static const char ALLOWED[] =
    // Files.
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile open "
    "openat creat close close_range dup dup2 dup3 pipe pipe2 ioctl stat fstat lstat newfstatat "
    "statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64 "
    "getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat "
    "symlink symlinkat mknod mknodat chmod fchmod fchmodat chown fchown fchownat lchown umask "
    "truncate ftruncate fallocate fsync fdatasync fadvise64 utime utimes utimensat getxattr "
    "lgetxattr fgetxattr listxattr llistxattr flistxattr "
    // Memory.
    "brk munmap mremap mprotect madvise msync mlock munlock membarrier get_mempolicy "
    // Processes and threads.
    "fork vfork execve execveat exit exit_group wait4 waitid futex set_tid_address set_robust_list "
    "rseq arch_prctl prctl getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid "
    "getegid getresuid getresgid getgroups capget getrlimit setrlimit getrusage times "
    "getpriority sched_yield sched_getaffinity sched_getparam sched_getscheduler "
    "sched_get_priority_min sched_get_priority_max getcpu "
    // Signals.
    "kill tkill tgkill rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend "
    "rt_sigtimedwait sigaltstack signalfd signalfd4 pause restart_syscall "
    // Waiting, and the time.
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
    "epoll_pwait2 eventfd eventfd2 nanosleep clock_nanosleep clock_gettime clock_getres "
    "gettimeofday time alarm getitimer setitimer timer_create timer_settime timer_gettime "
    "timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime "
    // Sockets, which can only be local.
    "bind listen accept accept4 connect shutdown sendto recvfrom sendmsg recvmsg getsockname "
    "getpeername getsockopt setsockopt "
    // The machine.
    "uname sysinfo getrandom ";

enum {
    NAMESPACES = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER |
                 CLONE_NEWPID | CLONE_NEWNET,
    WHOLE = -1
};

// Succeeds, and does nothing. SQLite reads no file without a lock, and .NET starts no thread
// without choosing its processors.
#define PRETEND SCMP_ACT_ERRNO(0)

// Calls that depend on an argument: the bits of `mask` in it must equal `value`.
static const struct rule {
    uint32_t action;
    int call;
    unsigned argument;
    int mask, value;
} RULES[] = {
    {SCMP_ACT_ALLOW, SCMP_SYS(clone), 0, NAMESPACES, 0},
    {SCMP_ACT_ALLOW, SCMP_SYS(socket), 0, WHOLE, AF_UNIX},
    {SCMP_ACT_ALLOW, SCMP_SYS(socketpair), 0, WHOLE, AF_UNIX},
    {SCMP_ACT_ALLOW, SCMP_SYS(mmap), 3, MAP_SHARED | MAP_HUGETLB, 0},
    {SCMP_ACT_ALLOW, SCMP_SYS(mmap), 3, MAP_ANONYMOUS | MAP_HUGETLB, 0},
    {SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 1, WHOLE, F_DUPFD},
    {SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 1, WHOLE, F_DUPFD_CLOEXEC},
    {SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 1, WHOLE, F_GETFD},
    {SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 1, WHOLE, F_SETFD},
    {SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 1, WHOLE, F_GETFL},
    {SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 1, WHOLE, F_SETFL},
    {SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 1, WHOLE, F_GETLK},
    {PRETEND, SCMP_SYS(fcntl), 1, WHOLE, F_SETLK},
    {PRETEND, SCMP_SYS(fcntl), 1, WHOLE, F_SETLKW},
    {PRETEND, SCMP_SYS(flock), 0, 0, 0},
    {PRETEND, SCMP_SYS(sched_setaffinity), 0, 0, 0},
};

// Like libseccomp's own functions, this returns 0 or a negated errno.
static int add_rules(scmp_filter_ctx filter, enum filter_reach reach) {
    seccomp_attr_set(filter, SCMP_FLTATR_API_SYSRAWRC, true); // Or any cause is ECANCELED.
    int status = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
    for (const char *next = ALLOWED; *next && status == 0; next = strchr(next, ' ') + 1) {
        char name[32] = {0};
        memcpy(name, next, strcspn(next, " "));
        int call = seccomp_syscall_resolve_name(name);
        status = call >= 0 ? seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 0) : 0;
    }
    for (const struct rule *rule = RULES; rule < RULES + COUNT_OF(RULES) && status == 0; rule++) {
        status = seccomp_rule_add(filter, rule->action, rule->call, 1,
                                  SCMP_CMP(rule->argument, SCMP_CMP_MASKED_EQ, (uint32_t)rule->mask,
                                           (uint32_t)rule->value));
    }
    uint32_t mask = reach == FILTER_OWN_LIMITS ? UINT32_MAX : 0;
    return status == 0 ? seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), 1,
                                          SCMP_A0(SCMP_CMP_MASKED_EQ, mask, 0))
                       : status;
}

int filter_compile(enum filter_reach reach, struct error *error) {
    int descriptor = memfd_create("filter", 0);
    scmp_filter_ctx filter = descriptor >= 0 ? seccomp_init(SCMP_ACT_ERRNO(ENOSYS)) : NULL;
    int status = descriptor < 0 ? -errno : -ENOMEM; // seccomp_init sets no errno.
    status = filter ? add_rules(filter, reach) : status;
    status = status == 0 ? seccomp_export_bpf(filter, descriptor) : status;
    seccomp_release(filter);
    if (status == 0 && lseek(descriptor, 0, SEEK_SET) == 0) {
        return descriptor;
    }
    errno = -status;
    error_system(error, "cannot compile the seccomp filter");
    close(descriptor);
    return -1;
}
