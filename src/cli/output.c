#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/text.h"

enum {
    READER_DYING_MS = 200 // What is written before a reader has gone would be lost with it.
};

// Why the results first failed to be written. The C library remembers only that they did.
static int results_errno;

static void note_failure(bool failed) {
    results_errno = failed && !results_errno ? errno : results_errno;
}

static void print_bytes(FILE *stream, struct span bytes) {
    bool failed = bytes.size > 0 && fwrite(bytes.bytes, 1, bytes.size, stream) < bytes.size;
    note_failure(failed && stream == stdout);
}

void output_bytes(struct span bytes) {
    print_bytes(stdout, bytes);
}

void output_flush(void) {
    note_failure(fflush(stdout) != 0);
}

bool output_finish(struct error *error) {
    output_flush();
    errno = results_errno ? results_errno : errno;
    return !ferror(stdout) || error_system(error, "cannot write the results");
}

static void print_safely(FILE *stream, const char *text, size_t size) {
    struct buffer safe = {0};
    text_append_printable(&safe, text, size);
    print_bytes(stream, buffer_span(&safe));
    buffer_free(&safe);
}

VPRINTF_LIKE(2) static void print_line(FILE *stream, const char *format, va_list list) {
    struct buffer line = {0};
    buffer_format_list(&line, format, list);
    buffer_byte(&line, '\n');
    text_mend((char *)line.bytes, line.size);
    print_safely(stream, (const char *)line.bytes, line.size);
    buffer_free(&line);
}

void output_result(const char *format, ...) {
    va_list list;
    va_start(list, format);
    print_line(stdout, format, list);
    va_end(list);
}

void output_message(const char *format, ...) {
    va_list list;
    va_start(list, format);
    print_line(stderr, format, list);
    va_end(list);
}

void output_warning(const struct error *warning) {
    if (warning->code != ERROR_NONE) {
        output_message("fray: warning: %s", warning->message);
    }
}

static bool loses_reader(int descriptor, int within_ms) {
    struct stat facts;
    return fstat(descriptor, &facts) == 0 && S_ISFIFO(facts.st_mode) &&
           poll(&(struct pollfd){.fd = descriptor}, 1, within_ms) > 0;
}

void output_outlive_readers(void) {
    signal(SIGPIPE, SIG_IGN);
    if (!loses_reader(STDOUT_FILENO, READER_DYING_MS)) {
        return;
    }
    int terminal = loses_reader(STDERR_FILENO, 0) ? open("/dev/tty", O_WRONLY | O_CLOEXEC) : -1;
    if (terminal >= 0) {
        dup2(terminal, STDERR_FILENO);
        close(terminal);
    }
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

const char *output_quote(const char *word, struct arena *arena) {
    if (word[0] && !strpbrk(word, " \t\n!\"#$&'()*;<>?[\\]^`{|}~")) {
        return word;
    }
    struct buffer quoted = {0};
    for (; *word; word++) {
        buffer_format(&quoted, *word == '\'' ? "'\\'%c" : "%c", *word);
    }
    const char *copy = arena_format(arena, "'%s'", buffer_string(&quoted));
    buffer_free(&quoted);
    return copy;
}

static void write_log(void *data, int seat, const char *text, size_t size) {
    (void)data;
    (void)seat;
    print_safely(stderr, text, size);
}

struct log output_log(void) {
    return (struct log){write_log, NULL};
}

// Where everybody is on one side, there is nobody to beat.
static bool is_contest(int seat_count, int team_count) {
    return seat_count > 1 && team_count != 1;
}

static void output_seat(const struct result *result, int seat, const char *name) {
    const struct seat_result *own = &result->seats[seat];
    char team[32] = "";
    if (result->team_count > 1) {
        snprintf(team, sizeof team, " (team %d)", seat_team(result->team_count, seat));
    }
    bool judged = is_contest(result->seat_count, result->team_count) && result->end != END_ABORTED;
    output_result("%4d  %4d  %9.10g  %6u  %-7s  %s%s", own->rank, seat, own->score, own->missed,
                  judged ? outcome_name(own->outcome) : "", name, team);
}

void output_ending(const struct result *result) {
    static const char *const ENDS[] = {"Finished", "Stopped at the tick limit", "Aborted"};
    output_result("%s after %u tick%s%s%s", ENDS[result->end], result->ticks,
                  result->ticks == 1 ? "" : "s", result->reason[0] ? ": " : ".", result->reason);
}

static void output_scripts(const struct credits *scripts) {
    struct reader reader = credits_reader(scripts);
    char digits[DIGEST_DIGITS + 1];
    output_result("\n%-*s  script", DIGEST_DIGITS, "hash");
    for (struct credit credit; credit_read(&reader, &credit);) {
        output_result("%s  %.*s%s", digest_spell(credit.digest, digits), (int)credit.name.size,
                      (const char *)credit.name.bytes, credit.off ? " (switched off)" : "");
    }
    if (scripts->unlisted > 0) {
        output_result("%-*s  and %u more", DIGEST_DIGITS, "", scripts->unlisted);
    }
}

static void output_ranking(const struct result *result, const char *const *names) {
    output_result("\nrank  seat      score  missed  outcome  player");
    for (int rank = 1; rank <= result->seat_count; rank++) {
        for (int seat = 1; seat <= result->seat_count; seat++) {
            if (result->seats[seat].rank == rank) {
                output_seat(result, seat, names[seat - 1]);
            }
        }
    }
}

void output_match(const struct result *result, const char *const *names) {
    output_ending(result);
    if (result->end != END_ABORTED) {
        output_ranking(result, names);
    }
    if (!credits_are_empty(&result->scripts)) {
        output_scripts(&result->scripts);
    }
}

void tally_add(struct tally *tally, const struct result *result) {
    tally->ends[result->end]++;
    if (result->end == END_ABORTED) {
        return;
    }
    tally->ticks += result->ticks;
    tally->seat_count = result->seat_count;
    tally->team_count = result->team_count;
    for (int seat = 1; seat <= result->seat_count; seat++) {
        tally->seats[seat].outcomes[result->seats[seat].outcome]++;
        tally->seats[seat].missed += result->seats[seat].missed;
        tally->seats[seat].score += result->seats[seat].score;
    }
}

void output_tally(const struct tally *tally, const char *const *names) {
    double played = (double)(tally->ends[END_FINISHED] + tally->ends[END_TICK_LIMIT]);
    output_result("%" PRIu64 " finished, %" PRIu64 " stopped at the tick limit, %" PRIu64
                  " aborted.",
                  tally->ends[END_FINISHED], tally->ends[END_TICK_LIMIT], tally->ends[END_ABORTED]);
    if (played == 0) {
        return;
    }
    bool contest = is_contest(tally->seat_count, tally->team_count);
    output_result("A match takes %.1f ticks on average.\n", (double)tally->ticks / played);
    output_result("seat  %smean score  missed  player",
                  contest ? "win rate     wins    draws   losses  " : "");
    for (int seat = 1; seat <= tally->seat_count; seat++) {
        const uint64_t *outcomes = tally->seats[seat].outcomes;
        char record[128] = "";
        if (contest) {
            snprintf(record, sizeof record, "%7.1f%%  %7" PRIu64 "  %7" PRIu64 "  %7" PRIu64 "  ",
                     100 * (double)outcomes[OUTCOME_WIN] / played, outcomes[OUTCOME_WIN],
                     outcomes[OUTCOME_DRAW], outcomes[OUTCOME_LOSS]);
        }
        output_result("%4d  %s%10.2f  %6" PRIu64 "  %s", seat, record,
                      tally->seats[seat].score / played, tally->seats[seat].missed,
                      names[seat - 1]);
    }
}
