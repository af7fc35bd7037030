#include "sandbox/engine.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/disk.h"
#include "fray/game.h"
#include "sandbox/process.h"

static const char VARIABLE[] = "FRAY_CONTAINERS";

enum {
    READ_SIZE = 4096,
    MAX_COMPLAINT_SIZE = 500, // Its end, where the cause is.
    CANNOT_RUN = 127,
};

bool engine_choose(const char *command, struct error *error) {
    if (command && (!command[0] || command[0] == '-')) {
        return error_set(error, ERROR_USAGE,
                         "--containers: expected podman, docker or the path of either, got '%s'",
                         command);
    }
    return (command ? setenv(VARIABLE, command, 1) : unsetenv(VARIABLE)) == 0 ||
           error_system(error, "cannot set %s", VARIABLE);
}

bool engine_is_chosen(void) {
    return getenv(VARIABLE);
}

// It goes by what the program says, as `docker` may be Podman under another name.
bool engine_open(struct engine *engine, struct arena *arena, struct error *error) {
    const char *chosen = getenv(VARIABLE);
    *engine = (struct engine){.name = arena_string(arena, chosen ? chosen : "")};
    engine->program = process_find_program(engine->name, arena);
    if (!engine->program || !disk_is_file(engine->program)) {
        return error_set(error, ERROR_SYSTEM,
                         "cannot find %s; install Podman or Docker, and give --containers its name "
                         "or its path",
                         engine->name);
    }
    struct buffer version = {0};
    bool answers = engine_run(engine, FRAY_STRINGS("version"), &version, error);
    const char *text = buffer_string(&version);
    engine->is_podman = memmem(text, strcspn(text, "\n"), "Podman", strlen("Podman"));
    buffer_free(&version);
    return answers || error_append(error, "; start the engine, and let this user use it");
}

_Noreturn static void become(const char *const *arguments, const struct engine_call *call) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    setsid();
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(call->output, STDOUT_FILENO);
    dup2(call->complaints, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    execv(arguments[0], (char *const *)arguments);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", arguments[0], strerror(errno));
    _exit(CANNOT_RUN);
}

static void release(const struct engine_call *call) {
    close(call->exited);
    close(call->output);
    close(call->complaints);
}

// It prints into files, as it would die of a pipe whose reader has gone.
bool engine_start(const struct engine *engine, const char *const *words, struct engine_call *call,
                  struct error *error) {
    struct arena arena = {0};
    struct words arguments = words_of(engine->program, &arena);
    words_add_all(&arguments, words, &arena);
    call->output = memfd_create("output", MFD_CLOEXEC);
    call->complaints = memfd_create("complaints", MFD_CLOEXEC);
    call->id = call->output >= 0 && call->complaints >= 0 ? fork() : -1;
    if (call->id == 0) {
        become(arguments.items, call);
    }
    call->exited = call->id > 0 ? (int)syscall(SYS_pidfd_open, call->id, 0) : -1;
    if (call->exited < 0) {
        error_system(error, "cannot start %s", engine->name);
        if (call->id > 0) {
            kill(call->id, SIGKILL);
            waitpid(call->id, NULL, 0);
        }
        release(call);
    }
    arena_free(&arena);
    return call->exited >= 0;
}

static void read_back(int file, struct buffer *out) {
    lseek(file, 0, SEEK_SET);
    for (ssize_t size; (size = read(file, buffer_reserve(out, READ_SIZE), READ_SIZE)) > 0;) {
        out->size += (size_t)size;
    }
}

static bool pass_on_complaint(const struct engine_call *call, struct error *error) {
    struct buffer text = {0};
    read_back(call->complaints, &text);
    for (size_t i = 0; i < text.size; i++) {
        text.bytes[i] = text.bytes[i] < ' ' ? ' ' : text.bytes[i];
    }
    while (text.size > 0 && text.bytes[text.size - 1] == ' ') {
        text.size--;
    }
    size_t skipped = text.size > MAX_COMPLAINT_SIZE ? text.size - MAX_COMPLAINT_SIZE : 0;
    error_set(error, ERROR_SYSTEM, "%s",
              text.size > 0 ? buffer_string(&text) + skipped : "it gave no reason");
    buffer_free(&text);
    return false;
}

bool engine_finish(struct engine_call *call, int seconds, struct buffer *out, struct error *error) {
    int ready;
    do {
        ready = poll(&(struct pollfd){call->exited, POLLIN, 0}, 1, seconds * 1000);
    } while (ready < 0 && errno == EINTR);
    if (ready <= 0) {
        kill(-call->id, SIGKILL);
    }
    int status = -1;
    while (waitpid(call->id, &status, 0) < 0 && errno == EINTR) {
    }
    if (out) {
        read_back(call->output, out);
    }
    bool succeeded = ready > 0 ? status == 0 || pass_on_complaint(call, error)
                               : error_set(error, ERROR_SYSTEM, "it took more than %d s", seconds);
    release(call);
    return succeeded;
}

bool engine_run(const struct engine *engine, const char *const *words, struct buffer *out,
                struct error *error) {
    struct engine_call call;
    return engine_start(engine, words, &call, error) &&
           (engine_finish(&call, ENGINE_SECONDS, out, error) ||
            error_prefix(error, "`%s %s` failed: ", engine->name, words[0]));
}
