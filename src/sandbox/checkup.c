#include "sandbox/checkup.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/places.h"
#include "fray/game.h"
#include "sandbox/bubblewrap.h"
#include "sandbox/container.h"
#include "sandbox/job.h"
#include "sandbox/kernel_file.h"
#include "sandbox/ulimits.h"

enum {
    TRIAL_SECONDS = 30,
    FREEZE_US = 50000,
    FREEZE_TRIES = 20,
};

// As sdk/probes/limits.sh expects them.
static const struct limits TRIAL_LIMITS = {.memory_mib = 32, .processes = 8, .disk_mib = 2};
static const char *const ENVIRONMENT[] = {"PATH=/usr/bin:/bin", NULL};

// Settings that keep users from making namespaces.
static const struct obstacle {
    const char *setting, *value, *cure;
} OBSTACLES[] = {
    {"kernel/apparmor_restrict_unprivileged_userns", "1\n",
     "AppArmor restricts user namespaces, as on Ubuntu 24.04: give /usr/bin/bwrap a profile with "
     "`userns,` (see docs/sandbox.md), or run `sudo sysctl "
     "kernel.apparmor_restrict_unprivileged_userns=0`"},
    {"kernel/unprivileged_userns_clone", "0\n",
     "user namespaces are off: run `sudo sysctl kernel.unprivileged_userns_clone=1`"},
    {"user/max_user_namespaces", "0\n",
     "user namespaces are off: run `sudo sysctl user.max_user_namespaces=15000`"},
};

void checkup_report(const struct examiner *examiner, enum grade grade, const char *subject,
                    const char *format, ...) {
    struct error text;
    va_list list;
    va_start(list, format);
    error_set_list(&text, ERROR_NONE, format, list);
    va_end(list);
    examiner->hear(examiner->data, grade, subject, text.message);
}

static const char *find_cure(void) {
    for (size_t i = 0; i < COUNT_OF(OBSTACLES); i++) {
        struct kernel_file file;
        if (strcmp(kernel_file_read(&file, "/proc/sys/%s", OBSTACLES[i].setting),
                   OBSTACLES[i].value) == 0) {
            return OBSTACLES[i].cure;
        }
    }
    return "it needs bubblewrap 0.8 or later, util-linux's prlimit, and leave to make namespaces, "
           "which a container or a chroot may lack";
}

static const char *const *environment_for(const struct image *image) {
    return image ? image->environment.items : ENVIRONMENT;
}

// Trials run in the first base that the engine has. If it has none, the error is the first's.
static const struct image *find_any_base(struct arena *arena, struct error *error) {
    struct engine engine;
    struct error later;
    const struct language *first =
        engine_open(&engine, arena, error) ? languages_read(arena, error) : NULL;
    const struct image *image = NULL;
    for (const struct language *each = first; each && !image; each = each->next) {
        image = image_find_base(&engine, each, arena, each == first ? error : &later);
    }
    return image;
}

// On failure, the error is the last line that the job printed, or else how it ended.
static bool run_confined(const char *const *arguments, const struct confinement *confinement,
                         struct error *ending, struct error *error) {
    struct job job = {{arguments, environment_for(confinement->image), .confinement = confinement},
                      .seconds = TRIAL_SECONDS};
    struct job_report report;
    bool succeeded = job_run(&job, &report, ending);
    report.log.size -= report.log.size > 0 && report.log.bytes[report.log.size - 1] == '\n';
    const char *log = buffer_string(&report.log);
    const char *line = strrchr(log, '\n') ? strrchr(log, '\n') + 1 : log;
    error_set(error, ERROR_SYSTEM, "%s", line[0] || succeeded ? line : ending->message);
    job_report_free(&report);
    return succeeded;
}

static bool try_container(struct limits limits, struct error *error) {
    struct arena arena = {0};
    struct error ending;
    struct confinement confinement = {.image = find_any_base(&arena, error), .limits = limits};
    bool works = confinement.image &&
                 run_confined(FRAY_STRINGS("/bin/sh", "-c", ":"), &confinement, &ending, error);
    if (works) {
        error->code = ERROR_NONE;
        container_sweep(&confinement.image->engine);
    } else if (confinement.image) {
        error_append(error, "; see \"What the machine needs\" in docs/containers.md");
    }
    arena_free(&arena);
    return works || error_prefix(error, "the sandbox does not work: ");
}

bool checkup_sandbox(struct limits limits, struct error *error) {
    if (engine_is_chosen()) {
        return try_container(limits, error);
    }
    struct error ending;
    if (run_confined(FRAY_STRINGS("true"), &(struct confinement){.limits = limits}, &ending,
                     error)) {
        error->code = ERROR_NONE;
        return true;
    }
    struct arena arena = {0};
    // These errors say themselves what to do.
    if (!strstr(error->message, "FRAY_CGROUP") && process_find_program("bwrap", &arena) &&
        ulimits_check(limits, &ending)) {
        error_append(error, "; %s", find_cure());
    }
    arena_free(&arena);
    return error_prefix(error, "the sandbox does not work: ");
}

struct trial {
    const char *subject;
    const char *name;   // In the script.
    const char *ending; // How the keeper must end it, or NULL if it must succeed.
    const char *promise;
};

static void run_trial(const struct examiner *examiner, const struct trial *trial,
                      const struct image *image, struct arena *arena) {
    const char *script = disk_absolute(places_shared(arena, "sdk/probes/limits.sh"), arena);
    struct buffer text = {0};
    struct error ending;
    struct error error;
    bool held = false;
    if (disk_read(script ? script : "limits.sh", DISK_MAX_FILE_SIZE, &text, &error)) {
        bool succeeded = run_confined(
            FRAY_STRINGS("sh", "-c", buffer_string(&text), "sh", trial->name, script),
            &(struct confinement){
                .image = image, .hidden = FRAY_STRINGS(script), .limits = TRIAL_LIMITS},
            &ending, &error);
        held = trial->ending ? !succeeded && strstr(ending.message, trial->ending) : succeeded;
    }
    if (held) {
        checkup_report(examiner, GRADE_OK, trial->subject, "%s", trial->promise);
    } else {
        checkup_report(
            examiner, GRADE_FAILED, trial->subject, "not in force: %s (%s). It needs %s",
            trial->promise, error.message[0] ? error.message : "the trial got past it",
            image ? "Linux 5.19 or later with Landlock, an engine that can make cgroups, and "
                    "coreutils in the image"
                  : "Linux 5.14 or later, with user namespaces, seccomp and CONFIG_PROC_CHILDREN");
    }
    buffer_free(&text);
}

// To be frozen, a process must first get a processor, which on a busy machine takes a while.
static bool comes_to_rest(const struct process *process) {
    for (int tries = 0; tries < FREEZE_TRIES; tries++) {
        int64_t before = process_cpu_time(process);
        usleep(FREEZE_US);
        if (process_cpu_time(process) == before && !process_is_runnable(process)) {
            return true;
        }
    }
    return false;
}

static void try_freezing(const struct examiner *examiner, const struct image *image) {
    struct launch launch = {
        FRAY_STRINGS("sh", "-c", "echo; while :; do :; done"), environment_for(image),
        .confinement = &(struct confinement){.image = image, .limits = PLAY_LIMITS}};
    struct process process;
    struct error error;
    if (!process_start(&process, &launch, &error)) {
        checkup_report(examiner, GRADE_FAILED, "freezing", "%s", error.message);
        return;
    }
    poll(&(struct pollfd){process.output, POLLIN, 0}, 1, TRIAL_SECONDS * 1000);
    process_freeze(&process, true);
    bool still = comes_to_rest(&process);
    checkup_report(examiner, still ? GRADE_OK : GRADE_FAILED, "freezing",
                   "a bot %s between its turns", still ? "does not run" : "goes on running");
    if (image && process_has_exact_time(&process)) {
        checkup_report(examiner, GRADE_OK, "cgroup", "the container's own times a bot");
    } else if (image) {
        checkup_report(examiner, GRADE_NOTE, "cgroup",
                       "the container has none of version 2 to itself, so /proc times a bot");
    } else if (!process_has_cgroup(&process)) {
        checkup_report(examiner, GRADE_NOTE, "cgroup",
                       "none can be made, so signals freeze a bot and /proc times it. To have one: "
                       "systemd-run --user --scope -p Delegate=yes fray ...");
    } else if (!cgroup_limit(&process.cgroup, PLAY_LIMITS)) {
        checkup_report(examiner, GRADE_NOTE, "cgroup",
                       "it times and freezes a bot, but has no memory controller, so a watch holds "
                       "that limit. To have one, set FRAY_CGROUP: see docs/sandbox.md");
    } else {
        checkup_report(examiner, GRADE_OK, "cgroup", "it times, freezes and limits a bot");
    }
    process_stop(&process, &error);
}

void checkup_limits(const struct examiner *examiner) {
    struct arena arena = {0};
    struct error error;
    const struct image *image = engine_is_chosen() ? find_any_base(&arena, &error) : NULL;
    if (engine_is_chosen() && !image) {
        checkup_report(examiner, GRADE_FAILED, "limits", "%s", error.message);
        arena_free(&arena);
        return;
    }
    const struct trial trials[] = {
        {"user", "user", NULL, "a bot is not root, and has no capabilities"},
        {"system calls", "calls", NULL, "a seccomp filter refuses all that are not listed"},
        {"network", "network", NULL, "there is none"},
        {"files", "files", NULL, "the host's are out of sight, and only /tmp can be written"},
        {"memory", "allocation", NULL,
         arena_format(&arena, "a process is refused more than the limit (default: %d MiB)",
                      PLAY_LIMITS.memory_mib)},
        {"memory", "memory", "of memory", "processes that pass it together are stopped"},
        {"processes", "processes", NULL,
         arena_format(&arena, "none starts past the limit (default: %d)", PLAY_LIMITS.processes)},
        {"disk", "disk", NULL,
         arena_format(&arena, "/tmp is full at the limit (default: %d MiB)", PLAY_LIMITS.disk_mib)},
        {"disk", "inodes", "files",
         arena_format(&arena, "a bot with more than %d files is stopped", BUBBLEWRAP_MAX_FILES)},
        {"leftovers", "leftovers", NULL, "a bot's children end with it"},
    };
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        run_trial(examiner, &trials[i], image, &arena);
    }
    try_freezing(examiner, image);
    arena_free(&arena);
}
