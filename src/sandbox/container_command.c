// What the engine is told about a container: all of the confinement that is not the usher's.
#include "sandbox/container.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/places.h"
#include "fray/game.h"
#include "sandbox/environment.h"
#include "sandbox/kernel_file.h"
#include "sandbox/ulimits.h"
#include "sandbox/usher/usher.h"

enum {
    NOBODY = 65534,
    LEAST_PROCESSES = 8, // The engine's runtime needs threads of its own to start the usher.
};

struct command {
    struct words words;
    struct arena *arena;
    bool is_podman;
};

static void add(struct command *command, const char *const *words) {
    words_add_all(&command->words, words, command->arena);
}

// Fray must be able to signal the program. Podman's users all belong to whoever runs it.
static void add_user(struct command *command) {
    bool is_nobody = command->is_podman || geteuid() == 0;
    add(command,
        FRAY_STRINGS(arena_format(command->arena, "--user=%u:%u", is_nobody ? NOBODY : geteuid(),
                                  is_nobody ? NOBODY : getegid()),
                     "--cap-drop=ALL", "--security-opt=no-new-privileges"));
}

static void add_limits(struct command *command, struct limits limits) {
    struct arena *arena = command->arena;
    int memory_mib = cgroup_memory_mib(limits);
    int processes = ulimits_processes(limits);
    add(command,
        FRAY_STRINGS(
            arena_format(arena, "--memory=%dm", memory_mib),
            arena_format(arena, "--memory-swap=%dm", memory_mib),
            arena_format(arena, "--pids-limit=%d",
                         processes > LEAST_PROCESSES ? processes : LEAST_PROCESSES),
            arena_format(arena, "--ulimit=nofile=%d:%d", ULIMITS_DESCRIPTORS, ULIMITS_DESCRIPTORS),
            arena_format(arena, "--shm-size=%dm", CONTAINER_SHARED_MIB),
            arena_format(arena, "--tmpfs=/tmp:rw,exec,nosuid,nodev,mode=1777,size=%dm%s",
                         limits.disk_mib, command->is_podman ? ",notmpcopyup" : "")));
}

// Left to itself, it would ask for a higher `ulimit -u` than many machines allow. It lowers its own
// to the kernel's number of ids.
static void add_podman_flags(struct command *command) {
    struct kernel_file file;
    struct rlimit own = {0};
    getrlimit(RLIMIT_NPROC, &own);
    unsigned long long ids =
        strtoull(kernel_file_read(&file, "/proc/sys/kernel/pid_max"), NULL, 10);
    unsigned long long most = own.rlim_max < ids ? own.rlim_max : ids;
    add(command, FRAY_STRINGS(arena_format(command->arena, "--ulimit=nproc=%llu:%llu", most, most),
                              "--read-only-tmpfs=false", "--http-proxy=false", "--systemd=false",
                              "--sdnotify=ignore"));
}

// The option is a line of CSV, so a path that is quoted may hold anything.
static bool add_mount(struct command *command, struct mount mount, struct error *error) {
    const char *source = disk_absolute(mount.source, command->arena);
    if (!source) {
        return error_system(error, "cannot show %s in the container", mount.source);
    }
    struct buffer option = {0};
    buffer_text(&option, "--mount=type=bind,readonly,\"source=");
    for (const char *next = source; *next; next++) {
        buffer_append(&option, *next == '"' ? "\"\"" : next, *next == '"' ? 2 : 1);
    }
    buffer_format(&option, "\",target=%s", mount.target);
    add(command, FRAY_STRINGS(arena_string(command->arena, buffer_string(&option))));
    buffer_free(&option);
    return true;
}

static bool add_mounts(struct command *command, const struct mount *mounts, const char *door,
                       struct error *error) {
    const char *usher = places_shared(command->arena, "tools/usher");
    if (!disk_is_file(usher)) {
        return error_set(error, ERROR_SYSTEM,
                         "%s is missing; install a static C library, and build Fray again", usher);
    }
    bool added = add_mount(command, (struct mount){usher, USHER_PATH}, error) &&
                 add_mount(command, (struct mount){door, USHER_DOOR}, error);
    for (const struct mount *mount = mounts; added && mount && mount->source; mount++) {
        added = add_mount(command, *mount, error);
    }
    return added;
}

// The program gets these variables alone, and none that the engine adds, such as the host's proxy.
static void add_program(struct command *command, const struct launch *launch) {
    struct words environment = {0};
    words_add_all(&environment, launch->environment, command->arena);
    environment_set(&environment, "HOME", "/tmp", command->arena);
    environment_set(&environment, "TMPDIR", "/tmp", command->arena);
    environment_set(&environment, "USER", "bot", command->arena);
    add(command, FRAY_STRINGS("--entrypoint", USHER_PATH, launch->confinement->image->id,
                              launch->folder ? launch->folder : "/tmp"));
    add(command, environment.items);
    add(command, FRAY_STRINGS("--"));
    add(command, launch->arguments);
}

const char *const *container_command(const struct launch *launch, const char *name,
                                     const char *door, struct arena *arena, struct error *error) {
    const struct confinement *confinement = launch->confinement;
    struct command command = {.arena = arena, .is_podman = confinement->image->engine.is_podman};
    add(&command,
        FRAY_STRINGS("run", "--rm", "--pull=never", "--name", name, "--label", ENGINE_LABEL,
                     "--network=none", "--ipc=private", "--read-only", "--init=false",
                     "--no-healthcheck", "--log-driver=none", "--hostname=sandbox", "--workdir=/"));
    add_user(&command);
    add_limits(&command, confinement->limits);
    if (command.is_podman) {
        add_podman_flags(&command);
    }
    if (!add_mounts(&command, confinement->mounts, door, error)) {
        return NULL;
    }
    add_program(&command, launch);
    return command.words.items;
}
