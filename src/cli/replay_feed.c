// fray replay feed: gives a player the turns that one seat had, and reports how it took them.
#include <stdio.h>

#include "base/disk.h"
#include "base/json.h"
#include "cli/output.h"
#include "cli/replay_game.h"
#include "cli/session.h"
#include "runner/errand.h"
#include "runner/feed.h"

struct trial {
    struct session session;
    const char *path;
    struct replay *replay;
    struct player player;
    struct feed feed;
};

static void hear(void *data, const struct remark *remark) {
    const struct trial *trial = data;
    output_message("[tick %u, seat %d] %s%s%.*s", remark->tick, remark->seat,
                   remark->kind == REMARK_MISS ? trial->player.name : "",
                   remark->kind == REMARK_MISS ? " missed its turn: " : "", (int)remark->text.size,
                   (const char *)remark->text.bytes);
}

static void report_wait(void *data, uint32_t tick) {
    const struct trial *trial = data;
    output_message("[tick %u, seat %d] still waiting for %s after %d s", tick, trial->feed.seat,
                   trial->player.name, FEED_PATIENCE_MS / 1000);
}

// `mybot`, `mybot/` and `./mybot` are one player.
static bool is_same_player(const char *name, const char *recorded, struct arena *arena) {
    const char *path = disk_absolute(name, arena);
    const char *recorded_path = disk_absolute(recorded, arena);
    return path && recorded_path ? strcmp(path, recorded_path) == 0 : strcmp(name, recorded) == 0;
}

static bool choose_seat(struct trial *trial, struct error *error) {
    const struct replay_header *header = &trial->replay->header;
    if (session_flag(&trial->session, "--seat")) {
        return session_number(&trial->session, "--seat", 1, header->seat_count, &trial->feed.seat,
                              error);
    }
    struct arena *arena = &trial->session.arguments->arena;
    int found = 0;
    for (int seat = 1; seat <= header->seat_count; seat++) {
        if (header->seat_count == 1 ||
            is_same_player(trial->player.name, header->players[seat - 1], arena)) {
            trial->feed.seat = seat;
            found++;
        }
    }
    if (found == 1) {
        return true;
    }
    error_set(error, ERROR_USAGE, "%s had %s in %s; choose one with --seat", trial->player.name,
              found ? "several seats" : "no seat", trial->path);
    for (int seat = 1; seat <= header->seat_count; seat++) {
        error_append(error, "%s %d was %s", seat == 1 ? ":" : ",", seat, header->players[seat - 1]);
    }
    return false;
}

// A bot that manages its time needs to hear of a limit, or it would think for ever. It is held to
// one only on request, as a debugger may be holding it.
static bool set_terms(struct trial *trial, struct error *error) {
    struct session *session = &trial->session;
    session->plan.terms.lenient = !session_flag(session, "--turn-ms") &&
                                  !session_flag(session, "--bank-ms") &&
                                  !session_flag(session, "--start-ms");
    return session_set_terms(session, error);
}

static void describe_answer(struct buffer *out, const char *label, struct answer *answer) {
    buffer_format(out, "  %-8s  %s%s%s\n", label, buffer_string(&answer->action),
                  answer->action.size > 0 ? "" : "a miss: ", buffer_string(&answer->miss));
}

static void describe_turns(struct buffer *out, struct feed *feed) {
    buffer_format(out, "Of %u turn%s, it missed %u and played %u otherwise than in the replay",
                  feed->turns, feed->turns == 1 ? "" : "s", feed->missed, feed->differences);
    if (feed->differences == 0) {
        buffer_text(out, ".\n");
        return;
    }
    buffer_format(out, ", first at tick %u:\n", feed->difference_tick);
    describe_answer(out, "recorded", &feed->recorded);
    describe_answer(out, "now", &feed->answered);
}

// The state has the last line to itself, to be copied into a test.
static void describe(struct buffer *out, struct trial *trial) {
    static const char *const STAGES[] = {
        [FEED_STARTING] = ", before its first turn",
        [FEED_PLAYING] = "",
        [FEED_ENDING] = ", when the match was over",
    };
    struct feed *feed = &trial->feed;
    bool crashed = feed->crash.cause.code != ERROR_NONE;
    if (!crashed) {
        buffer_format(out, "%s got through seat %d's match, to tick %u.\n", trial->player.name,
                      feed->seat, feed->tick);
    } else {
        buffer_format(out, "%s failed at tick %u%s%s: %s\n", trial->player.name, feed->tick,
                      STAGES[feed->stage], feed->as_recorded ? ", as in the replay" : "",
                      feed->crash.cause.message);
    }
    if (feed->turns > 0) {
        describe_turns(out, feed);
    }
    if (feed->missed > 0) {
        buffer_format(out, "Its first miss was at tick %u: %s\n", feed->first_miss.tick,
                      feed->first_miss.cause.message);
    }
    struct mishap *worst = crashed ? &feed->crash : &feed->first_miss;
    if (worst->state.size > 0) {
        buffer_format(out, "At tick %u it was given:\n%s\n", worst->tick,
                      buffer_string(&worst->state));
    }
    out->size--;
}

static void write_document(struct buffer *out, const char *key, struct buffer *json) {
    json_write_key(out, key);
    buffer_text(out, json->size > 0 ? buffer_string(json) : "null");
}

static void write_mishap(struct buffer *out, const char *key, struct mishap *mishap) {
    json_write_key(out, key);
    if (mishap->cause.code == ERROR_NONE) {
        buffer_text(out, "null");
        return;
    }
    buffer_format(out, "{\"tick\":%u,\"reason\":", mishap->tick);
    json_write_text(out, mishap->cause.message);
    write_document(out, "state", &mishap->state);
    buffer_byte(out, '}');
}

static void write_json(struct buffer *out, struct feed *feed) {
    buffer_format(out, "{\"seat\":%d,\"turns\":%u,\"missed\":%u,\"differences\":%u", feed->seat,
                  feed->turns, feed->missed, feed->differences);
    if (feed->differences > 0) {
        buffer_format(out, ",\"first_difference\":{\"tick\":%u", feed->difference_tick);
        write_document(out, "recorded", &feed->recorded.action);
        write_document(out, "action", &feed->answered.action);
        buffer_byte(out, '}');
    } else {
        buffer_text(out, ",\"first_difference\":null");
    }
    write_mishap(out, "first_miss", &feed->first_miss);
    write_mishap(out, "crash", &feed->crash);
    buffer_byte(out, '}');
}

// Its output is the report.
static bool feed_in_worker(void *data, struct buffer *out, struct error *error) {
    struct trial *trial = data;
    struct rerun rerun = {
        .replay = trial->replay,
        .rules = &trial->session.game->rules,
        .advice = "Name the game as it was with --game",
    };
    bool fed = feed_run(&trial->feed, &rerun, error);
    if (fed) {
        output_warning(&trial->replay->damage);
    }
    if (fed && trial->session.json) {
        write_json(out, &trial->feed);
    } else if (fed) {
        describe(out, trial);
    }
    player_release(&trial->player);
    feed_free(&trial->feed);
    rerun_free(&rerun);
    return fed && (trial->feed.crash.cause.code == ERROR_NONE ||
                   error_set(error, ERROR_REFUSED, "%s", ""));
}

static bool hold_trial(struct trial *trial, struct error *error) {
    struct buffer report = {0};
    bool passed = errand_run(feed_in_worker, trial, &report, error);
    if (report.size == 0) {
        error_prefix(error, "cannot feed %s: ", trial->path);
    } else if (trial->session.json) {
        buffer_byte(&report, '\n');
        output_bytes(buffer_span(&report));
    } else {
        output_result("%s", buffer_string(&report));
    }
    buffer_free(&report);
    return passed;
}

static bool prepare_trial(struct trial *trial, struct error *error) {
    struct session *session = &trial->session;
    session->json = session_flag(session, "--json");
    trial->replay = replay_open(trial->path, error);
    if (!trial->replay) {
        return false;
    }
    session->game = replay_game_find(session->arguments, trial->replay, error);
    if (!session->game) {
        return error_prefix(error, "cannot feed %s: ", trial->path);
    }
    return set_terms(trial, error) &&
           player_prepare(&trial->player, session->arguments->words[1], &session->plan.terms,
                          &session->game->rules, error) &&
           choose_seat(trial, error);
}

static bool run(struct arguments *arguments, struct error *error) {
    struct trial trial = {
        .session.arguments = arguments,
        .path = arguments->words[0],
        .feed = {.player = &trial.player, .console = {hear, &trial}, .report_wait = report_wait},
    };
    bool passed = prepare_trial(&trial, error) && hold_trial(&trial, error);
    player_release(&trial.player);
    session_close(&trial.session);
    replay_free(trial.replay);
    return passed;
}

const struct command REPLAY_FEED_COMMAND = {
    .name = "replay feed",
    .words = "FILE PLAYER",
    .summary = "give a bot the turns that its seat had, to reproduce a crash",
    .details =
        "The match goes as it was recorded, whatever the bot answers now. The bot is told the\n"
        "game's time for a turn, but is held to no clock unless a flag sets one.\n\n" PLAYER_HELP,
    .least_words = 2,
    .most_words = 2,
    .flags =
        (const struct flag[]){
            {"--seat", "N", "whose turns to give it (default: the seat that it had)"},
            TERMS_FLAGS,
            {"--json", NULL, "print one line of JSON"},
            GAME_FLAG,
            MOUNT_FLAG,
            FORMER_MOD_FLAG,
            TRUST_FLAG,
            {0},
        },
    .run = run,
};
