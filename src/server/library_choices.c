// Games with mods. Each choice of mods that is asked for gets an entry, which no list shows.
#include "server/library_private.h"

#include <stdlib.h>

#include "base/memory.h"
#include "server/offers.h"

// A request that waits for the game itself, which knows its mods.
struct wish {
    struct library *library;
    const char *const *names;
    library_found *found;
    void *data;
    struct arena arena;
};

static bool is_choice(const struct entry *entry, const struct origin *origin,
                      const char *const *mods) {
    return strcmp(entry->origin.name, origin->name) == 0 &&
           strcmp(entry->origin.path, origin->path) == 0 && strings_equal(entry->mods, mods);
}

// The place of its entry; else an empty one, or that of the entry that has been idle for longest.
// NULL if all are busy.
static struct entry **find_place(struct library *library, const struct origin *origin,
                                 const char *const *mods) {
    struct entry **spare = NULL;
    for (struct entry **place = library->choices; place < library->choices + LIBRARY_MAX_CHOICES;
         place++) {
        if (!*place || is_choice(*place, origin, mods)) {
            return place;
        }
        bool is_idle = !(*place)->loading && (*place)->question_count == 0;
        spare = is_idle && (!spare || (*place)->looked < (*spare)->looked) ? place : spare;
    }
    return spare;
}

static struct entry *entry_for(struct library *library, const struct origin *origin,
                               const char *const *mods) {
    struct entry **place = find_place(library, origin, mods);
    if (place && !(*place && is_choice(*place, origin, mods))) {
        if (*place) {
            entry_drop(*place);
        }
        *place = entry_create(library, origin);
        (*place)->mods = strings_copy(mods, &(*place)->arena);
    }
    return place ? *place : NULL;
}

static void ask_with_mods(struct wish *wish, struct edition *plain) {
    struct library *library = wish->library;
    struct error error = {ERROR_BUSY, "games are loading; try again in a moment"};
    const char *const *mods =
        offers_locate(library->server, plain, wish->names, &wish->arena, &error);
    struct entry *entry =
        mods && *mods ? entry_for(library, &library_find_entry(library, plain->name)->origin, mods)
                      : NULL;
    if (entry) {
        library_ask_about(entry, wish->found, wish->data);
    } else if (mods && !*mods) {
        wish->found(wish->data, plain, NULL);
    } else {
        wish->found(wish->data, NULL, &error);
    }
}

static void hear_game(void *data, struct edition *plain, const struct error *failure) {
    struct wish *wish = data;
    if (plain) {
        ask_with_mods(wish, plain);
    } else {
        wish->found(wish->data, NULL, failure);
    }
    arena_free(&wish->arena);
    free(wish);
}

void library_find_modded(struct library *library, const char *name, const char *const *mods,
                         library_found *found, void *data) {
    if (mods && !*mods) {
        library_find(library, name, found, data);
        return;
    }
    struct wish *wish = memory_zeroed(sizeof *wish);
    *wish = (struct wish){library, .found = found, .data = data};
    wish->names = mods ? strings_copy(mods, &wish->arena) : NULL;
    library_find(library, name, hear_game, wish);
}
