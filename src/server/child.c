#include "server/child.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/arena.h"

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

static size_t count_words(const char *const *words) {
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    return count;
}

static bool is_token(const char *entry) {
    return strstr(entry, "FRAY_") == entry && strstr(entry, "_TOKEN=");
}

// The first entry of a name is the one that counts.
static char **make_environment(int memory_mib, struct arena *arena) {
    char **entries = ARENA_ARRAY(arena, char *, count_words((const char *const *)environ) + 3);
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

bool child_start(uv_loop_t *loop, uv_process_t *process, const struct child_setup *setup,
                 struct error *error) {
    struct arena arena = {0};
    size_t count = count_words(setup->arguments);
    const char **words = ARENA_ARRAY(&arena, const char *, count + 2);
    words[0] = "fray";
    memcpy(words + 1, setup->arguments, count * sizeof *words);
    uv_process_options_t options = {
        .file = "/proc/self/exe",
        .args = (char **)words,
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
