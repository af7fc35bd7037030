// Confines a program with a container engine. usher/usher.h tells how it is started inside.
#pragma once

#include "sandbox/image.h"
#include "sandbox/process.h"

enum {
    CONTAINER_START_SECONDS = 60,
    CONTAINER_END_SECONDS = 30,
    CONTAINER_SHARED_MIB = 1, // For /dev/shm, where Python keeps its semaphores.
};

// A container, as its keeper holds it. The keeper exits afterwards, so nothing is ever freed.
struct container {
    const struct engine *engine;
    const char *name;
    struct engine_call call; // The engine's `run`. Its id is 0 if there is none.
    int door;
    pid_t usher, program; // As the host numbers them.
    int scratch, shared;  // Its /tmp and its /dev/shm.
    struct arena arena;
};

// Gives it the caller's standard output, PROCESS_SOCKET and PROCESS_ANSWERS, and returns when the
// program is confined and waits for container_release. It gives up if `lifeline` can be read.
// Remove the container afterwards, even if this fails.
bool container_start(struct container *container, const struct launch *launch, int lifeline,
                     struct error *error);
void container_release(const struct container *container);

// Kills whatever still runs. Returns the program's exit status, or 128 plus its signal; or -1 if
// the container was killed from outside.
int container_stop(const struct container *container);

// Returns once the engine has removed it.
void container_remove(struct container *container);

// Clears up after a crash that took Fray, its keepers and the engine's commands all at once.
void container_sweep(const struct engine *engine);

// The words of the engine's `run`, given the host's path of the door; or NULL.
const char *const *container_command(const struct launch *launch, const char *name,
                                     const char *door, struct arena *arena, struct error *error);
