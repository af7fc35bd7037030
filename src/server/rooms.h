// The rooms: every match that is waiting or being played, and those that have just ended.
#pragma once

#include "server/server.h"
#include "store/matches.h"

enum {
    ROOMS_MAX = 2000,   // That have not ended.
    ROOMS_MAX_OWN = 16, // Of those, created by one participant.
};

// Aborts the matches that an earlier server left unfinished.
struct rooms *rooms_open(struct server *server, struct error *error);
void rooms_close(struct rooms *rooms); // Aborts every match, and tells its players.

struct room *rooms_find(const struct rooms *rooms, const char *id); // Or NULL.
