// fray internal machine: tells a contest whether uploads can be confined here, and in what
// languages.
#include <stdio.h>

#include "base/json.h"
#include "cli/command.h"
#include "sandbox/build.h"
#include "sandbox/checkup.h"

static void write_language(struct buffer *out, struct workshop *workshop,
                           struct language *language) {
    struct error problem;
    bool found = workshop_toolchain(workshop, language, &problem);
    json_open_object(out);
    json_member_text(out, "name", language->name);
    json_member_text(out, "entry", language->entry);
    json_member_text(out, "problem", found ? NULL : problem.message);
    buffer_byte(out, '}');
}

static bool run(struct arguments *arguments, struct error *error) {
    (void)arguments;
    struct workshop workshop = {0};
    struct buffer out = {0};
    struct language *language =
        checkup_sandbox(PLAY_LIMITS, error) ? workshop_languages(&workshop, error) : NULL;
    bool usable = language;
    for (buffer_byte(&out, '['); language; language = language->next) {
        write_language(&out, &workshop, language);
    }
    printf("%s]\n", buffer_string(&out));
    buffer_free(&out);
    workshop_close(&workshop);
    return usable;
}

const struct command INTERNAL_MACHINE_COMMAND = {
    .name = "internal machine",
    .words = "",
    .summary = "try the sandbox, and print the languages",
    .flags = (const struct flag[]){{0}},
    .hidden = true,
    .run = run,
};
