// Standing rooms: each keeps one public drop-in match going, from the server's start to its end.
#pragma once

#include "server/server.h"
#include "store/matches.h"

enum {
    STANDING_MAX_ROOMS = 64,
    STANDING_MAX_NAME = 32,
    STANDING_SEATS = 8, // Unless the host says otherwise, or the game cannot have so many.
    STANDING_KEPT_MATCHES = 20,
};

// They are in the server's arena, as the library may answer one until the very end.
struct standing_room {
    struct server *server;
    const struct standing_wish *wish;
    const char *name;
    struct room *room;    // NULL between two matches.
    struct error failure; // Why the last could not be played, until the next begins.
    int failure_count;    // In a row.
    bool has_mapper;      // Its map was given by its path.
    bool asking;          // It waits for the library.
    bool comparing;       // It waits to hear whether its mods have changed.
    uv_timer_t opener;
};

// Runs the loop until each has its first match. A room that cannot have one fails the start.
bool standing_rooms_open(struct server *server, struct error *error);
void standing_rooms_close(struct server *server);

// The match of one of them has ended.
void standing_rooms_hear_end(struct server *server, const struct room *room);

// After the library has been refreshed: replaces each match that nobody is in, if its game has
// changed. One with mods may be replaced a little later.
void standing_rooms_catch_up(struct server *server, struct arena *arena);
