#include "worker/stage.h"

#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/string_list.h"
#include "runner/venue.h"
#include "server/child.h"

enum {
    PARTING_MS = 2000
};

static const char *const *arguments_of(struct stage *stage, const struct outpost *outpost,
                                       const struct assignment *assignment, const char *game) {
    struct arena *arena = &stage->arena;
    const char *const *words =
        strings_with(FRAY_STRINGS("internal", "rooms", game, assignment->location, "--depot",
                                  outpost->depot, "--data", outpost->settings.cache),
                     assignment->trusted ? "--trust" : NULL, arena);
    for (const char *const *mount = outpost->mounts; *mount; mount++) {
        words = strings_with(words, arena_format(arena, "--mount=%s", *mount), arena);
    }
    return words;
}

static bool start(struct stage *stage, const char *const *arguments, struct error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return error_system(error, "cannot start a process");
    }
    stage->socket = ends[0];
    stage->trail = venue_make_trail();
    const int descriptors[] = {
        -1, -1, STDERR_FILENO, [VENUE_SOCKET] = ends[1], [VENUE_TRAIL] = stage->trail};
    stage->process = child_spawn(arguments, descriptors, VENUE_TRAIL + 1, error);
    close(ends[1]);
    if (!stage->process) {
        close(stage->socket);
        close(stage->trail);
    }
    return stage->process;
}

// Nothing is said between two matches, so one that can be read has died.
static bool is_fit(const struct stage *stage, const char *version) {
    return stage->process && strcmp(stage->version, version) == 0 &&
           poll(&(struct pollfd){stage->socket, POLLIN, 0}, 1, 0) == 0;
}

bool stage_set(struct stage *stage, const struct assignment *assignment, struct uplink *uplink,
               const char *job, struct error *error) {
    if (is_fit(stage, assignment->version)) {
        return true;
    }
    stage_clear(stage);
    stage->hold = stock_hold(uplink->outpost);
    stage->version = arena_string(&stage->arena, assignment->version);
    const char *game = stock_game(&(struct requisition){uplink, job, &stage->hold, &stage->arena},
                                  assignment->version, assignment->entry, error);
    return game && start(stage, arguments_of(stage, uplink->outpost, assignment, game), error);
}

void stage_send(struct stage *stage, struct span notes) {
    disk_write_all(stage->socket, notes);
}

void stage_tell(struct stage *stage, const struct note *note) {
    struct buffer bytes = {0};
    note_write(&bytes, note);
    stage_send(stage, buffer_span(&bytes));
    buffer_free(&bytes);
}

void stage_strike(struct stage *stage, struct result *loss) {
    if (stage->process) {
        int status = 0;
        kill(-stage->process, SIGKILL);
        waitpid(stage->process, &status, 0);
        if (loss) {
            venue_report_loss(stage->trail, status, loss);
        }
        close(stage->socket);
        close(stage->trail);
    }
    cache_close(&stage->hold);
    arena_free(&stage->arena);
    *stage = (struct stage){0};
}

void stage_clear(struct stage *stage) {
    if (stage->process) {
        shutdown(stage->socket, SHUT_WR);
        poll(&(struct pollfd){stage->socket, POLLIN, 0}, 1, PARTING_MS);
    }
    stage_strike(stage, NULL);
}
