#include "server/form.h"

#include "base/json_fault.h"
#include "base/spelling.h"
#include "base/text.h"

static bool check_members(json_t *form, const char *const *members, struct error *error) {
    const char *name;
    const json_t *value;
    json_object_foreach(form, name, value) {
        const char *const *known = members;
        while (*known && strcmp(*known, name) != 0) {
            known++;
        }
        if (!*known) {
            struct spelling spelling = {.typed = name};
            spelling_offer_all(&spelling, members);
            error_set(error, ERROR_VALUE, "the body has an unknown member '%.64s'", name);
            return spelling_advise(&spelling, error);
        }
    }
    return true;
}

json_t *form_parse(struct span body, const char *const *members, struct error *error) {
    struct buffer text = {0};
    buffer_append(&text, body.bytes, body.size);
    text_normalize(&text);
    json_error_t fault = {0};
    json_t *form = text.size == 0 ? json_object()
                                  : json_loadb(buffer_string(&text), text.size,
                                               JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &fault);
    buffer_free(&text);
    if (!form) {
        error_set(error, ERROR_VALUE, "the body is not JSON: line %d, column %d: %s", fault.line,
                  fault.column, json_fault_text(&fault));
    } else if (!json_is_object(form)) {
        error_set(error, ERROR_VALUE, "the body must be a JSON object");
    } else if (!members || check_members(form, members, error)) {
        return form;
    }
    json_decref(form);
    return NULL;
}

const json_t *form_member(const json_t *form, const char *name) {
    const json_t *value = json_object_get(form, name);
    return json_is_null(value) ? NULL : value;
}

bool form_read_flag(const json_t *form, const char *name, bool *flag, struct error *error) {
    const json_t *value = form_member(form, name);
    if (value && !json_is_boolean(value)) {
        return error_set(error, ERROR_VALUE, "%s: expected true or false", name);
    }
    *flag = value ? json_is_true(value) : *flag;
    return true;
}

bool form_read_number(const json_t *form, const char *name, int low, int high, int *number,
                      struct error *error) {
    const json_t *value = form_member(form, name);
    if (!value) {
        return true;
    }
    double given = json_number_value(value);
    if (!json_is_number(value) || given < low || given > high || given != (int)given) {
        return error_set(error, ERROR_VALUE, "%s: expected a whole number from %d to %d", name, low,
                         high);
    }
    *number = (int)given;
    return true;
}

bool form_read_text(const json_t *value, const char *name, int most, const char **text,
                    struct error *error) {
    size_t size = json_string_length(value);
    *text = json_string_value(value);
    return (*text && text_is_plain(*text, size) &&
            text_character_count(*text, size) <= (size_t)most) ||
           error_set(error, ERROR_VALUE, "%s: expected one line of at most %d characters", name,
                     most);
}

bool form_read_names(const json_t *form, const char *name, size_t most, const char **names,
                     struct error *error) {
    const json_t *list = form_member(form, name);
    bool valid = !list || (json_is_array(list) && json_array_size(list) <= most);
    names[0] = NULL;
    for (size_t i = 0; valid && i < json_array_size(list); i++) {
        names[i + 1] = NULL;
        names[i] = json_string_value(json_array_get(list, i));
        valid = names[i];
    }
    return valid ||
           error_set(error, ERROR_VALUE, "%s: expected a list of at most %zu names", name, most);
}

bool form_read_choice(const json_t *value, const char *name, const char *const *choices, int count,
                      int *choice, struct error *error) {
    struct spelling spelling = {.typed = json_is_string(value) ? json_string_value(value) : ""};
    for (*choice = 0; *choice < count; ++*choice) {
        if (strcmp(choices[*choice], spelling.typed) == 0) {
            return true;
        }
        spelling_offer(&spelling, choices[*choice]);
    }
    if (json_is_string(value)) {
        error_set(error, ERROR_VALUE, "%s cannot be '%.64s'", name, spelling.typed);
    } else {
        error_set(error, ERROR_VALUE, "%s must be a string", name);
    }
    return spelling_advise(&spelling, error);
}
