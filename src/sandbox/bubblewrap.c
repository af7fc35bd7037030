#include "sandbox/bubblewrap.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/memory.h"
#include "fray/game.h"
#include "sandbox/filter.h"
#include "sandbox/kernel_file.h"
#include "sandbox/mounts.h"
#include "sandbox/ulimits.h"
#include "sandbox/unprivileged.h"

// A shared mapping of the real /dev/zero is memory that no process is charged for. /dev/full reads
// the same, and cannot be mapped.
static const char *const DEVICES[][3] = {
    {"--dev-bind", "/dev/null", "/dev/null"},
    {"--dev-bind", "/dev/full", "/dev/zero"},
    {"--dev-bind", "/dev/urandom", "/dev/random"},
    {"--dev-bind", "/dev/urandom", "/dev/urandom"},
    {"--symlink", "/proc/self/fd", "/dev/fd"},
    {"--symlink", "/proc/self/fd/0", "/dev/stdin"},
    {"--symlink", "/proc/self/fd/1", "/dev/stdout"},
    {"--symlink", "/proc/self/fd/2", "/dev/stderr"},
    {"--symlink", "/tmp", "/dev/shm"},
};

// The command line, as it grows. The process is about to be replaced, so nothing is ever freed.
struct command {
    struct buffer words;
    struct arena arena;
    const char *const *hidden;
};

static void add(struct command *command, const char *const *words) {
    for (; *words; words++) {
        buffer_append(&command->words, words, sizeof *words);
    }
}

static const char *digits(struct command *command, int64_t number) {
    return arena_format(&command->arena, "%lld", (long long)number);
}

// The rest of a path that is inside a folder, from its slash; or NULL.
static const char *inside(const char *path, const char *folder) {
    size_t size = path && folder ? strlen(folder) : 0;
    return size > 0 && strncmp(path, folder, size) == 0 && path[size] == '/' ? path + size : NULL;
}

static bool is_hidden_with_another(struct command *command, const char *path, const char *source) {
    for (const char *const *other = command->hidden; *other; other++) {
        if (inside(*other, source) && inside(path, *other)) {
            return true;
        }
    }
    return false;
}

// Lays something empty over each hidden path that the mount would show.
static void cover_hidden(struct command *command, struct mount mount) {
    const char *source = disk_absolute(mount.source, &command->arena);
    for (const char *const *path = command->hidden; path && *path; path++) {
        const char *rest = inside(*path, source);
        if (!rest || access(*path, F_OK) != 0 || is_hidden_with_another(command, *path, source)) {
            continue;
        }
        const char *target = arena_format(&command->arena, "%s%s", mount.target, rest);
        add(command, disk_is_folder(*path) ? FRAY_STRINGS("--tmpfs", target, "--remount-ro", target)
                                           : FRAY_STRINGS("--ro-bind", "/dev/null", target));
    }
}

static void add_system(struct command *command) {
    for (size_t i = 0; MOUNTS_SYSTEM[i]; i++) {
        const char *path = MOUNTS_SYSTEM[i];
        char *link = ARENA_ARRAY(&command->arena, char, PATH_MAX);
        if (readlink(path, link, PATH_MAX - 1) > 0) {
            add(command, FRAY_STRINGS("--symlink", link, path));
        } else if (access(path, F_OK) == 0) {
            add(command, FRAY_STRINGS("--ro-bind", path, path));
            cover_hidden(command, (struct mount){path, path});
        }
    }
    for (size_t i = 0; i < COUNT_OF(DEVICES); i++) {
        add(command, FRAY_STRINGS(DEVICES[i][0], DEVICES[i][1], DEVICES[i][2]));
    }
    // By writing there, a program could lower its priority, or take over bubblewrap's process.
    add(command, FRAY_STRINGS("--proc", "/proc", "--remount-ro", "/proc"));
}

// The covers are worked out first: a root that has become nobody may not see where they go.
static bool add_mounts(struct command *command, const struct mount *mounts, struct error *error) {
    struct command covers = {.hidden = command->hidden};
    for (const struct mount *mount = mounts; mount->source; mount++) {
        if (access(mount->source, F_OK) != 0) {
            return error_system(error, "cannot show %s in the sandbox", mount->source);
        }
        cover_hidden(&covers, *mount);
    }
    if (geteuid() == 0) {
        mounts = unprivileged_become(mounts, &command->arena, error);
    }
    for (const struct mount *mount = mounts; mount && mount->source; mount++) {
        add(command, FRAY_STRINGS("--ro-bind", mount->source, mount->target));
    }
    buffer_append(&command->words, covers.words.bytes, covers.words.size);
    return mounts;
}

static void add_program(struct command *command, const struct launch *launch) {
    // These two are counted for each user namespace, so they are set from inside the new one. Set
    // outside, they would also count all that the user runs.
    int processes = ulimits_processes(launch->confinement->limits);
    add(command, FRAY_STRINGS("--remount-ro", "/", "--chdir",
                              launch->folder ? launch->folder : "/tmp", "--", "/usr/bin/prlimit",
                              arena_format(&command->arena, "--sigpending=%d", ULIMITS_SIGNALS),
                              arena_format(&command->arena, "--nproc=%d", processes), "--"));
    add(command, launch->arguments);
    buffer_append(&command->words, &(const char *){NULL}, sizeof(const char *));
}

// The first try fails for a wrapper script, whose interpreter needs the descriptor to stay open.
static void run(int executable, char *const *arguments, char *const *environment) {
    fexecve(executable, arguments, environment);
    fcntl(executable, F_SETFD, 0);
    fexecve(executable, arguments, environment);
}

bool bubblewrap_become(const struct launch *launch, int ready, struct error *error) {
    const struct confinement *confinement = launch->confinement;
    struct command command = {.hidden = confinement->hidden};
    const char *program = process_find_program("bwrap", &command.arena);
    if (!program) {
        return error_set(error, ERROR_SYSTEM, "cannot find bwrap; install the package bubblewrap");
    }
    int executable = open(program, O_PATH | O_CLOEXEC); // While a root can still get to it.
    int filter = filter_compile(FILTER_ANY_LIMITS, error);
    if (filter < 0) {
        return false;
    }
    add(&command, FRAY_STRINGS(program, "--unshare-all", "--unshare-user", "--die-with-parent",
                               "--hostname", "sandbox", "--setenv", "HOME", "/tmp", "--setenv",
                               "TMPDIR", "/tmp", "--setenv", "USER", "bot", "--seccomp",
                               digits(&command, filter), "--block-fd", digits(&command, ready)));
    add_system(&command);
    add(&command,
        FRAY_STRINGS("--size", digits(&command, (int64_t)confinement->limits.disk_mib << 20),
                     "--tmpfs", "/tmp"));
    kernel_file_write("1000", "/proc/self/oom_score_adj"); // A full machine kills bots first.
    umask(022);
    if (!add_mounts(&command, confinement->mounts ? confinement->mounts : &(struct mount){0},
                    error)) {
        return false;
    }
    add_program(&command, launch);

    prctl(PR_SET_PDEATHSIG, SIGKILL); // A change of user has cleared it.
    ulimits_set(confinement->limits);
    run(executable, BUFFER_ITEMS(&command.words, char *), (char *const *)launch->environment);
    return error_system(error, "cannot run %s", program);
}
