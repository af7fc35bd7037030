// SDKs: a game's declared messages as code in a bot's language.
#pragma once

#include "base/files.h"
#include "schema/schema.h"

// What an SDK is generated from.
struct sdk_game {
    const char *name;
    const struct schema *schema;
    struct files *files; // Where it may have starter bots of its own, or NULL.
};

struct sdk_language;

// Finds a language by the name that users type, or suggests the nearest.
const struct sdk_language *sdk_find_language(const char *name, struct error *error);
const char *const *sdk_language_names(struct arena *arena); // Ended by NULL.

// Writes the SDK into a folder, which is made if need be. It replaces an older SDK there.
bool sdk_write(const struct sdk_language *language, const struct sdk_game *game, const char *folder,
               struct error *error);

// Writes the SDK and a starter bot that plays at once. It refuses to overwrite a bot.
bool sdk_write_starter(const struct sdk_language *language, const struct sdk_game *game,
                       const char *folder, struct error *error);

// The folder of this SDK in the user's cache, generated on first use. Several processes may ask at
// once. Returns NULL on failure.
const char *sdk_cached(const struct sdk_language *language, const struct sdk_game *game,
                       struct arena *arena, struct error *error);
