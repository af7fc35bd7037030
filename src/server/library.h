// The library: the games that the server offers.
//
// Each state of a game's files is an edition, copied into the data folder under its hash. So a
// match keeps the one that it began with, and its pictures outlast any change. Nothing is watched:
// a game's files are looked at when somebody asks for it.
#pragma once

#include "server/edition.h"
#include "server/server.h"

enum {
    LIBRARY_MAX_GAMES = 256,
    LIBRARY_MAX_WAITING = 1024, // Requests that wait for a game to load.
    LIBRARY_MAX_CHOICES = 32,   // Of mods, whose editions are kept at hand.
    LIBRARY_START_MS = 100,
};

// The folder, within the data folder, of the game that a contest's admin has uploaded.
#define LIBRARY_UPLOADED "game"

// Runs the loop until the bundled games have been described. The others, which may hang, are waited
// for only until LIBRARY_START_MS have passed.
struct library *library_open(struct server *server, struct error *error);
void library_close(struct library *library); // Stops the chores, if it waits for any.

// The edition is good for the call, and afterwards if it is retained. A failure is ERROR_NOT_FOUND,
// ERROR_BUSY, or ERROR_GAME with the mistake of a game that does not load.
typedef void library_found(void *data, struct edition *edition, const struct error *failure);

// Finds a game as its files are now, by its name here or else by the one that it declares. Calls
// back once: at once, or when a change has been loaded.
void library_find(struct library *library, const char *name, library_found *found, void *data);

// The same, with the mods of these names, which are ended by NULL; a wrong one is ERROR_VALUE.
// Without a list, it has those that --mod gives for it.
void library_find_modded(struct library *library, const char *name, const char *const *mods,
                         library_found *found, void *data);

// As library_find, but for a version that is not NULL: that must be current, or still held by a
// match.
void library_find_version(struct library *library, const char *name, const char *version,
                          library_found *found, void *data);

// What is stored of an edition, to find it again.
struct shelved {
    const char *name, *version;
    const char *file; // Within its copy, if it is a lone file; else NULL.
    const char *location;
    bool bundled;
};

struct shelved library_shelved(const struct edition *edition); // It borrows from the edition.

// As library_find, for any version that is on the shelf.
void library_revive(struct library *library, const struct shelved *game, library_found *found,
                    void *data);

// The folder that holds a copy of each version.
const char *library_shelf(const struct library *library);

// The name here of the game that --contest gives by name or by path.
const char *library_contest_name(const struct library *library);

// As library_find, for all games, before they are listed. No edition is passed, and a failure is
// ERROR_BUSY.
void library_refresh(struct library *library, library_found *done, void *data);

// The editions that were current when last looked at, ended by NULL.
struct edition *const *library_list(struct library *library, struct arena *arena);

// A game as it was when last looked at.
struct listing {
    const char *name;
    bool bundled;
    struct edition *edition; // Or NULL, and then there is a mistake.
    const char *mistake;
};

// All games, the host's own first, ended by one without a name. They last until the next look.
const struct listing *library_listings(struct library *library, struct arena *arena);

// Appends the picture of this name from a version that is current, or that a stored match used.
bool library_read_asset(struct library *library, const char *version, const char *name,
                        struct buffer *out, struct error *error);

// What stands before a picture's name in its route. It takes the version.
#define ASSET_ROUTE_FORMAT "/assets/%s/"
