#include "base/json_check.h"

#include <string.h>

enum {
    MAX_DEPTH = 16,
    MAX_DIGITS = 18,
};

// Each of these returns where the thing ends, or NULL.

static const char *skip_value(const char *text, int depth);

static const char *skip_spaces(const char *text) {
    while (*text == ' ') {
        text++;
    }
    return text;
}

static const char *skip_digits(const char *text) {
    const char *end = text;
    while (*end >= '0' && *end <= '9') {
        end++;
    }
    return end > text && end - text <= MAX_DIGITS ? end : NULL;
}

static const char *skip_number(const char *text) {
    text += *text == '-';
    text = *text == '0' ? text + 1 : skip_digits(text);
    return text && *text == '.' ? skip_digits(text + 1) : text;
}

static const char *skip_string(const char *text) {
    if (*text++ != '"') {
        return NULL;
    }
    while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\') {
        text++;
    }
    return *text == '"' ? text + 1 : NULL;
}

static const char *skip_key(const char *text) {
    text = skip_string(skip_spaces(text));
    return text && *text == ':' ? text + 1 : NULL;
}

static const char *skip_members(const char *text, char closer, int depth) {
    if (text[1] == closer) {
        return text + 2;
    }
    do {
        text = closer == '}' ? skip_key(text + 1) : text + 1;
        text = text ? skip_value(text, depth + 1) : NULL;
    } while (text && *text == ',');
    return text && *text == closer ? text + 1 : NULL;
}

static const char *skip_word(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : NULL;
}

static const char *skip_value(const char *text, int depth) {
    text = skip_spaces(text);
    switch (*text) {
    case '{':
    case '[':
        return depth < MAX_DEPTH ? skip_members(text, *text == '{' ? '}' : ']', depth) : NULL;
    case '"':
        return skip_string(text);
    case 't':
        return skip_word(text, "true");
    case 'f':
        return skip_word(text, "false");
    case 'n':
        return skip_word(text, "null");
    default:
        return skip_number(text);
    }
}

bool json_is_plainly_sound(const char *text) {
    const char *end = skip_value(text, 0);
    return end && !*end;
}
