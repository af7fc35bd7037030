#include "assets/json_file.h"

#include <jansson.h>

#include "base/json_fault.h"

void json_drop_remarks(json_t *object) {
    for (void *at = json_object_iter(object); at;) {
        const char *key = json_object_iter_key(at);
        at = json_object_iter_next(object, at);
        if (key[0] == '$') {
            json_object_del(object, key);
        }
    }
}

const char *json_fault_in_words(const json_error_t *fault) {
    switch (json_error_code(fault)) {
    case json_error_premature_end_of_input:
        return "the file is cut short";
    case json_error_invalid_utf8:
        return "it is not in UTF-8: save it as that";
    case json_error_null_character:
        return "a string has \\u0000 in it";
    default:
        return json_fault_text(fault);
    }
}

bool json_file_parse(struct json_file *read, const char *expected, struct error *error) {
    const struct file *file = read->file;
    const char *title = files_title(file->name);
    json_error_t cause;
    read->root = json_loadb((const char *)file->content.bytes, file->content.size,
                            JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &cause);
    if (!read->root) {
        bool repeats = json_error_code(&cause) == json_error_duplicate_key;
        return error_set(error, ERROR_DECLARATION, "%s:%d: %s%s", title, cause.line,
                         repeats ? "" : "not JSON: ", json_fault_in_words(&cause));
    }
    json_drop_remarks(read->root);
    return json_is_object(read->root) ||
           error_set(error, ERROR_DECLARATION, "%s:1: expected %s", title, expected);
}

// Jansson keeps no lines, so a key is looked for in the text, which is known to be JSON.
struct cursor {
    const char *at;
    int line;
    int depth;
};

// Moves past the next string, and returns it as it is written. At the end, it has no bytes.
static struct span next_string(struct cursor *cursor) {
    for (; *cursor->at && *cursor->at != '"'; cursor->at++) {
        cursor->line += *cursor->at == '\n';
        cursor->depth += (strchr("{[", *cursor->at) != NULL) - (strchr("}]", *cursor->at) != NULL);
    }
    if (!*cursor->at) {
        return (struct span){0};
    }
    const char *start = ++cursor->at;
    while (*cursor->at != '"') {
        cursor->at += *cursor->at == '\\' ? 2 : 1;
    }
    return (struct span){(const uint8_t *)start, (size_t)(cursor->at++ - start)};
}

// Moves past the key at a path. If that is spelt with escapes, it stops at the nearest before it.
static bool find_key(struct cursor *cursor, const struct value_path *path) {
    if (path->parent && !find_key(cursor, path->parent)) {
        return false;
    }
    struct cursor ahead = *cursor;
    for (struct span text = next_string(&ahead); text.bytes; text = next_string(&ahead)) {
        if (ahead.depth == cursor->depth + 1 && ahead.at[strspn(ahead.at, " \t\r\n")] == ':' &&
            span_equal(text, span_of(path->name))) {
            *cursor = ahead;
            return true;
        }
    }
    return false;
}

// Blames the line of the key, or of the last of so many strings after it.
static bool blame(const struct json_file *read, const struct value_path *path, size_t strings,
                  struct error *error) {
    struct cursor cursor = {.at = (const char *)read->file->content.bytes, .line = 1};
    for (bool found = find_key(&cursor, path); found && strings > 0; strings--) {
        next_string(&cursor);
    }
    error->code = ERROR_DECLARATION;
    return error_prefix(error, "%s:%d: ", files_title(read->file->name), cursor.line);
}

bool json_file_blame(const struct json_file *read, const struct value_path *path,
                     struct error *error) {
    return blame(read, path, 0, error);
}

bool json_file_blame_item(const struct json_file *read, const struct value_path *path, size_t place,
                          struct error *error) {
    return blame(read, path, place + 1, error);
}
