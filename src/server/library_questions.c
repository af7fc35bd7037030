#include "server/library_private.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/spelling.h"

struct question {
    uint64_t number;
    library_found *found;
    void *data;
    TAILQ_ENTRY(question) link;
    struct entry *entry; // If it is about that one, whatever its name.
    bool about_all;
    char name[];
};

bool library_is_fresh(const struct library *library, uint64_t question) {
    bool fresh = true;
    for (size_t i = 0; i < library_count(library); i++) {
        fresh = entry_is_fresh(library_entry_at(library, i), question) && fresh;
    }
    return fresh;
}

// Only a name that no folder or file has must wait for every game, as any might declare it.
static bool can_answer(const struct library *library, const struct question *question) {
    if (library->closing) {
        return true;
    }
    if (question->entry) {
        return entry_is_fresh(question->entry, question->number);
    }
    struct entry *entry = question->about_all ? NULL : library_find_entry(library, question->name);
    return entry ? entry_is_fresh(entry, question->number)
                 : library_is_fresh(library, question->number);
}

static struct edition *look_up(const struct library *library, const char *name,
                               struct error *error) {
    struct spelling spelling = {.typed = name};
    struct entry *entry = library_find_entry(library, name);
    for (size_t i = 0; !entry && i < library_count(library); i++) {
        struct entry *other = library_entry_at(library, i);
        entry = *name && strcmp(other->declared, name) == 0 ? other : NULL;
        spelling_offer(&spelling, other->origin.name);
    }
    if (!entry) {
        error_set(error, ERROR_NOT_FOUND, "there is no game called '%s'", name);
        spelling_advise(&spelling, error);
    } else if (!entry->edition) {
        *error = entry->failure;
    }
    return entry ? entry->edition : NULL;
}

// Whoever is answered may ask again at once, and so replace the edition.
static void answer(const struct library *library, struct question *question) {
    struct error error = {0};
    struct edition *edition = NULL;
    if (library->closing) {
        error_set(&error, ERROR_BUSY, "the server is stopping");
    } else if (question->entry) {
        edition = question->entry->edition;
        error = edition ? error : question->entry->failure;
    } else if (!question->about_all) {
        edition = look_up(library, question->name, &error);
    }
    if (edition) {
        edition_retain(edition);
    }
    question->found(question->data, edition, error.code ? &error : NULL);
    edition_release(edition);
    free(question);
}

static void count_waiting(struct library *library, const struct question *question, int change) {
    library->waiting_count += change;
    if (question->entry) {
        question->entry->question_count += change;
    }
}

void library_answer(struct library *library) {
    for (struct question *question = TAILQ_FIRST(&library->questions); question;) {
        struct question *next = TAILQ_NEXT(question, link);
        if (can_answer(library, question)) {
            TAILQ_REMOVE(&library->questions, question, link);
            count_waiting(library, question, -1);
            answer(library, question);
        }
        question = next;
    }
}

static void ask(struct library *library, const char *name, struct entry *entry,
                library_found *found, void *data) {
    size_t size = name ? strlen(name) : 0;
    struct question *question = memory_zeroed(sizeof *question + size + 1);
    *question = (struct question){++library->question_count, found, data, .entry = entry,
                                  .about_all = !name};
    memcpy(question->name, name ? name : "", size);
    if (library->folders[0] && !entry) {
        library_list_games(library);
    }
    if (can_answer(library, question)) {
        answer(library, question);
    } else if (library->waiting_count < LIBRARY_MAX_WAITING) {
        TAILQ_INSERT_TAIL(&library->questions, question, link);
        count_waiting(library, question, 1);
    } else {
        free(question);
        found(data, NULL, &(struct error){ERROR_BUSY, "games are loading; try again in a moment"});
    }
}

void library_find(struct library *library, const char *name, library_found *found, void *data) {
    ask(library, name, NULL, found, data);
}

void library_ask_about(struct entry *entry, library_found *found, void *data) {
    ask(entry->library, entry->origin.name, entry, found, data);
}

void library_refresh(struct library *library, library_found *done, void *data) {
    ask(library, NULL, NULL, done, data);
}

void library_find_version(struct library *library, const char *name, const char *version,
                          library_found *found, void *data) {
    if (!version) {
        library_find(library, name, found, data);
        return;
    }
    struct edition *edition = library_find_held(library, name, version);
    struct error error;
    error_set(&error, ERROR_NOT_FOUND, "no match is using version %s of %s", version, name);
    found(data, edition, edition ? NULL : &error);
}
