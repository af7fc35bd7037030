// A league: wins and ratings over the matches of any number of rounds, among changing members.
#pragma once

#include "contest/ledger.h"
#include "contest/statistics.h"

// One match that counts. A round's matches come together, in any order.
struct league_bout {
    int round;
    uint64_t pairing; // Its number in the round's tournament.
    int side_count;
    int members[FRAY_MAX_SEATS]; // By side: from 1 to TOURNAMENT_MAX_ENTRANTS, or 0 for a stand-in.
    double scores[FRAY_MAX_SEATS];
};

struct league_row {
    int member;
    int64_t outcomes[OUTCOME_LOSS + 1];
    struct estimate rating; // Where a match has one side, the mean score.
};

struct league_table {
    struct league_row *rows;
    int count;
};

struct league *league_create(void);
void league_free(struct league *league); // It may be NULL.

void league_add(struct league *league, const struct league_bout *bout);

// A row for each member who has played, in no particular order.
struct league_table league_rate(const struct league *league, struct arena *arena);
