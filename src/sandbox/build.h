// Building: a file, a folder or a zip becomes a program that is ready to start. These calls block.
#pragma once

#include "base/log.h"
#include "sandbox/cache.h"
#include "sandbox/process.h"
#include "sandbox/toolchain.h"
#include "sdk/sdk.h"

enum {
    BUILD_SECONDS = 120, // By the wall clock.
    BUILD_MAX_PRODUCT_SIZE = 256 << 20,
};

// What one command's builds share: the languages, their toolchains, and its hold on the cache. A
// zeroed workshop is ready for use, and does nothing until it is asked.
struct workshop {
    struct log log; // Gets all that a compiler writes, errors and warnings alike.

    struct language *languages;
    struct cache cache;
    struct arena arena;
};

// What was built in it may be removed from the cache after this, so stop the bots first.
void workshop_close(struct workshop *workshop);

// The first of the languages, or NULL if their table is wrong.
struct language *workshop_languages(struct workshop *workshop, struct error *error);

// toolchain_find, for one of those.
const struct toolchain *workshop_toolchain(struct workshop *workshop, struct language *language,
                                           struct error *error);

struct build_order {
    const char *path;
    struct sdk_game game;
    bool confined;             // Both to build and to play.
    bool for_stranger;         // Who is not told the paths in which a language was sought.
    struct limits limits;      // For play.
    const char *const *hidden; // As in a confinement. It must last as long as the launch.
};

// The launch lasts as long as the workshop. ERROR_SYSTEM is the host's failure, and any other is
// the bot's or its language's. If the compiler refused it, the workshop's log has been told why.
bool build_bot(struct workshop *workshop, const struct build_order *order, struct launch *launch,
               struct error *error);
