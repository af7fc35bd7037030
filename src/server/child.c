#include "server/child.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/shortage.h"
#include "base/string_list.h"

static const char PROGRAM[] = "/proc/self/exe";

// libuv runs nothing between fork and exec, so the child learns its terms from these.
static const char PARENT_VARIABLE[] = "FRAY_CHILD_OF";
static const char MEMORY_VARIABLE[] = "FRAY_CHILD_MIB";

#ifdef __SANITIZE_ADDRESS__
// The sanitizer maps terabytes, which no limit of the kernel's would allow, so it keeps the limit.
static char *limit_memory(int memory_mib, struct arena *arena) {
    enum {
        SANITIZER_MIB = 512
    };
    const char *options = getenv("ASAN_OPTIONS");
    return arena_format(arena, "ASAN_OPTIONS=%s:hard_rss_limit_mb=%d", options ? options : "",
                        memory_mib + SANITIZER_MIB);
}
#else
static char *limit_memory(int memory_mib, struct arena *arena) {
    return arena_format(arena, "%s=%d", MEMORY_VARIABLE, memory_mib);
}
#endif

static bool is_token(const char *entry) {
    return strstr(entry, "FRAY_") == entry && strstr(entry, "_TOKEN=");
}

// The first entry of a name is the one that counts.
static char **make_environment(int memory_mib, struct arena *arena) {
    char **entries = ARENA_ARRAY(arena, char *, strings_count((const char *const *)environ) + 3);
    size_t count = 0;
    entries[count++] = arena_format(arena, "%s=%d", PARENT_VARIABLE, getpid());
    if (memory_mib >= 0) {
        entries[count++] = limit_memory(memory_mib ? memory_mib : CHILD_MAX_MEMORY_MIB, arena);
    }
    for (char **entry = environ; *entry; entry++) {
        if (!is_token(*entry)) {
            entries[count++] = *entry;
        }
    }
    return entries;
}

static char **make_words(const char *const *arguments, struct arena *arena) {
    size_t count = strings_count(arguments);
    const char **words = ARENA_ARRAY(arena, const char *, count + 2);
    words[0] = "fray";
    memcpy(words + 1, arguments, count * sizeof *words);
    return (char **)words;
}

bool child_start(uv_loop_t *loop, uv_process_t *process, const struct child_setup *setup,
                 struct error *error) {
    struct arena arena = {0};
    uv_process_options_t options = {
        .file = PROGRAM,
        .args = make_words(setup->arguments, &arena),
        .env = make_environment(setup->memory_mib, &arena),
        .flags = UV_PROCESS_DETACHED,
        .stdio = setup->descriptors,
        .stdio_count = setup->descriptor_count,
        .exit_cb = setup->exited,
    };
    int status = uv_spawn(loop, process, &options);
    arena_free(&arena);
    return status == 0 ||
           error_set(error, ERROR_SYSTEM, "cannot start a process: %s", uv_strerror(status));
}

// By way of numbers above them all, as one's own number may be another's place.
static void arrange(posix_spawn_file_actions_t *actions, const int *descriptors, int count) {
    int above = count;
    for (int place = 0; place < count; place++) {
        above = descriptors[place] < above ? above : descriptors[place] + 1;
    }
    for (int place = 0; place < count; place++) {
        if (descriptors[place] < 0) {
            posix_spawn_file_actions_addopen(actions, above + place, "/dev/null", O_RDWR, 0);
        } else {
            posix_spawn_file_actions_adddup2(actions, descriptors[place], above + place);
        }
    }
    for (int place = 0; place < count; place++) {
        posix_spawn_file_actions_adddup2(actions, above + place, place);
    }
    posix_spawn_file_actions_addclosefrom_np(actions, count);
}

pid_t child_spawn(const char *const *arguments, const int *descriptors, int descriptor_count,
                  struct error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    arrange(&actions, descriptors, descriptor_count);
    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    struct arena arena = {0};
    pid_t child = 0;
    int status = posix_spawn(&child, PROGRAM, &actions, &attributes, make_words(arguments, &arena),
                             make_environment(-1, &arena));
    arena_free(&arena);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0) {
        error_set(error, ERROR_SYSTEM, "cannot start a process: %s", strerror(status));
    }
    return status == 0 ? child : 0;
}

bool child_is_stopped(const uv_process_t *process) {
    siginfo_t news = {0};
    return uv_is_active((const uv_handle_t *)process) &&
           waitid(P_PID, (id_t)process->pid, &news, WSTOPPED | WNOHANG | WNOWAIT) == 0 &&
           news.si_pid != 0;
}

void child_kill(uv_process_t *process) {
    if (uv_is_active((uv_handle_t *)process) && process->pid > 1) {
        kill(-process->pid, SIGKILL);
    }
}

static long number_in(const char *variable) {
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : 0;
}

bool child_settle(struct error *error) {
    long parent = number_in(PARENT_VARIABLE);
    if (!parent) {
        return true;
    }
    shortage_set_farewell(NULL);
    prctl(PR_SET_NAME, "fray"); // Or it would be listed as "exe".
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        return error_set(error, ERROR_SYSTEM, "the server has gone");
    }
    rlim_t size = (rlim_t)number_in(MEMORY_VARIABLE) << 20;
    if (size) {
        setrlimit(RLIMIT_DATA,
                  &(struct rlimit){size, size}); // Refused only if it is lower already.
    }
    return true;
}
