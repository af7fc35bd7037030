// A game's translation to a foreign HTTP protocol, which lets bots that were written for another
// host play it unchanged. The bot is the server, and its player is named by its URL.
//
// Like a house bot, a translation lives outside the match. There is one for each seat that a server
// plays, and it knows only what that seat is told.
#pragma once

#include "fray/context.h"

typedef enum fray_occasion {
    FRAY_GREETING, // Before any match, to learn whether the server will do. Options are defaults.
    FRAY_START,
    FRAY_TURN,
    FRAY_END,
} fray_occasion;

// What a request, and then its reply, is about. The greeting has no seat, match or state.
typedef struct fray_exchange {
    fray_occasion occasion;
    int seat;
    const char *match_id;           // A random UUID, the same for all seats of the match.
    const fray_value *player_state; // NULL too at the end of a match that the game has aborted.
    int turn_ms;                    // The limit on a turn's round trip; 0 for none.
    int latency_ms;                 // The latest turn's round trip, at most the limit; 0 at first.
} fray_exchange;

// Its strings must stay as they are until the translation's next call.
typedef struct fray_request {
    const char *path; // Such as "/move", below the player's URL; "" for that URL; NULL to not ask.
    const char *body; // JSON to POST, or NULL for a GET.
} fray_request;

// Give both calls, or neither: a server then gets each PlayerState, and returns a PlayerAction.
typedef struct fray_translation {
    // The engine allocates this many bytes, zeroed, for each seat of each match. They are never
    // saved: to a server, a match that goes on from a savegame is a new one.
    size_t memory_size;

    // On each occasion, in order. A turn must have a request.
    fray_request (*request)(fray_context *fray, void *memory, const fray_exchange *exchange);

    // Reads the body of a reply with status 200, to the greeting or to a turn. For a turn it fills
    // in a PlayerAction. It returns NULL, or why the server will not do or the turn is a miss. The
    // greeting is sent once, and its reply is read again before each match's start.
    const char *(*reply)(fray_context *fray, void *memory, const fray_exchange *exchange,
                         const char *body, size_t size, fray_value *action);

    // Always called last, to free what the memory points to. Optional.
    void (*release)(fray_context *fray, void *memory);
} fray_translation;
