#include "runner/trial.h"

#include "base/text.h"

static void write_text(void *data, int seat, const char *text, size_t size) {
    (void)seat;
    struct buffer *log = &((struct trial *)data)->log;
    if (log->size < TRIAL_MAX_LOG_SIZE) {
        text_append_printable(log, text, size);
    }
}

struct log trial_log(struct trial *trial) {
    return (struct log){write_text, trial};
}

static void hear(void *data, const struct remark *remark) {
    struct trial *trial = data;
    if (remark->seat == TRIAL_SEAT && trial->log.size < TRIAL_MAX_LOG_SIZE) {
        buffer_format(&trial->log, "[tick %u] %s", remark->tick,
                      remark->kind == REMARK_MISS ? "missed its turn: " : "");
        text_append_printable(&trial->log, (const char *)remark->text.bytes, remark->text.size);
        buffer_byte(&trial->log, '\n');
    }
}

struct console trial_console(struct trial *trial) {
    return (struct console){hear, trial};
}

void trial_refuse(struct trial *trial, const struct error *cause) {
    buffer_format(&trial->log, "Failed: %s\n", cause->message);
}

// A wrong move now and then is poor play, not a broken bot. How it exits after the match is its own
// affair.
void trial_judge(struct trial *trial, const struct player *player, const struct result *result) {
    uint32_t missed = result->seats[TRIAL_SEAT].missed;
    struct buffer *log = &trial->log;
    if (result->end == END_ABORTED) {
        buffer_text(log, TRIAL_GAME_FAULT);
    } else if (player->fate && (missed > 0 || player->turns == 0)) {
        trial_refuse(trial, player->fate);
    } else {
        trial->passed = missed <= player->turns / 2;
        buffer_format(log, "%s: it answered %u of %u turn%s in its trial match%s.\n",
                      trial->passed ? "Passed" : "Failed", player->turns - missed, player->turns,
                      player->turns == 1 ? "" : "s",
                      trial->passed ? "" : ", and must answer at least half");
    }
}
