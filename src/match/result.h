// How a match ended: scores, ranks, and who won.
#pragma once

#include "match/credits.h"

// Replays store these numbers.
enum match_end {
    END_FINISHED,
    END_TICK_LIMIT,
    END_ABORTED,
};

enum outcome {
    OUTCOME_WIN,  // First place alone, or for one team alone.
    OUTCOME_DRAW, // A first place that is shared.
    OUTCOME_LOSS,
};

struct seat_result {
    double score;
    uint32_t missed;
    int rank; // Equal scores share one: 1, 1, 3.
    enum outcome outcome;
};

struct result {
    enum match_end end;
    bool host_failed; // It was aborted through no fault of the game's or a player's: play it again.
    bool unapproved;  // It was ranked, and was aborted at a script that has not been approved.
    uint32_t ticks;
    uint64_t hash; // 0 if it was aborted.
    int seat_count, team_count;
    char reason[ERROR_MESSAGE_SIZE];              // The game's own, or why it was aborted.
    struct seat_result seats[FRAY_MAX_SEATS + 1]; // By seat.
    struct credits scripts;
};

// The result of a match that stops now. Taking its hash can fail it.
void result_of_match(struct result *result, struct match *match);

// The result of a match that never reached one.
void result_of_abort(struct result *result, int seat_count, int team_count, uint32_t ticks,
                     const char *reason);

// Touches only as much of either as is in use.
void result_copy(struct result *to, const struct result *from);

void result_encode(struct buffer *out, const struct result *result);
bool result_decode(struct reader *reader, struct result *result);

const char *match_end_name(enum match_end end);
const char *outcome_name(enum outcome outcome);

// Appends members to an open JSON object: ticks, end, hash, any fault and reason, the players, and
// any scripts.
void result_write_json(struct buffer *out, const struct result *result, const char *const *names);
