#include "assets/actor_file.h"

#include <jansson.h>
#include <stdlib.h>

#include "base/spelling.h"
#include "base/text.h"
#include "schema/value_json.h"

bool actor_names_include(const char *const *names, const char *name) {
    while (names && *names && strcmp(*names, name) != 0) {
        names++;
    }
    return names && *names;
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

bool actor_file_blame(const struct actor_file *read, const struct value_path *path,
                      struct error *error) {
    struct cursor cursor = {.at = (const char *)read->file->content.bytes, .line = 1};
    find_key(&cursor, path);
    error->code = ERROR_DECLARATION;
    return error_prefix(error, "%s:%d: ", read->file->name, cursor.line);
}

struct checking {
    const struct actor_file *read;
    const struct actor_terms *terms;
    struct arena *scratch;
    struct error *error;
};

// A record may be given in part, so its fields are checked one by one, each at its own line.
static bool check_trait(const struct checking *checking, const struct type *type, json_t *json,
                        const struct value_path *path) {
    struct error *error = checking->error;
    if (type->kind != FRAY_RECORD || !json_is_object(json)) {
        char *text = json_dumps(json, JSON_ENCODE_ANY);
        fray_value value;
        bool valid =
            json_is_null(json) ||
            (value_parse_json(type, text, strlen(text), path, checking->scratch, &value, error) &&
             value_validate(type, &value, path, checking->scratch, error));
        free(text);
        return valid || actor_file_blame(checking->read, path, error);
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        struct value_path step = {.parent = path, .name = json_object_iter_key(at)};
        int place = type_find_member(type, step.name, strlen(step.name));
        if (place < 0) {
            value_fail_member(path, type, step.name, error);
            return actor_file_blame(checking->read, &step, error);
        }
        if (!check_trait(checking, type->members[place].type, json_object_iter_value(at), &step)) {
            return false;
        }
    }
    return true;
}

static bool refuse_key(const struct checking *checking, const struct value_path *path) {
    const struct type *traits = checking->terms->traits;
    struct spelling spelling = {.typed = path->name};
    spelling_offer(&spelling, ACTOR_PARENT_KEY);
    for (uint32_t i = 0; traits && i < traits->member_count; i++) {
        spelling_offer(&spelling, traits->members[i].name);
    }
    if (checking->terms->fields) {
        spelling_offer_all(&spelling, checking->terms->fields);
    }
    value_fail(path->parent, checking->error, "there is no field or trait '%.80s'", path->name);
    spelling_advise(&spelling, checking->error);
    return actor_file_blame(checking->read, path, checking->error);
}

static bool check_key(const struct checking *checking, json_t *json,
                      const struct value_path *path) {
    const struct type *traits = checking->terms->traits;
    int place = traits ? type_find_member(traits, path->name, strlen(path->name)) : -1;
    if (place >= 0) {
        return check_trait(checking, traits->members[place].type, json, path);
    }
    if (strcmp(path->name, ACTOR_PARENT_KEY) != 0) {
        return actor_names_include(checking->terms->fields, path->name) ||
               refuse_key(checking, path);
    }
    if (json_is_string(json) || json_is_null(json)) {
        return true;
    }
    value_fail(path, checking->error, "expected the name of one actor or class");
    return actor_file_blame(checking->read, path, checking->error);
}

// Keys such as "$comment" and "$schema" are for people and their editors.
static void drop_remarks(json_t *object) {
    for (void *at = json_object_iter(object); at;) {
        const char *key = json_object_iter_key(at);
        at = json_object_iter_next(object, at);
        if (key[0] == '$') {
            json_object_del(object, key);
        }
    }
}

static bool check_actor(const struct checking *checking, const char *name, json_t *json) {
    struct value_path path = {.name = name};
    size_t size = strlen(name);
    if (size == 0 || size > SCHEMA_MAX_NAME || !text_is_plain(name, size)) {
        error_set(checking->error, ERROR_DECLARATION,
                  "an actor's name must be 1 to %d bytes of plain text", SCHEMA_MAX_NAME);
        return actor_file_blame(checking->read, &path, checking->error);
    }
    if (!json_is_object(json)) {
        value_fail(&path, checking->error,
                   "expected an actor's definition, as in {\"goblin\": {\"health\": 3}}");
        return actor_file_blame(checking->read, &path, checking->error);
    }
    drop_remarks(json);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        struct value_path step = {.parent = &path, .name = json_object_iter_key(at)};
        if (!check_key(checking, json_object_iter_value(at), &step)) {
            return false;
        }
    }
    return true;
}

static bool parse(struct actor_file *read, struct error *error) {
    const struct file *file = read->file;
    json_error_t cause;
    read->root = json_loadb((const char *)file->content.bytes, file->content.size,
                            JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &cause);
    if (!read->root) {
        bool repeats = json_error_code(&cause) == json_error_duplicate_key;
        return error_set(error, ERROR_DECLARATION, "%s:%d: %s%s", file->name, cause.line,
                         repeats ? "" : "not JSON: ", cause.text);
    }
    return json_is_object(read->root) ||
           error_set(error, ERROR_DECLARATION, "%s:1: expected an object with a key for each actor",
                     file->name);
}

bool actor_file_read(struct actor_file *read, struct files *files, const char *name,
                     const struct actor_terms *terms, struct error *error) {
    struct arena scratch = {0};
    char *clean_name = arena_string(&scratch, name);
    for (char *slash = strchr(clean_name, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    if (text_ends_with(name, ".json")) {
        read->file = files_read(files, clean_name, FILE_RULES, error);
    } else {
        error_set(error, ERROR_DECLARATION, "expected a .json file of actors, got '%.80s'", name);
    }
    bool valid = read->file && parse(read, error);
    drop_remarks(read->root);
    struct checking checking = {read, terms, &scratch, error};
    for (void *at = json_object_iter(read->root); valid && at;
         at = json_object_iter_next(read->root, at)) {
        valid = check_actor(&checking, json_object_iter_key(at), json_object_iter_value(at));
    }
    arena_free(&scratch);
    return valid;
}
