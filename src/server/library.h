// The library: the games that the server offers.
//
// Each state of a game's files is an edition, copied into the data folder under its hash. So a
// match keeps the one that it began with, and its pictures outlast any change.
#pragma once

#include "match/rules.h"
#include "server/server.h"

struct edition {
    const char *name;     // The game's on this server: that of its folder or file.
    const char *version;  // The hash of its files, as 16 hexadecimal digits.
    const char *path;     // Its copy, as game_open takes it.
    const char *location; // Where it came from, for a replay to find it again.
    bool trusted;         // Whether it may be native.
    struct rules rules;   // All that it declares. It has no files, and none of its functions.
};

// Runs the loop until every game has been described, or has failed to load.
struct library *library_open(struct server *server, struct error *error);
void library_close(struct library *library);

// The edition is good for the call, and afterwards if it is retained. A failure is ERROR_NOT_FOUND,
// or ERROR_GAME with the mistake of a game that does not load.
typedef void library_found(void *data, struct edition *edition, const struct error *failure);

// Finds a game as its files are now. Calls back once: at once, or when a change has been loaded.
void library_find(struct library *library, const char *name, library_found *found, void *data);

// The editions that were current when last looked at, ended by NULL.
struct edition *const *library_list(struct library *library, struct arena *arena);

void edition_retain(struct edition *edition);
void edition_release(struct edition *edition);

// Appends the picture of this name from a version that is current, or that a stored match used.
bool library_read_asset(struct library *library, const char *version, const char *name,
                        struct buffer *out, struct error *error);

// What stands before a picture's name in its route. It takes the version.
#define ASSET_ROUTE_FORMAT "/assets/%s/"
