// Parsing a command's arguments.
#include "cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"

static int find_flag(const struct command *command, const char *name, struct error *error) {
    struct spelling spelling = {.typed = name};
    for (int i = 0; command->flags && command->flags[i].name; i++) {
        if (strcmp(command->flags[i].name, name) == 0) {
            return i;
        }
        spelling_offer(&spelling, command->flags[i].name);
    }
    error_set(error, ERROR_USAGE, "`fray %s` has no flag %s", command->name, name);
    spelling_advise(&spelling, error);
    return -1;
}

// Takes "--name", "--name VALUE" or "--name=VALUE". Returns how many arguments that was, or 0.
static int take_flag(struct arguments *arguments, char *const *given, struct error *error) {
    size_t size = strcspn(given[0], "=");
    bool joined = given[0][size] == '=';
    int place = find_flag(arguments->command, arena_copy(&arguments->arena, given[0], size), error);
    if (place < 0) {
        return 0;
    }
    const struct flag *flag = &arguments->command->flags[place];
    if (joined && !flag->value) {
        return error_set(error, ERROR_USAGE, "%s takes no value", flag->name);
    }
    const char *value = joined ? given[0] + size + 1 : given[flag->value ? 1 : 0];
    if (!value) {
        return error_set(error, ERROR_USAGE, "%s needs a value: %s", flag->name, flag->value);
    }
    const char **end = arguments->values[place];
    while (*end) {
        end++;
    }
    *end = value;
    return flag->value && !joined ? 2 : 1;
}

bool arguments_parse(struct arguments *arguments, const struct command *command, int count,
                     char *const *given, struct error *error) {
    *arguments = (struct arguments){.command = command};
    arguments->words = ARENA_ARRAY(&arguments->arena, const char *, (size_t)count + 1);
    for (int i = 0; command->flags && command->flags[i].name; i++) {
        arguments->values[i] = ARENA_ARRAY(&arguments->arena, const char *, (size_t)count + 1);
    }
    bool only_words = false;
    for (int i = 0, taken = 1; i < count; i += taken) {
        taken = 1;
        if (only_words || given[i][0] != '-') {
            arguments->words[arguments->word_count++] = given[i];
        } else if (strcmp(given[i], "--") == 0) {
            only_words = true;
        } else {
            taken = take_flag(arguments, given + i, error);
        }
        if (taken == 0) {
            return false;
        }
    }
    return (arguments->word_count >= command->least_words &&
            arguments->word_count <= command->most_words) ||
           error_set(error, ERROR_USAGE, "usage: fray %s %s", command->name, command->words);
}

const char *arguments_text(const struct arguments *arguments, int flag) {
    const char *last = NULL;
    for (const char **value = arguments->values[flag]; *value; value++) {
        last = *value;
    }
    return last;
}

bool arguments_number(const struct arguments *arguments, int flag, int64_t low, int64_t high,
                      int64_t *number, struct error *error) {
    const char *text = arguments_text(arguments, flag);
    if (!text) {
        return true;
    }
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return (end != text && !*end && errno == 0 && *number >= low && *number <= high) ||
           error_set(error, ERROR_USAGE,
                     "%s: expected a whole number from %" PRId64 " to %" PRId64 ", got '%s'",
                     arguments->command->flags[flag].name, low, high, text);
}
