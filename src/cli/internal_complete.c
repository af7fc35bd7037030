// fray internal complete -- WORD...: what the last word of a command line could become.
//
// The scripts in packaging/completion/ call this, so they know no command or flag themselves. The
// first line says what the shell should add: "files", "folders" or "nothing". Each other is a
// choice, and perhaps a tab and its description. For "--flag=VALUE", the choices are of the value.
#include <stdio.h>

#include "base/memory.h"
#include "cli/command.h"
#include "contest/format.h"
#include "runner/game.h"
#include "sdk/sdk.h"

struct completion {
    const char *typed; // So far, of the last word.
    const char *paths;
    struct buffer lines; // From the end of the first.
    struct arena *arena;
};

static const char *const *list_players(struct arena *arena) {
    static const char *const NAMES[] = {"house", "random", NULL};
    (void)arena;
    return NAMES;
}

// A value is known by what the help calls it, or by its flag.
static const struct kind {
    const char *name;
    const char *paths;
    const char *const *(*list)(struct arena *arena);
} KINDS[] = {
    {"--format", "nothing", format_names},
    {"LANGUAGE", "nothing", sdk_language_names},
    {"GAME", "files", game_list_bundled},
    {"[NAME=]GAME", "files", game_list_bundled},
    {"PLAYER", "files", list_players},
    {"FILE", "files", NULL},
    {"PATH", "files", NULL},
    {"MOD", "files", NULL},
    {"OUT", "files", NULL},
    {"DIR", "folders", NULL},
    {"FOLDER", "folders", NULL},
};

// Each is offered once, though several commands begin with the same word.
static void offer(struct completion *completion, const char *choice, const char *description) {
    const char *line = arena_format(completion->arena, "\n%s%s%s\n", choice,
                                    description ? "\t" : "", description ? description : "");
    if (strncmp(choice, completion->typed, strlen(completion->typed)) == 0 &&
        !strstr(buffer_string(&completion->lines), line)) {
        buffer_text(&completion->lines, line + 1);
    }
}

// "PLAYER..." and "OUT.html" count as far as their dots.
static bool offer_kind(struct completion *completion, const char *name) {
    name = arena_copy(completion->arena, name, strcspn(name, ". "));
    for (const struct kind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        if (strcmp(kind->name, name) != 0) {
            continue;
        }
        completion->paths = kind->paths;
        const char *const *choices = kind->list ? kind->list(completion->arena) : NULL;
        for (; choices && *choices; choices++) {
            offer(completion, *choices, NULL);
        }
        return true;
    }
    return false;
}

static void offer_value(struct completion *completion, const struct flag *flag) {
    if (!offer_kind(completion, flag->name)) {
        offer_kind(completion, flag->value);
    }
}

// The last of a command's words stands for all that follow it.
static void offer_word(struct completion *completion, const struct command *command, int place) {
    const char *name = command->words;
    for (int i = 0; i < place && strchr(name, ' '); i++) {
        name = strchr(name, ' ') + 1;
    }
    offer_kind(completion, name);
}

// The flag that a word names, if it takes a value.
static const struct flag *find_valued(const struct flag *flags, const char *word) {
    size_t size = strcspn(word, "=");
    for (; flags->name; flags++) {
        if (flags->value && strncmp(flags->name, word, size) == 0 && !flags->name[size]) {
            return flags;
        }
    }
    return NULL;
}

// `given` is all that follows the command's name, up to and with the last word.
static void offer_arguments(struct completion *completion, const struct command *command,
                            const char *const *given) {
    const struct flag *flags = command_flags(command, completion->arena);
    const struct flag *waiting = NULL;
    bool only_words = false;
    int place = 0;
    for (; given[1]; given++) {
        if (waiting) {
            waiting = NULL;
        } else if (only_words || given[0][0] != '-') {
            place++;
        } else if (strcmp(given[0], "--") == 0) {
            only_words = true;
        } else if (!strchr(given[0], '=')) {
            waiting = find_valued(flags, given[0]);
        }
    }
    const char *equals = strchr(completion->typed, '=');
    if (!waiting && !only_words && equals) {
        waiting = find_valued(flags, completion->typed);
        completion->typed = waiting ? equals + 1 : completion->typed;
    }
    if (waiting) {
        offer_value(completion, waiting);
    } else if (place < command->most_words && (only_words || completion->typed[0] != '-')) {
        offer_word(completion, command, place);
    } else if (!only_words) {
        for (; flags->name; flags++) {
            offer(completion, flags->name, flags->help);
        }
        offer(completion, "--help", "explain this command");
    }
}

static void offer_line(struct completion *completion, const char *const *given) {
    for (const struct command *const *each = commands_shown(completion->arena); *each; each++) {
        const char *name = (*each)->name;
        const char *first = arena_copy(completion->arena, name, strcspn(name, " "));
        const char *second = strchr(name, ' ') ? strchr(name, ' ') + 1 : NULL;
        if (!given[1]) {
            offer(completion, first, second ? NULL : (*each)->summary);
        }
        if (!given[1] || strcmp(given[0], first) != 0) {
            continue;
        }
        if (!second) {
            offer_arguments(completion, *each, given + 1);
        } else if (!given[2]) {
            offer(completion, second, (*each)->summary);
        } else if (strcmp(given[1], second) == 0) {
            offer_arguments(completion, *each, given + 2);
        }
    }
    if (!given[1] && completion->typed[0] == '-') {
        offer(completion, "--help", "list the commands");
        offer(completion, "--version", "print the version");
    }
}

static bool run(struct arguments *arguments, struct error *error) {
    (void)error;
    struct completion completion = {arguments->words[arguments->word_count - 1], "nothing",
                                    .arena = &arguments->arena};
    buffer_byte(&completion.lines, '\n');
    offer_line(&completion, arguments->words);
    printf("%s%s", completion.paths, buffer_string(&completion.lines));
    buffer_free(&completion.lines);
    return true;
}

const struct command INTERNAL_COMPLETE_COMMAND = {
    .name = "internal complete",
    .words = "WORD...",
    .summary = "list what the last word of a command line could become",
    .least_words = 1,
    .most_words = INT32_MAX,
    .hidden = true,
    .run = run,
};
