#include "sandbox/container.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/places.h"
#include "fray/game.h"
#include "sandbox/census.h"
#include "sandbox/filter.h"
#include "sandbox/usher/usher.h"

enum {
    STALE_SECONDS = 2 * CONTAINER_START_SECONDS // What has not started by now never will.
};

static const char DOORS[] = "doors";

// Whoever the container's user is may connect, so it is the folder that keeps others out. The way
// through /proc is short enough for a socket's address, wherever the cache is.
static int open_door(const char *folder, const char *name, struct error *error) {
    int place = chmod(folder, 0700) == 0 ? open(folder, O_PATH | O_CLOEXEC) : -1;
    int listener = place >= 0 ? socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0) : -1;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", place, name);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        fchmodat(place, name, 0666, 0) != 0 || listen(listener, 1) != 0) {
        error_system(error, "cannot make a socket in %s", folder);
        return -1;
    }
    return listener;
}

// Waits for the usher's next move. If the engine gives up instead, the error is left as it is.
static bool await(const struct container *container, int descriptor, int lifeline,
                  struct error *error) {
    struct pollfd watches[] = {
        {descriptor, POLLIN, 0}, {lifeline, POLLIN, 0}, {container->call.exited, POLLIN, 0}};
    if (poll(watches, 3, CONTAINER_START_SECONDS * 1000) <= 0) {
        return error_set(error, ERROR_SYSTEM, "%s took more than %d s", container->engine->name,
                         CONTAINER_START_SECONDS);
    }
    return watches[1].revents ? error_set(error, ERROR_SYSTEM, "Fray gave it up")
                              : watches[0].revents != 0;
}

static bool admit_usher(struct container *container, const struct launch *launch, int lifeline,
                        struct error *error) {
    struct arena *arena = &container->arena;
    const char *folder = places_cache(arena, DOORS, error);
    int listener = folder ? open_door(folder, container->name, error) : -1;
    if (listener < 0) {
        return false;
    }
    const char *path = arena_format(arena, "%s/%s", folder, container->name);
    const char *const *command = container_command(launch, container->name, path, arena, error);
    if (!command || !engine_start(container->engine, command, &container->call, error)) {
        container->call.id = 0;
    } else if (await(container, listener, lifeline, error)) {
        container->door = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    }
    close(listener);
    unlink(path);
    return container->door >= 0;
}

static int open_inside(struct container *container, const char *path) {
    return open(arena_format(&container->arena, "/proc/%d/root%s", container->usher, path),
                O_PATH | O_CLOEXEC);
}

// A program that Fray can neither see nor signal could not be timed or frozen.
static bool reach_inside(struct container *container, struct error *error) {
    struct ucred peer = {0};
    getsockopt(container->door, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    container->usher = peer.pid;
    container->scratch = open_inside(container, "/tmp");
    container->shared = open_inside(container, "/dev/shm");
    return (peer.pid > 0 && kill(peer.pid, 0) == 0 && container->scratch >= 0) ||
           error_set(error, ERROR_SYSTEM,
                     "its processes are out of Fray's reach; run Fray on the engine's own host, "
                     "and not in a container or under Docker's userns-remap");
}

static bool send_orders(const struct container *container, struct limits limits,
                        struct error *error) {
    int descriptors[] = {[USHER_OUTPUT] = STDOUT_FILENO,
                         [USHER_SOCKET] = PROCESS_SOCKET,
                         [USHER_ANSWERS] = PROCESS_ANSWERS,
                         [USHER_FILTER] = filter_compile(FILTER_OWN_LIMITS, error)};
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof descriptors)] = {0};
    struct cmsghdr *header = (struct cmsghdr *)control;
    header->cmsg_len = CMSG_LEN(sizeof descriptors);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), descriptors, sizeof descriptors);
    struct msghdr message = {.msg_iov = &(struct iovec){&limits, sizeof limits},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    return descriptors[USHER_FILTER] >= 0 && sendmsg(container->door, &message, MSG_NOSIGNAL) > 0;
}

// Anything but the one byte is the status of a process that failed to confine itself.
static bool await_program(struct container *container, int lifeline, struct error *error) {
    int message;
    if (!await(container, container->door, lifeline, error) ||
        read(container->door, &message, sizeof message) != 1) {
        return false;
    }
    container->program = census_first_child(container->usher);
    return container->program > 0 ||
           error_set(error, ERROR_SYSTEM, "/proc does not list its processes");
}

// Returns whether the engine saw it through. If not, the error has what the engine said.
static bool close_down(struct container *container, struct error *error) {
    close(container->door);
    close(container->scratch);
    close(container->shared);
    container->door = container->scratch = container->shared = -1;
    if (container->call.id == 0) {
        return true;
    }
    bool clean = engine_finish(&container->call, CONTAINER_END_SECONDS, NULL, error);
    container->call.id = 0;
    if (!clean) {
        struct error ignored;
        engine_run(container->engine, FRAY_STRINGS("rm", "--force", container->name), NULL,
                   &ignored);
    }
    return clean;
}

bool container_start(struct container *container, const struct launch *launch, int lifeline,
                     struct error *error) {
    const struct confinement *confinement = launch->confinement;
    uint64_t number = 0;
    *container = (struct container){
        .engine = &confinement->image->engine, .door = -1, .scratch = -1, .shared = -1};
    if (getrandom(&number, sizeof number, 0) < 0) {
        return error_system(error, "cannot name a container");
    }
    container->name = arena_format(&container->arena, "fray-%016" PRIx64, number);
    struct error cause = {0};
    if (admit_usher(container, launch, lifeline, &cause) && reach_inside(container, &cause) &&
        send_orders(container, confinement->limits, &cause) &&
        await_program(container, lifeline, &cause)) {
        return true;
    }
    if (cause.code == ERROR_NONE && close_down(container, &cause)) {
        error_set(&cause, ERROR_SYSTEM, "it ended before its program began");
    }
    return error_set(error, ERROR_SYSTEM, "cannot start a container of %s: %s",
                     confinement->image->name, cause.message);
}

void container_release(const struct container *container) {
    send(container->door, "", 1, MSG_NOSIGNAL);
}

// The program cannot leave its group, whose id is its own until the usher exits.
int container_stop(const struct container *container) {
    struct pollfd word = {container->door, POLLIN, 0};
    if (poll(&word, 1, 0) == 0) {
        kill(-container->program, SIGKILL);
    }
    int status;
    bool told = poll(&word, 1, CONTAINER_END_SECONDS * 1000) > 0 &&
                read(container->door, &status, sizeof status) == sizeof status;
    return told ? status : -1;
}

void container_remove(struct container *container) {
    struct error ignored;
    close_down(container, &ignored);
}

void container_sweep(const struct engine *engine) {
    struct arena arena = {0};
    struct error ignored;
    engine_run(engine,
               FRAY_STRINGS("container", "prune", "--force",
                            arena_format(&arena, "--filter=label=%s", ENGINE_LABEL),
                            arena_format(&arena, "--filter=until=%ds", STALE_SECONDS)),
               NULL, &ignored);
    const char *folder = places_cache(&arena, DOORS, &ignored);
    for (const char *const *name = disk_list(folder ? folder : "", &arena); *name; name++) {
        const char *path = arena_format(&arena, "%s/%s", folder, *name);
        struct stat status;
        if (lstat(path, &status) == 0 && status.st_mtime < time(NULL) - STALE_SECONDS) {
            unlink(path);
        }
    }
    arena_free(&arena);
}
