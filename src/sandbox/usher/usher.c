#include "sandbox/usher/usher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox/process.h"
#include "sandbox/ulimits.h"

enum {
    FIRST_SPARE = PROCESS_ANSWERS + 1,
    LANDLOCK_WITH_RENAMING = 2, // The first version refuses to move a file to another folder.
    CANNOT_RUN = 127,
    SIGNALLED = 128,
};

struct orders {
    int door;
    struct limits limits;
    int descriptors[USHER_DESCRIPTORS];
};

// In memory that both processes share, until the program replaces one of them.
static bool *has_failed = &(bool){false};

static void require(bool done, const char *task) {
    if (!done) {
        *has_failed = true;
        dprintf(STDERR_FILENO, "Fray's usher cannot %s: %s\n", task, strerror(errno));
        _exit(1);
    }
}

// Clear of the numbers that the program's descriptors are to have.
static int move_aside(int descriptor) {
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_SPARE);
    require(moved >= 0, "keep a descriptor");
    close(descriptor);
    return moved;
}

static struct orders fetch_orders(void) {
    struct orders orders = {.door = move_aside(socket(AF_UNIX, SOCK_SEQPACKET, 0))};
    struct sockaddr_un address = {AF_UNIX, USHER_DOOR};
    require(connect(orders.door, (struct sockaddr *)&address, sizeof address) == 0, "reach Fray");
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof orders.descriptors)];
    struct msghdr message = {.msg_iov = &(struct iovec){&orders.limits, sizeof orders.limits},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    require(recvmsg(orders.door, &message, 0) == sizeof orders.limits &&
                message.msg_controllen == sizeof control && !(message.msg_flags & MSG_CTRUNC),
            "hear from Fray");
    memcpy(orders.descriptors, CMSG_DATA((struct cmsghdr *)control), sizeof orders.descriptors);
    for (int i = 0; i < USHER_DESCRIPTORS; i++) {
        orders.descriptors[i] = move_aside(orders.descriptors[i]);
    }
    return orders;
}

static void allow_writing(int rules, const char *path, uint64_t rights) {
    struct landlock_path_beneath_attr rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    require(syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0,
            "set up Landlock");
}

// An engine leaves /proc and /dev/zero writable; bubblewrap.c says why they should not be.
static void restrict_writing(void) {
    if (syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) <
        LANDLOCK_WITH_RENAMING) {
        return;
    }
    uint64_t rights =
        LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REFER;
    struct landlock_ruleset_attr handled = {.handled_access_fs = rights};
    int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    allow_writing(rules, "/tmp", rights);
    allow_writing(rules, "/dev/shm", rights);
    allow_writing(rules, "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE);
    require(syscall(SYS_landlock_restrict_self, rules, 0) == 0, "set up Landlock");
}

static void install_filter(int descriptor) {
    static struct sock_filter steps[BPF_MAXINSNS];
    ssize_t size = read(descriptor, steps, sizeof steps);
    struct sock_fprog filter = {(unsigned short)((size_t)size / sizeof *steps), steps};
    require(size > 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0,
            "install the seccomp filter");
}

static void confine(const struct orders *orders) {
    prctl(PR_SET_DUMPABLE, 1);
    dprintf(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC), "1000");
    umask(022);
    ulimits_set(orders->limits);
    setrlimit(RLIMIT_MSGQUEUE, &(struct rlimit){0, 0});
    require(setpgid(0, 0) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "drop privileges");
    restrict_writing();
    install_filter(orders->descriptors[USHER_FILTER]);
}

_Noreturn static void run_program(const struct orders *orders, char **words) {
    require(access("/tmp", W_OK) == 0, "write in /tmp, which the image must leave open to all");
    require(chdir(words[0]) == 0, "enter the bot's folder");
    environ = ++words;
    while (strcmp(*words, "--") != 0) {
        words++;
    }
    *words++ = NULL;
    int input = move_aside(open("/dev/null", O_RDONLY));
    confine(orders);

    char byte = 0;
    require(write(orders->door, &byte, 1) == 1 && read(orders->door, &byte, 1) == 1,
            "hear from Fray");
    dup2(input, STDIN_FILENO);
    dup2(orders->descriptors[USHER_OUTPUT], STDOUT_FILENO);
    dup2(orders->descriptors[USHER_OUTPUT], STDERR_FILENO);
    dup2(orders->descriptors[USHER_SOCKET], PROCESS_SOCKET);
    dup2(orders->descriptors[USHER_ANSWERS], PROCESS_ANSWERS);
    closefrom(FIRST_SPARE);
    execvp(words[0], words);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", words[0], strerror(errno));
    _exit(CANNOT_RUN);
}

// Returns the program's status, or -1 if the door closes first. It is left unreaped, to keep its
// id.
static int await_end(int door, pid_t program) {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_BLOCK, &children, NULL);
    struct pollfd watches[] = {{door, POLLRDHUP, 0}, {signalfd(-1, &children, 0), POLLIN, 0}};
    for (;;) {
        siginfo_t ended = {0};
        struct signalfd_siginfo ignored;
        waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (ended.si_pid == program) {
            return ended.si_code == CLD_EXITED ? ended.si_status : SIGNALLED + ended.si_status;
        }
        if (ended.si_pid > 0) {
            waitpid(ended.si_pid, NULL, 0); // An orphan.
        } else if (poll(watches, 2, -1) > 0 &&
                   (watches[0].revents || read(watches[1].fd, &ignored, sizeof ignored) < 0)) {
            return -1;
        }
    }
}

// As the first process it hears no signal from the others, and undumpable it shows them nothing.
int main(int count, char **arguments) {
    errno = EINVAL;
    require(getpid() == 1 && count > 3, "run, except as the first process of a container");
    struct orders orders = fetch_orders();
    prctl(PR_SET_DUMPABLE, 0);
    sigaction(SIGCHLD, &(struct sigaction){.sa_flags = SA_NOCLDSTOP}, NULL);
    void *shared = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(shared != MAP_FAILED, "share memory");
    has_failed = shared;
    pid_t program = fork();
    require(program >= 0, "start a process");
    if (program == 0) {
        run_program(&orders, arguments + 1);
    }
    for (int i = 0; i < USHER_DESCRIPTORS; i++) {
        close(orders.descriptors[i]);
    }
    int status = await_end(orders.door, program);
    kill(-1, SIGKILL);
    send(orders.door, &status, sizeof status, MSG_NOSIGNAL);
    poll(&(struct pollfd){orders.door, POLLRDHUP, 0}, 1, -1);
    return *has_failed;
}
