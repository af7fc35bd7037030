// The season: plays the stored rounds, one at a time and oldest first.
#pragma once

#include "server/contest/contest.h"

struct season *season_open(struct contest *contest);
void season_close(struct season *season);

// Takes up the next round, if it has none. Call it whenever one has been made.
void season_attend(struct season *season);

// The round that is being played, or is paused; else NULL.
const struct round *season_round(const struct season *season);
bool season_is_playing(const struct season *season);

// Adds the round's next match to the queue, if one can be played now.
void season_deal(struct season *season);

// Until the admin lets it go on.
void season_pause(struct season *season, const char *note);

// Pauses a round, lets it go on (ROUND_RUNNING), or cancels it. Matches that are under way end, and
// count, in a round that is paused. Fails with ERROR_REFUSED for one that has ended.
bool season_steer(struct season *season, int id, enum round_status status, struct error *error);

// The rater has stored the standings of this round after so many matches. If that is all of them,
// the round is finished.
void season_hear_rating(struct season *season, int id, int finished);
