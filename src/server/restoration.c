#include "server/restoration.h"

#include "server/form.h"

static bool check_form(const json_t *form, const json_t *terms, struct error *error) {
    static const char *const FIXED[] = {"game", "mods", "options", "seed", "drop_in", NULL};
    for (const char *const *name = FIXED; *name; name++) {
        if (form_member(form, *name)) {
            return error_set(error, ERROR_VALUE, "%s: leave it out, as it comes from the savegame",
                             *name);
        }
    }
    const json_t *seats = form_member(form, "seats");
    size_t count = json_array_size(json_object_get(terms, "seats"));
    return !seats || json_array_size(seats) == count ||
           error_set(error, ERROR_VALUE, "seats: expected a list of %zu, as in the savegame",
                     count);
}

// A seat keeps its saved name, unless it is given another, or another kind.
static void merge_names(json_t *form, const json_t *terms) {
    const json_t *given = form_member(form, "names");
    const json_t *kinds = form_member(form, "seats");
    const json_t *saved_kinds = json_object_get(terms, "seats");
    json_t *names = json_object_get(terms, "names");
    if (given && (!json_is_array(given) || json_array_size(given) > json_array_size(names))) {
        return; // The order will say what is wrong.
    }
    for (size_t i = 0; i < json_array_size(names); i++) {
        json_t *name = json_array_get(given, i);
        if (name && !json_is_null(name)) {
            json_array_set(names, i, name);
        } else if (kinds && !json_equal(json_array_get(kinds, i), json_array_get(saved_kinds, i))) {
            json_array_set_new(names, i, json_null());
        }
    }
    json_object_del(form, "names");
}

static void complete_form(json_t *form, json_t *terms) {
    if (form_member(form, "pace_ms")) { // These two went with the saved pace.
        json_object_del(terms, "steady");
        json_object_del(terms, "snapshot_rate");
    }
    merge_names(form, terms);
    const char *name;
    json_t *value;
    json_object_foreach(terms, name, value) {
        if (!form_member(form, name)) {
            json_object_set(form, name, value);
        }
    }
}

bool restoration_open(struct restoration *restoration, struct store *store, json_t *form,
                      struct arena *arena, struct error *error) {
    struct stored_save *save = &restoration->save;
    const char *id = json_string_value(form_member(form, "save"));
    if (!id) {
        return error_set(error, ERROR_VALUE, "save: expected the id of a savegame");
    }
    if (!store_find_save(store, id, arena, save, error)) {
        return false;
    }
    json_t *terms = json_loads(save->terms, 0, NULL);
    bool valid = check_form(form, terms, error);
    if (valid) {
        complete_form(form, terms);
    }
    json_decref(terms);
    return valid && store_read_save_file(store, save->number, &restoration->file, error) &&
           store_read_client_states(store, save->number, arena, restoration->client_states, error);
}

void restoration_free(struct restoration *restoration) {
    buffer_free(&restoration->file);
}
