// Does the rig's chores in this process. The linker puts __wrap_chores_run in place of the server's
// own.
#include <stdlib.h>

#include "base/disk.h"
#include "base/memory.h"
#include "rig.h"
#include "server/chores.h"

struct errand {
    uv_work_t later;
    struct chore chore;
    struct buffer output;
    struct error failure;
};

static void do_nothing(uv_work_t *later) {
    (void)later;
}

static void report(uv_work_t *later, int status) {
    (void)status;
    struct errand *errand = later->data;
    errand->chore.done(errand->chore.data, buffer_span(&errand->output),
                       errand->failure.code ? &errand->failure : NULL);
    buffer_free(&errand->output);
    free(errand);
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
void __wrap_chores_run(struct chores *chores, const struct chore *chore) {
    (void)chores;
    struct errand *errand = memory_zeroed(sizeof *errand);
    *errand = (struct errand){.later.data = errand, .chore = *chore};
    const char *const *words = chore->arguments;
    if (strcmp(words[1], "describe") == 0 && rig_has_game(disk_name_of(words[2]))) {
        REQUIRE_DONE(edition_describe(&errand->output, words[2], (const char *const[]){NULL},
                                      words[3], (struct scrutiny){0}, &errand->failure),
                     &errand->failure);
        errand->failure.code = ERROR_NONE;
    } else {
        error_set(&errand->failure, ERROR_SYSTEM, "the rig starts no process");
    }
    REQUIRE(uv_queue_work(uv_default_loop(), &errand->later, do_nothing, report) == 0);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
