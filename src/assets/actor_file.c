#include "assets/actor_file.h"

#include <jansson.h>
#include <stdlib.h>

#include "base/spelling.h"
#include "base/string_list.h"
#include "base/text.h"
#include "schema/value_json.h"

struct checking {
    const struct json_file *read;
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
        return valid || json_file_blame(checking->read, path, error);
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        struct value_path step = {.parent = path, .name = json_object_iter_key(at)};
        int place = type_find_member(type, step.name, strlen(step.name));
        if (place < 0) {
            value_fail_member(path, type, step.name, error);
            return json_file_blame(checking->read, &step, error);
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
    return json_file_blame(checking->read, path, checking->error);
}

static bool check_key(const struct checking *checking, json_t *json,
                      const struct value_path *path) {
    const struct type *traits = checking->terms->traits;
    int place = traits ? type_find_member(traits, path->name, strlen(path->name)) : -1;
    if (place >= 0) {
        return check_trait(checking, traits->members[place].type, json, path);
    }
    if (strcmp(path->name, ACTOR_PARENT_KEY) != 0) {
        return strings_include(checking->terms->fields, path->name) || refuse_key(checking, path);
    }
    if (json_is_string(json) || json_is_null(json)) {
        return true;
    }
    value_fail(path, checking->error, "expected the name of one actor or class");
    return json_file_blame(checking->read, path, checking->error);
}

static bool check_actor(const struct checking *checking, const char *name, json_t *json) {
    struct value_path path = {.name = name};
    size_t size = strlen(name);
    if (size == 0 || size > SCHEMA_MAX_NAME || !text_is_plain(name, size)) {
        error_set(checking->error, ERROR_DECLARATION,
                  "an actor's name must be 1 to %d bytes of plain text", SCHEMA_MAX_NAME);
        return json_file_blame(checking->read, &path, checking->error);
    }
    if (!json_is_object(json)) {
        value_fail(&path, checking->error,
                   "expected an actor's definition, as in {\"goblin\": {\"health\": 3}}");
        return json_file_blame(checking->read, &path, checking->error);
    }
    json_drop_remarks(json);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        struct value_path step = {.parent = &path, .name = json_object_iter_key(at)};
        if (!check_key(checking, json_object_iter_value(at), &step)) {
            return false;
        }
    }
    return true;
}

bool actor_file_read(struct json_file *read, struct files *files, const char *name,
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
    bool valid = read->file && json_file_parse(read, "an object with a key for each actor", error);
    struct checking checking = {read, terms, &scratch, error};
    for (void *at = json_object_iter(read->root); valid && at;
         at = json_object_iter_next(read->root, at)) {
        valid = check_actor(&checking, json_object_iter_key(at), json_object_iter_value(at));
    }
    arena_free(&scratch);
    return valid;
}
