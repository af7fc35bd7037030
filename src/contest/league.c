#include "contest/league.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/shortage.h"
#include "contest/standings.h"

struct league {
    struct ledger ledger; // Its entrants are the members, in the order of their first matches.
    int members[TOURNAMENT_MAX_ENTRANTS];
    int places[TOURNAMENT_MAX_ENTRANTS + 1]; // By member: its entrant plus one, or 0.
    bool by_score;
    int round;
    void *heats; // A tree of that round's, while they lack a match.
};

static void league_open(struct league *league) {
    memset(league, 0, sizeof *league);
    ledger_open(&league->ledger, TOURNAMENT_MAX_ENTRANTS);
    league->ledger.entrant_count = 0;
}

static void league_close(struct league *league) {
    tdestroy(league->heats, free);
    ledger_close(&league->ledger);
}

struct league *league_create(void) {
    struct league *league = memory_zeroed(sizeof *league);
    league_open(league);
    return league;
}

void league_free(struct league *league) {
    if (league) {
        league_close(league);
        free(league);
    }
}

static int entrant_of(struct league *league, int member) {
    if (member < 1 || member > TOURNAMENT_MAX_ENTRANTS) {
        return TOURNAMENT_STAND_IN;
    }
    if (!league->places[member]) {
        league->members[league->ledger.entrant_count] = member;
        league->places[member] = ++league->ledger.entrant_count;
    }
    return league->places[member] - 1;
}

static int compare_heats(const void *first, const void *second) {
    uint64_t left = ((const struct heat *)first)->number;
    uint64_t right = ((const struct heat *)second)->number;
    return (left > right) - (left < right);
}

static struct heat *find_heat(struct league *league, const struct league_bout *bout,
                              const int *entrants) {
    if (bout->round != league->round) {
        tdestroy(league->heats, free);
        league->heats = NULL;
        league->round = bout->round;
    }
    struct heat key = {.number = (bout->pairing - 1) / (uint64_t)bout->side_count};
    struct heat **found = tfind(&key, &league->heats, compare_heats);
    if (found) {
        return *found;
    }
    struct heat *heat = memory_zeroed(sizeof *heat);
    heat->number = key.number;
    for (int side = 0; side < bout->side_count; side++) {
        if (entrants[side] != TOURNAMENT_STAND_IN) {
            heat->entrants[heat->width++] = entrants[side];
        }
    }
    heat_sort(heat);
    if (!tsearch(heat, &league->heats, compare_heats)) {
        shortage_end();
    }
    return heat;
}

// Scores and wins cannot be weighed together, so a change from one to the other starts afresh.
void league_add(struct league *league, const struct league_bout *bout) {
    if (league->by_score != (bout->side_count == 1)) {
        league_close(league);
        league_open(league);
        league->by_score = bout->side_count == 1;
    }
    struct ledger *ledger = &league->ledger;
    int entrants[FRAY_MAX_SEATS] = {0};
    for (int side = 0; side < bout->side_count; side++) {
        entrants[side] = entrant_of(league, bout->members[side]);
    }
    if (league->by_score && entrants[0] != TOURNAMENT_STAND_IN) {
        ledger_add_score(ledger, entrants[0], ledger->careers[entrants[0]].matches,
                         bout->scores[0]);
    } else if (!league->by_score) {
        struct heat *heat = find_heat(league, bout, entrants);
        ledger_add_sides(ledger, heat, entrants, bout->scores, bout->side_count);
        if (heat->counted == bout->side_count) {
            tdelete(heat, &league->heats, compare_heats);
            free(heat);
        }
    }
}

struct league_table league_rate(const struct league *league, struct arena *arena) {
    int count = league->ledger.entrant_count;
    struct league_table table = {ARENA_ARRAY(arena, struct league_row, (size_t)count), count};
    if (count == 0) {
        return table;
    }
    struct standings standings = standings_of_ledger(&league->ledger, league->by_score, arena);
    for (int i = 0; i < count; i++) {
        const struct placing *placing = &standings.placings[i];
        table.rows[i].member = league->members[placing->entrant];
        table.rows[i].rating = placing->rating;
        for (int outcome = 0; outcome <= OUTCOME_LOSS; outcome++) {
            table.rows[i].outcomes[outcome] = (int64_t)placing->career->outcomes[outcome];
        }
    }
    return table;
}
