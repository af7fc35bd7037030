// An incident: an input of a match that is no action, and comes between two ticks.
#pragma once

#include "base/reader.h"
#include "match/match.h"

enum {
    INCIDENT_MAX_TEXT = 4096
};

// Replays store these.
enum incident_kind {
    INCIDENT_JOIN,    // `name` is the player's. Viewers hear it, and the game does not.
    INCIDENT_LEAVE,   //
    INCIDENT_OPTION,  // The option `name` takes the value `text`, as it was typed.
    INCIDENT_COMMAND, // The seat gives the game's command `name`, with the rest of the line.
    INCIDENT_LEVEL,   // As after a save: the 3D level `name`, or with none the same, begins anew.
    INCIDENT_MAP, // The host starts afresh on the level `name`, or with none on the current one.
    INCIDENT_CHANGE_LEVEL, // The host goes on to the level `name`, as the game might.
    INCIDENT_LOADED,       // The seat's page shows the level. `text` is match_visit, in decimal.
    INCIDENT_PAGE,         // After a savegame, the seat is played on a page, or no longer.
    INCIDENT_KIND_COUNT,
};

// The `text` of an INCIDENT_JOIN or an INCIDENT_PAGE, for a player who is at one.
#define INCIDENT_AT_PAGE "page"

// The `text` of an INCIDENT_JOIN, for one who has kept the seat since leaving: a bot, or a person.
#define INCIDENT_BACK "back"
#define INCIDENT_BACK_AT_PAGE "back at page"

struct incident {
    enum incident_kind kind;
    int seat;
    const char *name, *text; // NULL is empty.
};

// The `text` of an INCIDENT_JOIN, for a house bot that plays a seat which nobody holds.
#define INCIDENT_SUBSTITUTE "substitute"

bool incident_brings_substitute(const struct incident *incident);

void incident_write(struct buffer *out, const struct incident *incident);
bool incident_read(struct reader *reader, struct arena *arena, struct incident *incident);

// Says why no match of these rules could take it.
bool incident_check(const struct rules *rules, const struct incident *incident,
                    struct error *error);

// Returns false, having done nothing, if it cannot happen now: as when a vacant seat is left. A
// game's mistake fails the match.
bool incident_apply(struct match *match, const struct incident *incident);

// A silent copy, to try something on; or NULL, if the match has failed. The copy may have too.
struct match *match_copy_for_rehearsal(struct match *match);

// Tries it on a copy of the match, and says how that fails, if it does.
bool incident_rehearse(struct match *match, const struct incident *incident, struct error *error);
