#include "server/library_private.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "server/chores.h"

struct entry *entry_create(struct library *library, const struct origin *origin) {
    struct entry *entry = memory_zeroed(sizeof *entry);
    entry->library = library;
    entry->origin = (struct origin){arena_string(&entry->arena, origin->name),
                                    arena_string(&entry->arena, origin->path), origin->bundled};
    error_set(&entry->failure, ERROR_GAME, "the game is still loading");
    return entry;
}

void entry_drop(struct entry *entry) {
    entry->dropped = true;
    if (!entry->loading) {
        edition_release(entry->edition);
        arena_free(&entry->arena);
        free(entry);
    }
}

static bool is_trusted(const struct entry *entry) {
    return entry->origin.bundled || entry->library->server->settings.trusted;
}

// Files that were saved as they had been keep their edition, with all that has been made from it.
static void take_edition(struct entry *entry, struct edition *edition) {
    if (entry->edition && strcmp(entry->edition->version, edition->version) == 0) {
        edition_release(edition);
        return;
    }
    if (edition->module_error && !entry->mods) {
        server_log(entry->library->server, "%s is played with the stock client: %s",
                   entry->origin.name, edition->module_error);
    }
    edition->trusted = is_trusted(entry);
    library_adopt(entry->library, edition);
    edition_release(entry->edition);
    entry->edition = edition;
    snprintf(entry->declared, sizeof entry->declared, "%s", edition->rules.game->name);
}

static void take_failure(struct entry *entry, const struct error *failure) {
    if (entry->edition || strcmp(entry->failure.message, failure->message) != 0) {
        server_log(entry->library->server, "%s does not load%s: %s", entry->origin.name,
                   entry->mods ? " with its mods" : "", failure->message);
    }
    entry->failure = *failure;
    edition_release(entry->edition);
    entry->edition = NULL;
}

static void take_bases(struct entry *entry, struct span output) {
    struct arena scratch = {0};
    const char *const *bases = edition_read_bases(output, &scratch);
    if (!strings_equal(bases, entry->bases)) {
        entry->bases = strings_copy(bases, &entry->arena);
    }
    arena_free(&scratch);
}

static void take_description(struct entry *entry, struct span output, const struct error *failure) {
    struct library *library = entry->library;
    struct error error;
    struct edition *edition = NULL;
    if (failure) {
        error_set(&error, ERROR_GAME, "loading failed: %s", failure->message);
    } else {
        take_bases(entry, output);
        edition = edition_read(output, &entry->origin, library->shelf, &error);
    }
    if (edition) {
        take_edition(entry, edition);
    } else {
        take_failure(entry, &error);
    }
    entry->known = entry->loaded;
    entry->retry_ms = failure ? uv_now(library->server->loop) + LIBRARY_RETRY_MS : 0;
}

static void finish_loading(void *data, struct span output, const struct error *failure) {
    struct entry *entry = data;
    struct library *library = entry->library;
    entry->loading = false;
    library->loading_count--;
    if (entry->dropped) {
        entry_drop(entry);
    } else if (failure && failure->code == ERROR_BUSY) {
        library->closing = true; // An urgent chore is refused for no other reason.
    } else {
        take_description(entry, output, failure);
    }
    library_hear_load(library);
}

void library_describe(struct library *library, const char *path, const char *const *mods,
                      bool trusted,
                      void (*done)(void *data, struct span output, const struct error *failure),
                      void *data) {
    // Only with --trust can a module be somebody's work in progress. The bundled ones cost no time.
    bool compile = library->server->settings.trusted;
    struct arena arena = {0};
    const char *const *arguments =
        FRAY_STRINGS("internal", "describe", path, library->shelf, trusted ? "--trust" : NULL,
                     compile ? "--compile" : NULL);
    for (; mods && *mods; mods++) {
        arguments = strings_with(arguments, arena_format(&arena, "--mod=%s", *mods), &arena);
    }
    chores_run(library->server->chores, &(struct chore){
                                            .arguments = arguments,
                                            .most_output = EDITION_MAX_DESCRIPTION,
                                            .limit_ms = LIBRARY_LOAD_MS,
                                            .urgent = true,
                                            .done = done,
                                            .data = data,
                                        });
    arena_free(&arena);
}

static void start_loading(struct entry *entry, struct look look) {
    entry->loading = true;
    entry->loaded = look;
    entry->library->loading_count++;
    library_describe(entry->library, entry->origin.path, entry->mods, is_trusted(entry),
                     finish_loading, entry);
}

// If a survey fails, so will the chore's, which then says why.
static void look_at(struct look *look, const char *path, bool is_mod, const char *shelf) {
    struct survey survey;
    (is_mod ? survey_take_addition : survey_take)(&survey, path, shelf, &(struct error){0});
    look->stamp = hash_more(look->stamp, &survey.stamp, sizeof survey.stamp);
    look->settled = look->settled && survey.settled;
    survey_free(&survey);
}

static struct look take_look(const struct entry *entry) {
    struct look look = {.question = entry->library->question_count, .settled = true};
    const char *shelf = entry->library->shelf;
    if (!entry->origin.bundled) {
        look_at(&look, entry->origin.path, false, shelf);
    }
    for (const char *const *base = entry->bases; base && *base; base++) {
        look_at(&look, *base, false, shelf);
    }
    for (const char *const *mod = entry->mods; mod && *mod; mod++) {
        if (**mod == '/') {
            look_at(&look, *mod, true, shelf);
        }
    }
    return look;
}

// Nobody waits for a second try, as the game may hang again.
bool entry_is_fresh(struct entry *entry, uint64_t question) {
    if (entry->known.question < question && (!entry->loading || entry->looked < question)) {
        struct look look = take_look(entry);
        bool unchanged = entry->known.settled && entry->known.stamp == look.stamp;
        bool due = entry->retry_ms && uv_now(entry->library->server->loop) >= entry->retry_ms;
        entry->looked = look.question;
        if (unchanged) {
            entry->known = look;
        }
        if (!entry->loading && (!unchanged || due)) {
            start_loading(entry, look);
        }
    }
    return entry->known.question >= question;
}
