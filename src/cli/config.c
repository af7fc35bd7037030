// Reading configuration files into a command's arguments.
#include "cli/config.h"

#include "base/disk.h"
#include "base/spelling.h"
#include "base/string_list.h"
#include "base/text.h"

enum {
    DASHES = 2 // Before a flag's name. A file leaves them out.
};

struct reading {
    struct arguments *arguments;
    const char *file, *folder;
    int line;
    bool *named; // For each flag, whether this file has it.
};

bool config_is_taken(const struct arguments *arguments) {
    return arguments->flags[arguments_place(arguments, "--config")].name;
}

static int find_setting(struct arguments *arguments, const char *name, struct error *error) {
    int place = arguments_place(arguments, arena_format(&arguments->arena, "--%s", name));
    if (strcmp(name, "config") == 0) {
        error_set(error, ERROR_USAGE, "one file cannot name another; repeat --config instead");
        return -1;
    }
    if (arguments->flags[place].name) {
        return place;
    }
    struct spelling spelling = {.typed = name + strspn(name, "-")};
    for (int i = 0; i < place; i++) {
        spelling_offer(&spelling, arguments->flags[i].name + DASHES);
    }
    error_set(error, ERROR_USAGE, "`fray %s` has no setting '%s'", arguments->command->name, name);
    spelling_advise(&spelling, error);
    return -1;
}

static void add_value(struct reading *reading, int place, const char *value) {
    struct arguments *arguments = reading->arguments;
    struct config_origin *origin = ARENA_ARRAY(&arguments->arena, struct config_origin, 1);
    *origin = (struct config_origin){reading->file, reading->line, &arguments->flags[place], value,
                                     arguments->origins};
    arguments->origins = origin;
    arguments->values[place] =
        (const char **)strings_with(arguments->values[place], value, &arguments->arena);
}

// A line is checked even if its flag is settled, so that a mistake does not lie in wait.
static bool take_setting(struct reading *reading, int place, const char *value,
                         struct error *error) {
    struct arguments *arguments = reading->arguments;
    const struct flag *flag = &arguments->flags[place];
    const char *name = flag->name + DASHES;
    bool on = true;
    if (flag->value && (!value || !*value)) {
        return error_set(error, ERROR_USAGE, "%s needs a value: %s = %s", name, name, flag->value);
    }
    if (!flag->value && value && !config_read_switch(name, value, &on, error)) {
        return false;
    }
    if (strings_count(arguments->values[place]) == CONFIG_MAX_VALUES) {
        return error_set(error, ERROR_USAGE, "%s is given over %d times", name, CONFIG_MAX_VALUES);
    }
    reading->named[place] = true;
    if (arguments->settled[place]) {
        return true;
    }
    if (flag->value) {
        add_value(reading, place, config_anchor(flag, value, reading->folder, &arguments->arena));
    } else if (on) {
        add_value(reading, place, flag->name);
    } else {
        arguments->values[place][0] = NULL;
    }
    return true;
}

static bool take_line(struct reading *reading, char *line, struct error *error) {
    const char *name;
    const char *value;
    if (!config_split_line(line, &name, &value, error)) {
        return false;
    }
    if (!*name) {
        return true;
    }
    int place = find_setting(reading->arguments, name, error);
    return place >= 0 && take_setting(reading, place, value, error);
}

static char *read_text(const char *file, struct arena *arena, struct error *error) {
    struct buffer text = {0};
    bool read = disk_read(file, CONFIG_MAX_SIZE, &text, error) || error_prefix(error, "--config: ");
    text_normalize(&text);
    text_from_latin1(&text);
    bool sound = read && (strlen(buffer_string(&text)) == text.size ||
                          error_set(error, ERROR_USAGE, "%s is not text; save it as UTF-8", file));
    char *copy = sound ? arena_string(arena, buffer_string(&text)) : NULL;
    buffer_free(&text);
    return copy;
}

static bool take_file(struct arguments *arguments, const char *file, struct error *error) {
    struct arena *arena = &arguments->arena;
    char *text = read_text(file, arena, error);
    if (!text) {
        return false;
    }
    const char *folder = disk_folder_of(file, arena);
    const char *absolute = disk_absolute(folder, arena);
    struct reading reading = {arguments, file, absolute ? absolute : folder,
                              .named = ARENA_ARRAY(arena, bool, arguments->flag_count)};
    for (reading.line = 1; text; reading.line++) {
        if (!take_line(&reading, strsep(&text, "\n"), error)) {
            return error_prefix(error, "%s:%d: ", file, reading.line);
        }
    }
    for (size_t i = 0; i < arguments->flag_count; i++) {
        arguments->settled[i] |= reading.named[i];
    }
    return true;
}

bool config_apply(struct arguments *arguments, struct error *error) {
    if (!config_is_taken(arguments)) {
        return true;
    }
    const char *const *files = arguments_all(arguments, "--config");
    for (size_t i = strings_count(files); i > 0; i--) {
        if (!take_file(arguments, files[i - 1], error)) {
            return false;
        }
    }
    return true;
}

// Whether the message begins "--room duel: ", and the value is "duel=arena" or the like.
static bool is_subject(const char *value, const char *after_flag) {
    const char *end = strstr(after_flag, ": ");
    size_t size = end && end > after_flag ? (size_t)(end - after_flag) - 1 : 0;
    return size > 0 && strncmp(value, after_flag + 1, size) == 0 && strchr("=,", value[size]);
}

// A message is about a line if it begins with its flag, or has its value; the longer, the surer.
// A short word may be there by chance, unlike a path or an address.
static size_t weigh_evidence(const struct config_origin *origin, const char *message,
                             struct arena *arena) {
    const char *value = origin->value;
    size_t size = strlen(origin->flag->name);
    bool leads = strncmp(message, origin->flag->name, size) == 0 && strchr(": ", message[size]);
    bool shown = (strpbrk(value, "/:") && strstr(message, value)) ||
                 (leads && (is_subject(value, message + size) ||
                            strstr(message, arena_format(arena, "'%s'", value))));
    return (shown ? strlen(value) : 0) + (leads ? ERROR_MESSAGE_SIZE : 0);
}

bool config_blame(struct arguments *arguments, struct error *error) {
    const struct config_origin *blamed = NULL;
    size_t most = 0;
    bool sure = false;
    for (const struct config_origin *each = arguments->origins; each; each = each->earlier) {
        size_t weight = weigh_evidence(each, error->message, &arguments->arena);
        if (weight > most) {
            blamed = each;
            most = weight;
            sure = true;
        } else if (blamed && weight == most && strcmp(each->value, blamed->value) != 0) {
            sure = false;
        }
    }
    return blamed && (sure ? error_prefix(error, "%s:%d: ", blamed->file, blamed->line)
                           : error_prefix(error, "%s: ", blamed->file));
}
