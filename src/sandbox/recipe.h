// Recipes: a language's row, filled in for one bot, gives the launches that build it and run it.
#pragma once

#include "sandbox/build.h"
#include "sandbox/bundle.h"

struct recipe {
    const struct build_order *order;
    const struct bundle *bundle; // Its language's toolchain has been found.
    const struct sdk_file *sdk;
    struct arena *arena;

    // The bot's entry in the cache, with the folders below; or NULL, if it runs in place.
    const char *copy;
    const char *sdk_in_place;
    const char *own_folder;    // The working folder, if not the copy's.
    const struct image *image; // With containers, the bot's own, once it has been made.
};

#define RECIPE_BOT "bot"
#define RECIPE_SDK "sdk"
#define RECIPE_PRODUCT "product"
#define RECIPE_SCRATCH "scratch" // A confined build has its /tmp instead.

// The folders of the copy that a confined bot sees, as it is built or as it plays.
struct words recipe_parts(const struct recipe *recipe, bool is_build);

// The build writes its product to PROCESS_SOCKET.
bool recipe_build(const struct recipe *recipe, struct launch *launch, struct error *error);
bool recipe_run(const struct recipe *recipe, struct launch *launch, struct error *error);

// It is not confined, as it is given nothing of the bot's.
bool recipe_precompile(const struct recipe *recipe, struct launch *launch, struct error *error);
