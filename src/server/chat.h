// Chat: what a room's players say to all who follow it live. No game or replay hears it.
#pragma once

#include "server/seat.h"

enum {
    CHAT_MAX_LENGTH = 280, // Characters.
    CHAT_BURST = 5,        // Lines at once, and then one a second.
};

// NULL is refused.
bool chat_say(struct seat *seat, const char *text, size_t size, struct error *error);
