// Parsing a command's arguments.
#include "cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "cli/config.h"

static size_t count_flags(const struct flag *flags) {
    size_t count = 0;
    while (flags && flags[count].name) {
        count++;
    }
    return count;
}

const struct flag *command_flags(const struct command *command, struct arena *arena) {
    size_t own = count_flags(command->flags);
    size_t count = own + count_flags(command->shared_flags);
    struct flag *flags = ARENA_ARRAY(arena, struct flag, count + 1);
    for (size_t i = 0; i < count; i++) {
        flags[i] = i < own ? command->flags[i] : command->shared_flags[i - own];
    }
    return flags;
}

int arguments_place(const struct arguments *arguments, const char *name) {
    int place = 0;
    while (arguments->flags[place].name && strcmp(arguments->flags[place].name, name) != 0) {
        place++;
    }
    return place;
}

static int find_flag(const struct arguments *arguments, const char *name, struct error *error) {
    int place = arguments_place(arguments, name);
    if (arguments->flags[place].name) {
        return place;
    }
    struct spelling spelling = {.typed = name};
    for (int i = 0; i < place; i++) {
        spelling_offer(&spelling, arguments->flags[i].name);
    }
    error_set(error, ERROR_USAGE, "`fray %s` has no flag %s", arguments->command->name, name);
    spelling_advise(&spelling, error);
    return -1;
}

// "--name=no" undoes what a configuration file has switched on.
static bool take_switch(struct arguments *arguments, int place, const char *value,
                        struct error *error) {
    const char *name = arguments->flags[place].name;
    bool on;
    if (!config_is_taken(arguments)) {
        return error_set(error, ERROR_USAGE, "%s takes no value", name);
    }
    if (!config_read_switch(name, value, &on, error)) {
        return false;
    }
    arguments->values[place][0] = on ? name : NULL;
    return true;
}

// Takes "--name", "--name VALUE" or "--name=VALUE". Returns how many arguments that was, or 0.
static int take_flag(struct arguments *arguments, char *const *given, struct error *error) {
    size_t size = strcspn(given[0], "=");
    bool joined = given[0][size] == '=';
    int place = find_flag(arguments, arena_copy(&arguments->arena, given[0], size), error);
    if (place < 0) {
        return 0;
    }
    const struct flag *flag = &arguments->flags[place];
    arguments->settled[place] = true;
    if (joined && !flag->value) {
        return take_switch(arguments, place, given[0] + size + 1, error);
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

static bool check_word_count(const struct arguments *arguments, struct error *error) {
    const struct command *command = arguments->command;
    bool too_many = arguments->word_count > command->most_words;
    if (!too_many && arguments->word_count >= command->least_words) {
        return true;
    }
    error_set(error, ERROR_USAGE, "usage: fray %s%s%s; add --help for its flags", command->name,
              command->words[0] ? " " : "", command->words);
    return too_many &&
           error_prefix(error, "'%s' is a word too many; ", arguments->words[command->most_words]);
}

bool arguments_parse(struct arguments *arguments, const struct command *command, int count,
                     char *const *given, struct error *error) {
    *arguments = (struct arguments){.command = command};
    arguments->words = ARENA_ARRAY(&arguments->arena, const char *, (size_t)count + 1);
    arguments->flags = command_flags(command, &arguments->arena);
    size_t flag_count = arguments->flag_count = count_flags(arguments->flags);
    arguments->settled = ARENA_ARRAY(&arguments->arena, bool, flag_count);
    arguments->values = ARENA_ARRAY(&arguments->arena, const char **, flag_count);
    for (size_t i = 0; i < flag_count; i++) {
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
    return check_word_count(arguments, error) && config_apply(arguments, error);
}

const char *arguments_text(const struct arguments *arguments, int flag) {
    const char *last = NULL;
    for (const char **value = arguments->values[flag]; *value; value++) {
        last = *value;
    }
    return last;
}

const char *const *arguments_all(const struct arguments *arguments, const char *name) {
    return arguments->values[arguments_place(arguments, name)];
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
                     arguments->flags[flag].name, low, high, text);
}
