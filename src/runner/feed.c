#include "runner/feed.h"

#include "base/clock.h"
#include "runner/understudy.h"
#include "runner/waiting.h"
#include "schema/value_json.h"

struct feeding {
    struct feed *feed;
    struct rerun *rerun;
    struct journal journal;
    bool turn_open; // The latest record of note was a frame, and not the step that follows it.
};

// A house bot prints where its game does, and the game's own prints are of no interest here.
static void write_log(void *data, int seat, const char *text, size_t size) {
    struct feeding *feeding = data;
    struct log log = journal_log(&feeding->journal);
    if (seat > LOG_GAME_SEAT) {
        log_write(&log, seat, text, size);
    }
}

static bool is_out(const struct player *player) {
    return player->fate || player->host_failed;
}

// Only the first of its kind is kept.
static void note_mishap(const struct feeding *feeding, struct mishap *mishap,
                        const struct error *cause, const fray_value *state) {
    if (mishap->cause.code != ERROR_NONE) {
        return;
    }
    *mishap = (struct mishap){*cause, .tick = feeding->feed->tick};
    if (state) {
        value_write_json(&mishap->state, &feeding->rerun->rules->schema.player_state, state);
    }
}

// Waits until the player has dealt with what it was given, which holds `state` or no state.
static void await_player(struct feeding *feeding, const fray_value *state) {
    struct feed *feed = feeding->feed;
    struct player *player = feed->player;
    int64_t report_at = clock_now() + FEED_PATIENCE_MS * CLOCK_MILLISECOND;
    while (player->busy) {
        players_wait(&player, 1, report_at, NULL);
        if (player->busy && clock_now() >= report_at) {
            feed->report_wait(feed->console.data, feed->tick);
            report_at = CLOCK_NEVER;
        }
    }
    journal_end_tick(&feeding->journal);
    if (player->fate) {
        note_mishap(feeding, &feed->crash, player->fate, state);
    }
}

static void enter(struct feeding *feeding, enum feed_stage stage) {
    feeding->feed->stage = stage;
    feeding->feed->tick = match_tick(feeding->rerun->match);
    feeding->journal.tick = feeding->feed->tick;
}

static bool start_player(struct feeding *feeding, struct error *error) {
    enter(feeding, FEED_STARTING);
    bool begun =
        understudy_begin(feeding->feed->player, feeding->rerun, feeding->feed->seat, error);
    await_player(feeding, NULL);
    return begun;
}

static void give_turn(struct feeding *feeding) {
    struct feed *feed = feeding->feed;
    struct player *player = feed->player;
    const fray_value *state = match_observe(player->match, feed->seat);
    enter(feeding, FEED_PLAYING);
    understudy_ask(player);
    await_player(feeding, state);
    if (is_out(player)) {
        return;
    }
    feed->turns++;
    if (player->missed) {
        feed->missed++;
        note_mishap(feeding, &feed->first_miss, &player->miss, state);
        journal_miss(&feeding->journal, feed->seat, player->miss.message);
    }
}

static void note_answer(struct answer *answer, const struct rules *rules, const fray_value *action,
                        const char *miss) {
    if (action) {
        value_write_json(&answer->action, &rules->schema.player_action, action);
    } else {
        buffer_text(&answer->miss, miss);
    }
}

static void compare_turn(struct feed *feed, struct rerun *rerun) {
    struct player *player = feed->player;
    const fray_value *recorded = rerun->replay->inputs[feed->seat].action;
    const char *recorded_miss = buffer_string(&rerun->misses[feed->seat]);
    if (is_out(player)) {
        feed->as_recorded = !recorded && strcmp(recorded_miss, player->miss.message) == 0;
        return;
    }
    if (!understudy_agrees(player, rerun) && feed->differences++ == 0) {
        feed->difference_tick = feed->tick;
        note_answer(&feed->recorded, rerun->rules, recorded, recorded_miss);
        note_answer(&feed->answered, rerun->rules, match_input(player->match, feed->seat)->action,
                    player->miss.message);
    }
    understudy_correct(player, rerun);
}

static bool follow(struct feeding *feeding, struct error *error) {
    struct feed *feed = feeding->feed;
    struct rerun *rerun = feeding->rerun;
    for (enum record record; !is_out(feed->player) && (record = rerun_next(rerun));) {
        if (record == RECORD_FRAME && !feed->player->match && !start_player(feeding, error)) {
            return false;
        }
        if (record == RECORD_STEP && feed->player->match && rerun->asked & seat_bit(feed->seat)) {
            give_turn(feeding);
            compare_turn(feed, rerun);
        }
        feeding->turn_open =
            record == RECORD_FRAME || (feeding->turn_open && record != RECORD_STEP);
    }
    return rerun_agreed(rerun, error);
}

// A match that broke off between a frame and its step did so while its seats were being asked. That
// turn has no recorded answer, and may be the very one that is wanted.
static void give_open_turn(struct feeding *feeding) {
    const struct replay *replay = feeding->rerun->replay;
    struct match *match = feeding->rerun->match;
    uint64_t asked;
    bool broken_off = replay->has_result ? replay->result.end == END_ABORTED
                                         : replay->tick != feeding->rerun->rules->max_ticks;
    if (feeding->turn_open && broken_off && !match_standing(match)->finished &&
        match_ask(match, &asked) && asked & seat_bit(feeding->feed->seat)) {
        give_turn(feeding);
    }
}

// A replay that stops short ends as an abort, unless only its result is lost.
static void find_result(struct rerun *rerun, struct result *result) {
    const struct replay *replay = rerun->replay;
    if (replay->has_result && rerun->difference.code == ERROR_NONE) {
        *result = replay->result;
    } else if (match_standing(rerun->match)->finished && rerun->difference.code == ERROR_NONE) {
        result_of_match(result, rerun->match);
    } else {
        result_of_abort(result, replay->header.seat_count, replay->header.game.teams,
                        match_tick(rerun->match), "");
    }
}

static void give_final_turn(struct feeding *feeding) {
    struct result result;
    find_result(feeding->rerun, &result);
    enter(feeding, FEED_ENDING);
    await_player(feeding, understudy_end(feeding->feed->player, &result));
}

static bool explain_nothing(const struct replay *replay, struct error *error) {
    return replay->has_result
               ? error_set(error, ERROR_GAME, "its match was aborted before the first tick: %s",
                           replay->result.reason)
               : error_set(error, ERROR_DAMAGED, "%s", replay->damage.message);
}

bool feed_run(struct feed *feed, struct rerun *rerun, struct error *error) {
    struct feeding feeding = {feed, rerun, .journal.console = feed->console};
    struct player *player = feed->player;
    rerun->log = (struct log){write_log, &feeding};
    bool fed = follow(&feeding, error) && (player->match || explain_nothing(rerun->replay, error));
    if (fed && !is_out(player)) {
        give_open_turn(&feeding);
    }
    if (player->match && !is_out(player)) {
        give_final_turn(&feeding);
    }
    match_free(rerun->match); // While the log that it holds is still there.
    rerun->match = NULL;
    journal_free(&feeding.journal);
    return fed &&
           (!player->host_failed || error_set(error, ERROR_SYSTEM, "%s", player->miss.message));
}

void feed_free(struct feed *feed) {
    buffer_free(&feed->recorded.action);
    buffer_free(&feed->recorded.miss);
    buffer_free(&feed->answered.action);
    buffer_free(&feed->answered.miss);
    buffer_free(&feed->first_miss.state);
    buffer_free(&feed->crash.state);
}
