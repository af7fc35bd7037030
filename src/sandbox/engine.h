// The container engine: the Docker or Podman command, where one was chosen in place of bubblewrap.
#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "sandbox/words.h"

enum {
    ENGINE_SECONDS = 120 // For one command, such as the making of an image.
};

// Marks Fray's containers and images.
#define ENGINE_LABEL "fray.sandbox=bot"

struct engine {
    const char *program; // Its path.
    const char *name;    // As a user would type it.
    bool is_podman;
};

// Chooses the sandbox for this process, and through the environment for all that it starts. The
// command is a name on PATH or a path; NULL chooses bubblewrap.
bool engine_choose(const char *command, struct error *error);
bool engine_is_chosen(void);

// Finds the chosen one, and sees that it answers. All failures here are ERROR_SYSTEM.
bool engine_open(struct engine *engine, struct arena *arena, struct error *error);

// Runs one of its commands to the end, and appends what it prints to `out`, unless that is NULL.
bool engine_run(const struct engine *engine, const char *const *words, struct buffer *out,
                struct error *error);

// A command that is under way. It goes on if Fray is killed, and so cleans up after itself.
struct engine_call {
    pid_t id;
    int exited; // Readable once it has.
    int output, complaints;
};

bool engine_start(const struct engine *engine, const char *const *words, struct engine_call *call,
                  struct error *error);

// Kills it if it has not exited in time. On failure, the error is the engine's own complaint.
bool engine_finish(struct engine_call *call, int seconds, struct buffer *out, struct error *error);
