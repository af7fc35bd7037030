// fray internal manual: every command and flag in roff, for the middle of packaging/fray.1.in.
#include <stdio.h>

#include "cli/command.h"

// In roff a bare dash may become a hyphen, which cannot be pasted into a shell.
static void print_escaped(const char *text) {
    for (const char *next = text; *next; next++) {
        if (*next == '.' && (next == text || next[-1] == '\n')) {
            fputs("\\&", stdout); // Or the line would be a request.
        }
        switch (*next) {
        case '-':
            fputs("\\-", stdout);
            break;
        case '\\':
            fputs("\\e", stdout);
            break;
        case '\'':
            fputs("\\(aq", stdout);
            break;
        case '~':
            fputs("\\(ti", stdout);
            break;
        default:
            putchar(*next);
        }
    }
}

static void print_between(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    print_escaped(text);
    fputs(after, stdout);
}

static void print_command(const struct command *command, struct arena *arena) {
    print_between(".SS fray ", command->name, command->words[0] ? " " : "");
    print_between("", command->words, "\n");
    print_between("", command->summary, "\n");
    if (command->details) {
        print_between(".PP\n", command->details, "\n");
    }
    for (const struct flag *flag = command_flags(command, arena); flag->name; flag++) {
        print_between(".TP\n\\fB", flag->name, "\\fR");
        if (flag->value) {
            print_between(" \\fI", flag->value, "\\fR");
        }
        print_between("\n", flag->help, "\n");
    }
}

static bool run(struct arguments *arguments, struct error *error) {
    (void)error;
    for (const struct command *const *each = commands_shown(&arguments->arena); *each; each++) {
        print_command(*each, &arguments->arena);
    }
    return true;
}

const struct command INTERNAL_MANUAL_COMMAND = {
    .name = "internal manual",
    .words = "",
    .summary = "print the commands' part of the manual page",
    .hidden = true,
    .run = run,
};
