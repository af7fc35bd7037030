// What commands print. Results go to standard output, and all else to standard error. Text from a
// game, a bot or a file is printed without its control characters.
#pragma once

#include "match/result.h"
#include "runner/game.h"

void output_result(const char *format, ...) PRINTF_LIKE(1);
void output_message(const char *format, ...) PRINTF_LIKE(1);

// Prints nothing for ERROR_NONE.
void output_warning(const struct error *warning);

// Results that are for programs, and are written as they are.
void output_bytes(struct span bytes);
void output_flush(void);

// Flushes the results, and fails if any of them could not be written.
bool output_finish(struct error *error);

// Ctrl-C also ends whatever reads Fray's pipes, such as `tee`. If it has, the results that follow
// go to standard error, or else to the terminal.
void output_outlive_readers(void);

// A word as it must be typed in a shell.
const char *output_quote(const char *word, struct arena *arena);

// A log that prints to standard error.
struct log output_log(void);

// One match's result: a line on how it ended, or that and a table.
void output_ending(const struct result *result);
void output_match(const struct result *result, const char *const *names);

// The results of many matches with the same seating.
struct tally {
    uint64_t ends[END_ABORTED + 1];
    uint64_t ticks;
    int seat_count, team_count;
    struct {
        uint64_t outcomes[OUTCOME_LOSS + 1];
        uint64_t missed;
        double score;
    } seats[FRAY_MAX_SEATS + 1];
};

// An aborted match counts only as that.
void tally_add(struct tally *tally, const struct result *result);
void output_tally(const struct tally *tally, const char *const *names);
