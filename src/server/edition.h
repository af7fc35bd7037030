// An edition: one state of the files of a game and of a choice of mods, and all that they declare.
//
// The server runs no game's code. A chore copies and loads the game, and prints a description, from
// which the server makes the edition.
#pragma once

#include <sys/queue.h>

#include "match/rules.h"
#include "server/contents.h"
#include "server/leaflet.h"

enum {
    EDITION_MAX_DESCRIPTION = 4 << 20
};

struct edition {
    const char *name;     // The game's on this server: that of its folder or file.
    const char *version;  // The hash of its files, as 16 hexadecimal digits.
    const char *path;     // The base in its copy, as contents_read takes it.
    const char *location; // Where it came from, for a replay to find it again.
    bool bundled;
    bool trusted;       // Whether it may be native.
    struct rules rules; // All that it declares. It has no files, and none of its functions.
    bool has_house;
    bool has_module;          // Whether it has a client module that may be served.
    const char *module_error; // Why its client module is not served, or NULL.
    struct leaflet leaflet;   // Its title and summary are never NULL.
    struct product *products;

    struct contents contents;
    const char *const *mods;  // The names of those that it is played with. Ended by NULL.
    bool has_foreign_scripts; // Whether a map or a mod in its copy has one that is not bundled.
    const struct mod_card *own_mods;
    size_t own_mod_count;
    const char *const *lineage; // The declared names of its base, then of each that extends it.
    const char *base_author, *base_version;

    // For the library, which hears when the last holder lets go.
    int holders;
    void (*released)(struct edition *edition);
    struct library *library;
    LIST_ENTRY(edition) link;
    struct arena arena;
};

// The numbers of a fray_game that a description has. The list ends with one that has no key.
extern const struct edition_number {
    const char *key;
    size_t offset;
} EDITION_NUMBERS[];

struct scrutiny {
    bool trusted; // Whether the game may be native, and have a client module.
    bool compile; // Whether to try that module now, and not only when a page wants it.
};

// The chore's half: appends the description of the game at a path, or else that of its mistake.
// It fails only where another try might not. The mods are ended by NULL.
bool edition_describe(struct buffer *out, const char *path, const char *const *mods,
                      const char *shelf, struct scrutiny scrutiny, struct error *error);

// The server's half. The caller holds the edition. A game's mistake is ERROR_GAME.
struct edition *edition_read(struct span description, const struct origin *origin,
                             const char *shelf, struct error *error);

// The paths of the games that it extends and that may change, even if it has a mistake. Or NULL.
const char *const *edition_read_bases(struct span description, struct arena *arena);

void edition_retain(struct edition *edition);
void edition_release(struct edition *edition);

struct server;

// Appends the API's `Game`. In full, it has the game's rules, its declaration, its maps
// and the mods on offer.
void edition_write_json(struct buffer *out, const struct server *server,
                        const struct edition *edition, bool in_full);
