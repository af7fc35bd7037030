// Images: a base for each language, and on it one for each bot. Fray never pulls one.
//
// A bot's image is its entry in the cache, copied on to the base, and lasts as long as that entry.
// Making it runs nothing. These calls block, and all of their failures are ERROR_SYSTEM.
#pragma once

#include "sandbox/cache.h"
#include "sandbox/engine.h"
#include "sandbox/languages.h"

struct image {
    struct engine engine;
    const char *name;
    const char *id;
    struct words environment; // What its programs expect, with a PATH.
};

const struct image *image_find_base(const struct engine *engine, const struct language *language,
                                    struct arena *arena, struct error *error);

// Whether a file can have this path in an image.
bool image_admits_name(const char *name);

// Makes the image of some folders of an entry, unless it is there already.
const struct image *image_supply(const struct image *base, struct cache_entry *entry,
                                 struct words folders, struct arena *arena, struct error *error);

// Whether the engine still has it.
bool image_exists(const struct image *image);

// Removes the images of the bots that have left this cache.
void image_sweep(const struct engine *engine, const struct cache *cache);
