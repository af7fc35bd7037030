// Products: what a chore makes from an edition, such as its preview, its client module or an SDK.
// Each is made on first request, by one chore however many ask, and is kept for as long as its
// edition.
#pragma once

#include "server/edition.h"
#include "server/visit.h"

enum {
    PRODUCT_MAX_SIZE = 8 << 20,
    PRODUCT_LIMIT_MS = 20000,
    PRODUCT_MAX_WAITING = 1024,
    PRODUCT_RETRY_MS = 10000, // A failure is remembered for so long.
};

struct product_order {
    const char *command; // As in `fray internal COMMAND GAME WORD`.
    const char *word;    // Or NULL.
    struct span input;
    const char *media_type; // A string constant.
    const char *file_name;  // For a download, or NULL. It must need no escaping.
};

// Answers the visit with the product, now or later.
void product_serve(struct visit *visit, struct edition *edition, const struct product_order *order);

void products_free(struct product *first);
