// Line-ups: orders for the rooms in which a contest's matches are played.
#pragma once

#include "server/contest/contest.h"
#include "server/order.h"

// In lock-step and at full speed, with the house bot in every seat.
void lineup_begin(struct order *order, enum purpose purpose, struct edition *edition,
                  const struct conditions *conditions);

// The same for a match outside any round, under the present settings.
void lineup_begin_practice(struct order *order, enum purpose purpose, struct contest *contest,
                           struct arena *arena);

// A side is a team, or else a seat.
int lineup_side_count(const struct order *order);

// Gives an upload all the seats of a side, counted from 0.
void lineup_seat(struct order *order, int side, const struct contest *contest,
                 const struct upload *upload, struct arena *arena);

// Gives every seat to the test opponent, if the admin has uploaded one.
bool lineup_seat_opponent(struct order *order, struct contest *contest, struct arena *arena,
                          struct error *error);

// The version of a participant's that plays. Its version is 0 if there is none.
bool lineup_find_current(struct contest *contest, int participant, struct arena *arena,
                         struct upload *upload, struct error *error);

// What a participant is called in a match: by the id alone.
const char *lineup_name(int participant, struct arena *arena);
