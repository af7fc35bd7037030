#include "worker/examination.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/string_list.h"
#include "queue/assignment.h"
#include "server/child.h"

// It says on standard error what is wrong.
static json_t *try_sandbox(struct error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        error_system(error, "cannot start a process");
        return NULL;
    }
    pid_t child = child_spawn(FRAY_STRINGS("internal", "machine"),
                              (const int[]){-1, ends[1], STDERR_FILENO}, 3, error);
    close(ends[1]);
    json_t *languages = child ? json_loadfd(ends[0], 0, NULL) : NULL;
    close(ends[0]);
    int status = 0;
    if (child && (waitpid(child, &status, 0) != child || status != 0 || !languages)) {
        error_set(error, ERROR_SYSTEM,
                  "this machine cannot confine bots, and so takes no jobs; fray doctor says more");
        json_decref(languages);
        return NULL;
    }
    return languages;
}

static bool make_cache(struct outpost *outpost, struct error *error) {
    struct outpost_settings *settings = &outpost->settings;
    struct arena *arena = &outpost->arena;
    if (!disk_make_folder(arena_format(arena, "%s/stock", settings->cache), error) ||
        !disk_check_writable(arena_format(arena, "%s/stock/.locks", settings->cache), error)) {
        return error_append(error, "; --cache DIR chooses another folder");
    }
    settings->cache = disk_absolute(settings->cache, arena);
    outpost->stock = arena_format(arena, "%s/stock", settings->cache);
    outpost->depot = arena_format(arena, "%s/media", settings->cache);
    return true;
}

static const char *hash_mounts(struct outpost *outpost, struct error *error) {
    struct files *mounted = files_without_game();
    const char *hash = NULL;
    if (files_mount_all(mounted, outpost->settings.mounts, error)) {
        outpost->mounts = strings_copy(files_mount_paths(mounted), &outpost->arena);
        hash = assignment_hash_mounts(mounted, &outpost->arena);
    }
    files_free(mounted);
    return hash;
}

json_t *outpost_examine(struct outpost *outpost, struct error *error) {
    const char *mounts = make_cache(outpost, error) ? hash_mounts(outpost, error) : NULL;
    json_t *languages = mounts ? try_sandbox(error) : NULL;
    if (!languages) {
        return NULL;
    }
    return json_pack("{ss ss ss si so}", "build", assignment_build(&outpost->arena), "mounts",
                     mounts, "name", outpost->settings.name, "jobs", outpost->settings.lanes,
                     "languages", languages);
}
