// A briefing: what a server tells of the seat that a token holds. It is enough to build a bot, with
// no copy of the game.
#pragma once

#include "match/rules.h"
#include "remote/remote.h"

struct briefing {
    const char *match_id;
    int seat, seat_count;
    const char *options; // As JSON.
    bool has_ended;

    const char *game_name; // On the server.
    bool has_house;
    fray_game game;     // Its messages, as they were when the match was made.
    struct rules rules; // Of that.
    struct arena arena;
};

// Blocks. Free the briefing afterwards, even if this fails.
bool briefing_fetch(struct briefing *briefing, struct remote *remote, struct error *error);
void briefing_free(struct briefing *briefing);
