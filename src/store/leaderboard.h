// Stored standings, and the results that they follow from.
#pragma once

#include "contest/league.h"
#include "store/store.h"

enum {
    ALL_ROUNDS = 0
};

// Replaces those of a round, or of ALL_ROUNDS.
bool store_save_standings(struct store *store, int round, const struct league_table *table,
                          struct error *error);

// Most wins first, and then by rating.
bool store_read_standings(struct store *store, int round, struct arena *arena,
                          struct league_table *table, struct error *error);

// The newest round of a game that has standings and was not cancelled, or 0.
bool store_find_rated_round(struct store *store, const char *game, int *round, struct error *error);

// Returns whether to go on. `of_game` says whether its round is of the game that was asked about.
typedef bool bout_reader(void *data, const struct league_bout *bout, bool of_game);

// Hands on the matches that count, from those after the one of this number, which it moves on.
// They are those of the finished rounds, and of the one that is named.
bool store_read_bouts(struct store *store, const char *game, int round, int64_t *after,
                      bout_reader *read, void *data, struct error *error);
