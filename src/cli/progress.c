#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/output.h"

enum {
    TERMINAL_PERIOD_MS = 100,
    LOG_LEAST_PERIOD_MS = 1000, // Between the lines that mark each tenth.
    LOG_MOST_PERIOD_MS = 60 * 1000,
};

static const char CLEAR_LINE[] = "\r\033[K";

struct duration {
    char text[48];
};

static struct duration duration_of(double seconds) {
    struct duration duration;
    int64_t minutes = (int64_t)seconds / 60;
    if (minutes == 0) {
        snprintf(duration.text, sizeof duration.text, "%.1f s", seconds);
    } else if (minutes < 60) {
        snprintf(duration.text, sizeof duration.text, "%" PRId64 " min %" PRId64 " s", minutes,
                 (int64_t)seconds % 60);
    } else {
        snprintf(duration.text, sizeof duration.text, "%" PRId64 " h %" PRId64 " min", minutes / 60,
                 minutes % 60);
    }
    return duration;
}

static double seconds_spent(const struct progress *progress) {
    return (double)(clock_now() - progress->began_at) / CLOCK_SECOND;
}

void progress_begin(struct progress *progress, uint64_t total) {
    const char *kind = getenv("TERM");
    int64_t now = clock_now();
    *progress = (struct progress){
        .total = total,
        .terminal = isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0),
        .began_at = now,
        .shown_at = now,
    };
}

static bool is_due(const struct progress *progress, int64_t quiet_ms, uint64_t tenths) {
    if (progress->terminal) {
        return quiet_ms >= TERMINAL_PERIOD_MS;
    }
    return quiet_ms >= (tenths > progress->shown_tenths ? LOG_LEAST_PERIOD_MS : LOG_MOST_PERIOD_MS);
}

void progress_show(struct progress *progress) {
    int64_t now = clock_now();
    uint64_t percent = 100 * progress->done / progress->total;
    uint64_t left = progress->total - progress->done;
    if (left == 0 ||
        !is_due(progress, (now - progress->shown_at) / CLOCK_MILLISECOND, percent / 10)) {
        return;
    }
    char forecast[80] = "";
    if (progress->done > 0) {
        double seconds = seconds_spent(progress) / (double)progress->done * (double)left;
        snprintf(forecast, sizeof forecast, ", about %s left", duration_of(seconds).text);
    }
    fprintf(stderr, "%s%" PRIu64 " of %" PRIu64 " matches (%" PRIu64 "%%)%s%s",
            progress->terminal ? CLEAR_LINE : "", progress->done, progress->total, percent,
            forecast, progress->terminal ? "" : "\n");
    progress->on_screen = progress->terminal;
    progress->shown_at = now;
    progress->shown_tenths = percent / 10;
}

void progress_clear(struct progress *progress) {
    if (progress->on_screen) {
        fputs(CLEAR_LINE, stderr);
        progress->on_screen = false;
    }
}

void progress_end(struct progress *progress) {
    progress_clear(progress);
    output_message("%" PRIu64 " of %" PRIu64 " matches in %s.", progress->done, progress->total,
                   duration_of(seconds_spent(progress)).text);
}
