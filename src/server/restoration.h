// A restoration: the savegame that an order goes on from.
#pragma once

#include <jansson.h>

#include "store/saves.h"

// It starts as zero.
struct restoration {
    struct stored_save save;
    struct buffer file;
    const char *client_states[FRAY_MAX_SEATS + 1]; // By seat. Any may be NULL.
};

// Reads the savegame that an order's form names, and completes the form with its terms. Free the
// restoration afterwards, even if this fails.
bool restoration_open(struct restoration *restoration, struct store *store, json_t *form,
                      struct arena *arena, struct error *error);
void restoration_free(struct restoration *restoration);
