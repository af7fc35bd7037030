// The field numbers of a turn and of its result, as every game's .proto gives them.
#pragma once

enum {
    TURN_TICK = 1,
    TURN_STATE,
    TURN_DONE,
    TURN_SEAT,
    TURN_TIME_MS,
    TURN_LAST_MISS,
    TURN_RESULT,
    TURN_BANK_MS,
    TURN_USED_MS
};
enum {
    RESULT_END = 1,
    RESULT_REASON,
    RESULT_SCORES,
    RESULT_RANKS
};
