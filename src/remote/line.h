// The line to a seat on a server: a Play call, which is made again whenever it breaks.
#pragma once

#include "base/log.h"
#include "remote/briefing.h"

enum {
    LINE_PATIENCE_MS = 30000 // How long a lost server is called again.
};

struct line {
    // Set by the caller. The rest starts as zero.
    struct remote *remote;
    const struct briefing *briefing;
    const char *name; // For the seat, or NULL.
    bool strict;      // Whether a wrong action is a miss at once.
    struct log log;   // For news of the connection.

    struct client *call; // NULL between tries.
    bool seated;         // Whether the server has taken this call.
    int64_t lost_at;     // 0 unless the line is down.
    int64_t retry_at;

    struct buffer turn; // The next one, if `has_turn`.
    bool has_turn;
    bool owes; // An answer, to this call.
    bool over; // The last turn has come.
};

void line_close(struct line *line);

// Writes a sentence of news to its log.
void line_tell(const struct line *line, const char *format, ...) PRINTF_LIKE(2);

// Advance at first, and then when the watch is ready or the deadline has passed. It blocks only to
// connect, and fails once the seat is lost for good.
bool line_advance(struct line *line, struct error *error);
struct pollfd line_watch(const struct line *line);
int64_t line_deadline(const struct line *line);

// When it has one. The message lasts until the line is next advanced.
struct span line_take_turn(struct line *line);

// An answer to a turn of an earlier call is dropped, as the new call repeats the turn.
void line_answer(struct line *line, struct span action);
