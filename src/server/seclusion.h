// Seclusion: a room that could meet a script which is not bundled has a new worker to itself.
//
// A match may change its map, so what counts is every script within its reach. One that is put in a
// mount later on is refused by the workers that rooms share.
#pragma once

#include "server/order.h"

enum {
    SECLUSION_MAX_ROOMS = 32 // That have not ended. Standing rooms and a contest's are not counted.
};

bool seclusion_is_due(const struct server *server, const struct order *order);

// Fails with ERROR_BUSY if a room that is secluded would be one too many.
bool seclusion_check_space(const struct room *room, struct error *error);
