// The journal of a match: gathers prints and misses, tick by tick, for the console and the replay.
#pragma once

#include "replay/recorder.h"

enum remark_kind {
    REMARK_PRINT,
    REMARK_MISS,
};

struct remark {
    enum remark_kind kind;
    uint32_t tick;
    int seat;         // Or LOG_GAME_SEAT.
    struct span text; // One line that was printed, without its end; or why a turn was missed.
    bool by_script;   // Whether the game's line is a script's, or a warning about one.
};

// Hears of each remark as soon as it is made. A zeroed console hears nothing.
struct console {
    void (*hear)(void *data, const struct remark *remark);
    void *data;
};

struct journal_page {
    struct buffer text; // What the seat has printed in this tick.
    size_t heard;       // How much of that the console has had.
    size_t match_size, miss_size;
    bool overflowed;
    uint64_t last_miss; // The hash of its reason. The console is spared a run of the same.
};

struct journal {
    struct console console;
    struct recorder *recorder; // Or NULL.

    // Bytes for each seat in a match: of prints, and again of reasons for misses. 0 stands for
    // LOG_MAX_MATCH_SIZE.
    size_t quota;
    uint32_t tick;
    bool has_text;
    bool by_script;                                // Of the text that is being written.
    struct journal_page pages[FRAY_MAX_SEATS + 1]; // By seat.
};

void journal_begin_match(struct journal *journal, int seat_count);
void journal_free(struct journal *journal);

struct log journal_log(struct journal *journal);
void journal_miss(struct journal *journal, int seat, const char *reason);

// Hands on all that was printed in this tick.
void journal_end_tick(struct journal *journal);
