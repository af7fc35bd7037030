// Stored savegames of live matches, each with the states of its players' pages.
#pragma once

#include "store/matches.h"

enum {
    SAVES_MAX_OF_MATCH = 20,
    SAVES_MAX_COUNT = 1000,
    SAVES_MAX_MIB = 512,
};

struct stored_save {
    int64_t number;
    const char *id; // From secret_make: knowing it is the right to load and to delete it.
    const char *name;
    const char *match_id;
    int ordinal; // Within that match, from 1.
    uint32_t tick;
    int64_t created_ms;

    const char *game, *version, *game_file, *location; // As in `struct shelved`.
    bool bundled;

    const char *terms; // JSON: the members of an order that goes on from it, with the seed.
    const char *seats; // JSON: the list of their kinds. It is read from the terms.
};

// Fails with ERROR_REFUSED or ERROR_FULL past a limit: no savegame ever makes way for another.
bool store_add_save(struct store *store, const struct stored_save *save, struct span file,
                    struct error *error);

// Fails with ERROR_NOT_FOUND if there is none.
bool store_find_save(struct store *store, const char *id, struct arena *arena,
                     struct stored_save *save, struct error *error);

struct save_list {
    struct stored_save *saves; // Newest first.
    int count;
};

bool store_list_saves(struct store *store, struct arena *arena, struct save_list *list,
                      struct error *error);
bool store_remove_save(struct store *store, int64_t number, struct error *error);
bool store_read_save_file(struct store *store, int64_t number, struct buffer *out,
                          struct error *error);

// Replaces any earlier one. Fails with ERROR_NOT_FOUND if the match has no such savegame.
bool store_write_client_state(struct store *store, const char *match_id, int ordinal, int seat,
                              const char *state, struct error *error);

// Fills in `states`, by seat, for the seats that have one.
bool store_read_client_states(struct store *store, int64_t number, struct arena *arena,
                              const char *states[FRAY_MAX_SEATS + 1], struct error *error);
