// A roster: the prepared players of many entrants, to be seated differently in each match.
#pragma once

#include "runner/runner.h"

// With reuse, a worker keeps the bots of the first players that it meets, up to this many or one
// match's worth. The others start afresh, so that a large field does not fill the machine.
enum {
    ROSTER_MAX_KEPT = 16
};

struct roster {
    int seat_count, side_count;
    int copies; // An entrant has a player for each seat of a side.
    struct recruit *recruits;
    int recruit_count;
    int stand_ins; // Where the recruits begin that are `house`: one for each seat.
    int room;      // For how many more to be kept.
    struct player *seated[FRAY_MAX_SEATS];
};

// A side is a team, or else a seat.
int roster_count_sides(const struct plan *plan);

// Fills the cache of built bots, `jobs` at a time, so that roster_open finds them there. A bot that
// does not build is left for that to report.
bool roster_build_ahead(const struct plan *plan, const char *const *names, int count, int jobs,
                        struct error *error);

// The plan must outlive the roster. Close the roster afterwards, even if this fails.
bool roster_open(struct roster *roster, const struct plan *plan, const char *const *names,
                 int count, bool reuse, struct error *error);
void roster_close(struct roster *roster);

// Gives the fixture its players, from an entrant for each side. A negative one is `house`.
void roster_seat(struct roster *roster, const int *entrants, struct fixture *fixture);

// The name of an entrant's player, as it may be written to a file.
const char *roster_name(const struct roster *roster, int entrant);
