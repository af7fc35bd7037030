// One line of a configuration file.
#include "cli/config.h"

#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/memory.h"

static const char *const SWITCH_WORDS[][2] = {
    {"no", "yes"}, {"false", "true"}, {"off", "on"}, {"0", "1"}};

// The size of the space that the text begins with, or 0. What is pasted from a page has odd ones.
static size_t space_size(const char *text) {
    int32_t point;
    ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &point);
    bool blank = size > 0 && (point == '\t' || utf8proc_category(point) == UTF8PROC_CATEGORY_ZS);
    return blank ? (size_t)size : 0;
}

static char *skip_spaces(char *text) {
    while (space_size(text) > 0) {
        text += space_size(text);
    }
    return text;
}

static bool is_over(char *rest) {
    rest = skip_spaces(rest);
    return !*rest || *rest == '#';
}

static bool cut_quoted(char *text, struct error *error) {
    char *end = strchr(text + 1, *text);
    if (!end) {
        return error_set(error, ERROR_USAGE, "the value's %c is never closed", *text);
    }
    *end = '\0';
    return is_over(end + 1) ||
           error_set(error, ERROR_USAGE,
                     "there is more after the closing quote; give each value a line of its own");
}

// A # is part of the value within a word, as in a colour, or within a string of JSON.
static void cut_plain(char *text) {
    bool quoted = false;
    while (*text && (quoted || space_size(text) == 0 || !is_over(text))) {
        quoted ^= *text == '"';
        text = space_size(text) > 0 ? skip_spaces(text) : text + 1;
    }
    *text = '\0';
}

static bool cut_value(char *text, const char **value, struct error *error) {
    char *start = skip_spaces(text);
    if (strstr(start, "“") == start || strstr(start, "‘") == start) {
        return error_set(error, ERROR_USAGE, "the value's quotes are curly; write \" instead");
    }
    if (*start == '"' || *start == '\'') {
        *value = start + 1;
        return cut_quoted(start, error);
    }
    cut_plain(text);
    *value = skip_spaces(text);
    return true;
}

bool config_split_line(char *line, const char **name, const char **value, struct error *error) {
    char *start = skip_spaces(line);
    *name = "";
    *value = NULL;
    if (is_over(start) || *start == ';') {
        return true;
    }
    if (*start == '[') {
        return error_set(error, ERROR_USAGE, "this file has no sections; remove the line");
    }
    char *end = start;
    while (*end && *end != '=' && space_size(end) == 0) {
        end++;
    }
    char *rest = skip_spaces(end);
    bool bare = is_over(rest);
    bool has_value = end > start && *rest == '=';
    *end = '\0';
    *name = start;
    if (has_value) {
        return cut_value(rest + 1, value, error);
    }
    return bare || error_set(error, ERROR_USAGE, "expected NAME = VALUE, but %s",
                             *start ? "no = follows the first word" : "there is no name");
}

bool config_read_switch(const char *name, const char *value, bool *on, struct error *error) {
    for (size_t i = 0; i < COUNT_OF(SWITCH_WORDS); i++) {
        *on = strcasecmp(value, SWITCH_WORDS[i][true]) == 0;
        if (*on || strcasecmp(value, SWITCH_WORDS[i][false]) == 0) {
            return true;
        }
    }
    return error_set(error, ERROR_USAGE, "%s: expected yes or no, got '%s'", name, value);
}
