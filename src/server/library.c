#include "server/library_private.h"

#include <stdlib.h>

#include "base/memory.h"
#include "server/chores.h"
#include "server/shelf.h"
#include "store/matches.h"

static struct entry *find_entry(const struct buffer *entries, const char *name) {
    for (size_t i = 0; i < BUFFER_COUNT(entries, struct entry *); i++) {
        struct entry *entry = BUFFER_ITEMS(entries, struct entry *)[i];
        if (strcmp(entry->origin.name, name) == 0) {
            return entry;
        }
    }
    return NULL;
}

// Of games with one name, the first stands.
static void add_entries(struct library *library, const struct buffer *origins,
                        const struct buffer *former) {
    for (size_t i = 0; i < BUFFER_COUNT(origins, struct origin) && i < LIBRARY_MAX_GAMES; i++) {
        const struct origin *origin = &BUFFER_ITEMS(origins, struct origin)[i];
        if (!find_entry(&library->entries, origin->name)) {
            struct entry *entry = find_entry(former, origin->name);
            if (!entry || strcmp(entry->origin.path, origin->path) != 0) {
                entry = entry_create(library, origin);
            }
            buffer_append(&library->entries, &entry, sizeof(struct entry *));
        }
    }
}

struct entry *library_find_entry(const struct library *library, const char *name) {
    return find_entry(&library->entries, name);
}

void library_list_games(struct library *library) {
    struct arena arena = {0};
    struct buffer origins = {0};
    for (const char **folder = library->folders; *folder; folder++) {
        survey_games(*folder, library->shelf, &arena, &origins);
    }
    size_t count = BUFFER_COUNT(&origins, struct origin);
    if (count > LIBRARY_MAX_GAMES && count != library->found_count) {
        server_log(library->server,
                   "warning: --games has %zu games, and only the first %d are served", count,
                   LIBRARY_MAX_GAMES);
    }
    library->found_count = count;
    struct buffer former = library->entries;
    library->entries = (struct buffer){0};
    add_entries(library, &origins, &former);
    add_entries(library, &library->bundled, &former);
    for (size_t i = 0; i < BUFFER_COUNT(&former, struct entry *); i++) {
        struct entry *entry = BUFFER_ITEMS(&former, struct entry *)[i];
        if (find_entry(&library->entries, entry->origin.name) != entry) {
            entry_drop(entry);
        }
    }
    buffer_free(&former);
    buffer_free(&origins);
    arena_free(&arena);
}

struct edition *const *library_list(struct library *library, struct arena *arena) {
    struct edition **editions = ARENA_ARRAY(arena, struct edition *, library_count(library) + 1);
    size_t count = 0;
    for (size_t i = 0; i < library_count(library); i++) {
        if (library_entry_at(library, i)->edition) {
            editions[count++] = library_entry_at(library, i)->edition;
        }
    }
    return editions;
}

const struct listing *library_listings(struct library *library, struct arena *arena) {
    struct listing *listings = ARENA_ARRAY(arena, struct listing, library_count(library) + 1);
    for (size_t i = 0; i < library_count(library); i++) {
        const struct entry *entry = library_entry_at(library, i);
        listings[i] = (struct listing){entry->origin.name, entry->origin.bundled, entry->edition,
                                       entry->edition ? NULL : entry->failure.message};
    }
    return listings;
}

struct edition *library_find_held(const struct library *library, const char *name,
                                  const char *version) {
    struct edition *edition = LIST_FIRST(&library->editions);
    for (; edition; edition = LIST_NEXT(edition, link)) {
        if (strcmp(edition->version, version) == 0 &&
            (!name || strcmp(edition->name, name) == 0 ||
             strcmp(edition->rules.game->name, name) == 0)) {
            return edition;
        }
    }
    return NULL;
}

bool library_read_asset(struct library *library, const char *version, const char *name,
                        struct buffer *out, struct error *error) {
    struct arena arena = {0};
    const struct edition *held = library_find_held(library, NULL, version);
    const char *copy = arena_format(&arena, "%s/%s", library->shelf, version);
    bool added = false;
    if (held || shelf_is_version(version)) {
        struct contents contents = held ? held->contents : contents_read(copy, &arena);
        added = contents_read_added_medium(&contents, name, out);
    }
    arena_free(&arena);
    return added || shelf_read_picture(library->shelf, version, name, out, error);
}

static bool is_wanted(void *data, const char *version) {
    struct library *library = data;
    return library_find_held(library, NULL, version) ||
           store_uses_version(library->server->store, version);
}

// A chore that is loading may count on a copy that nobody holds yet.
static void sweep(uv_timer_t *timer) {
    struct library *library = timer->data;
    if (library->loading_count == 0) {
        shelf_sweep(library->shelf, is_wanted, library);
    }
}

static void sweep_soon(struct library *library) {
    if (!library->closing) {
        uv_timer_start(&library->sweeper, sweep, 0, 0);
    }
}

static void forget_edition(struct edition *edition) {
    LIST_REMOVE(edition, link);
    sweep_soon(edition->library);
}

void library_adopt(struct library *library, struct edition *edition) {
    edition->library = library;
    edition->rules.trusted = library->server->settings.trusted;
    edition->released = forget_edition;
    LIST_INSERT_HEAD(&library->editions, edition, link);
}

void library_hear_load(struct library *library) {
    library_answer(library);
    sweep_soon(library);
}

static bool are_bundled_fresh(const struct library *library) {
    bool fresh = true;
    for (size_t i = 0; i < library_count(library); i++) {
        struct entry *entry = library_entry_at(library, i);
        fresh = (!entry->origin.bundled || entry_is_fresh(entry, 1)) && fresh;
    }
    return fresh;
}

static void wake(uv_timer_t *timer) {
    uv_stop(timer->loop);
}

// The bundled games go first, so that none that hangs stands before them in the queue.
static void load_all(struct library *library) {
    uv_loop_t *loop = library->server->loop;
    library->question_count = 1;
    library_list_games(library);
    uv_update_time(loop);
    uv_timer_start(&library->starter, wake, LIBRARY_START_MS, 0);
    for (;;) {
        bool bundled = are_bundled_fresh(library);
        if (library_is_fresh(library, 1) ||
            (bundled && !uv_is_active((uv_handle_t *)&library->starter))) {
            break;
        }
        uv_run(loop, UV_RUN_ONCE);
    }
    uv_timer_stop(&library->starter);
}

struct library *library_open(struct server *server, struct error *error) {
    struct library *library = memory_zeroed(sizeof *library);
    library->server = server;
    TAILQ_INIT(&library->questions);
    uv_timer_init(server->loop, &library->sweeper);
    uv_timer_init(server->loop, &library->starter);
    library->sweeper.data = library->starter.data = library;
    if (!library_find_places(library, error)) {
        library_close(library);
        return NULL;
    }
    load_all(library);
    return library;
}

static void free_library(uv_handle_t *starter) {
    struct library *library = starter->data;
    buffer_free(&library->entries);
    buffer_free(&library->bundled);
    arena_free(&library->arena);
    free(library);
}

static void close_starter(uv_handle_t *sweeper) {
    struct library *library = sweeper->data;
    uv_close((uv_handle_t *)&library->starter, free_library);
}

// An edition that is still held outlives the library.
void library_close(struct library *library) {
    if (!library) {
        return;
    }
    library->closing = true;
    if (library->loading_count > 0) {
        chores_stop(library->server->chores);
    }
    library_answer(library);
    for (size_t i = 0; i < library_count(library); i++) {
        entry_drop(library_entry_at(library, i));
    }
    for (size_t i = 0; i < LIBRARY_MAX_CHOICES && library->choices[i]; i++) {
        entry_drop(library->choices[i]);
    }
    struct edition *edition = LIST_FIRST(&library->editions);
    for (; edition; edition = LIST_NEXT(edition, link)) {
        edition->released = NULL;
    }
    uv_close((uv_handle_t *)&library->sweeper, close_starter);
}
