#include "assets/settings.h"

#include <math.h>

#include "base/spelling.h"

const char *settings_with_ending(struct asset_reading *reading, const char *name,
                                 const char *ending) {
    const char *dot = strrchr(name, '.');
    int length = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - name) : strlen(name));
    return arena_format(reading->arena, "%.*s%s", length, name, ending);
}

struct json_file settings_read_json(struct asset_reading *reading, const char *name,
                                    struct error *error) {
    struct json_file read = {asset_read_file(reading, name, error), NULL};
    if (read.file && !json_file_parse(&read, "a JSON object", error)) {
        json_decref(read.root);
        read.root = NULL;
    }
    return read;
}

struct json_file settings_read_beside(struct asset_reading *reading, const char *name,
                                      const char *ending) {
    const char *found = asset_find_file(reading, settings_with_ending(reading, name, ending));
    if (!found) {
        return (struct json_file){0};
    }
    struct error error;
    struct json_file read = settings_read_json(reading, found, &error);
    if (!read.root) {
        asset_warn(reading, "its settings are skipped: %s", error.message);
    }
    return read;
}

struct setting setting_member(struct setting parent, const char *key) {
    parent.value = json_object_get(parent.value, key);
    if (parent.value) {
        parent.path = arena_format(parent.reading->arena, "%s%s%s", parent.path,
                                   parent.path[0] ? "." : "", key);
    }
    return parent;
}

bool setting_refuse(struct setting setting, const char *format, ...) {
    if (setting.value) {
        struct error expected;
        va_list list;
        va_start(list, format);
        error_set_list(&expected, ERROR_VALUE, format, list);
        va_end(list);
        asset_warn(setting.reading, "%s: %s is skipped: expected %s", setting.file, setting.path,
                   expected.message);
    }
    return false;
}

static int find_choice(const char *const *choices, const char *text) {
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], text) == 0) {
            return i;
        }
    }
    return -1;
}

static void warn_of_unknown(struct setting setting, const char *what, const char *typed,
                            const char *const *choices) {
    struct spelling spelling = {.typed = typed};
    struct error words;
    spelling_offer_all(&spelling, choices);
    error_set(&words, ERROR_VALUE, "%s is skipped: there is no such %s", setting.path, what);
    spelling_advise(&spelling, &words);
    asset_warn(setting.reading, "%s: %s", setting.file, words.message);
}

bool setting_check_object(struct setting setting, const char *const *fields) {
    if (!json_is_object(setting.value)) {
        return setting_refuse(setting, "an object");
    }
    const char *key;
    json_t *value;
    json_object_foreach(setting.value, key, value) {
        if (find_choice(fields, key) < 0) {
            warn_of_unknown(setting_member(setting, key), "setting", key, fields);
        }
    }
    return true;
}

int setting_read_choice(struct setting setting, const char *const *choices) {
    const char *text = json_is_string(setting.value) ? json_string_value(setting.value) : "";
    int choice = find_choice(choices, text);
    if (setting.value && choice < 0) {
        warn_of_unknown(setting, "value", text, choices);
    }
    return choice;
}

void setting_read_word(struct setting setting, const char **word, const char *const *choices) {
    int choice = setting_read_choice(setting, choices);
    *word = choice < 0 ? *word : choices[choice];
}

bool setting_is_within(const json_t *value, double least, double most) {
    return json_is_number(value) && json_number_value(value) >= least &&
           json_number_value(value) <= most;
}

bool setting_is_whole(const json_t *value, int least, int most) {
    return setting_is_within(value, least, most) &&
           json_number_value(value) == floor(json_number_value(value));
}

bool setting_read_whole(struct setting setting, int *number, int least, int most) {
    if (!setting_is_whole(setting.value, least, most)) {
        return setting_refuse(setting, "a whole number from %d to %d", least, most);
    }
    *number = (int)json_number_value(setting.value);
    return true;
}

void setting_read_positive(struct setting setting, double *number, int most) {
    if (setting_is_within(setting.value, 1e-6, most)) {
        *number = json_number_value(setting.value);
    } else {
        setting_refuse(setting, "a number above 0, up to %d", most);
    }
}
