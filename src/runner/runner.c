#include "runner/runner_private.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "match/addons/profile.h"
#include "match/guide.h"
#include "runner/waiting.h"

struct runner *runner_create(const struct plan *plan, struct error *error) {
    int count = plan->player_names ? plan->seat_count : 0;
    struct runner *runner = memory_zeroed(sizeof *runner + (size_t)count * sizeof *runner->own);
    runner->plan = *plan;
    runner->journal.console = plan->console;
    runner->journal.quota = plan->log_quota;
    runner->trace_descriptor = -1;
    runner->own_count = count;
    for (int i = 0; i < count; i++) {
        if (!player_prepare(&runner->own[i], plan->player_names[i], &runner->plan.terms,
                            &plan->game->rules, error)) {
            runner_free(runner);
            return NULL;
        }
    }
    return runner;
}

void runner_free(struct runner *runner) {
    if (!runner) {
        return;
    }
    for (int i = 0; i < runner->own_count; i++) {
        player_release(&runner->own[i]);
    }
    if (runner->trace_descriptor >= 0) {
        close(runner->trace_descriptor);
    }
    journal_free(&runner->journal);
    buffer_free(&runner->trace);
    buffer_free(&runner->incidents);
    free(runner);
}

const struct result *runner_result(const struct runner *runner) {
    return &runner->result;
}

const struct error *runner_failure(const struct runner *runner) {
    return runner->failure.code != ERROR_NONE ? &runner->failure : NULL;
}

void runner_seat_player(struct runner *runner, struct player *player, int seat) {
    player->seat = seat;
    player->match = runner->match;
    player->log = journal_log(&runner->journal);
    player->reuse = runner->fixture.reused & seat_bit(seat);
    player->turns = 0;
    player->missed = false;
    player->host_failed = false;
    if (player->kind->begin) {
        player->kind->begin(player);
    }
}

void runner_queue(struct runner *runner, const struct incident *incident) {
    incident_write(&runner->incidents, incident);
}

struct match *runner_match(const struct runner *runner) {
    return runner->match;
}

const struct views *runner_views(const struct runner *runner) {
    return runner->journal.recorder ? recorder_views(runner->journal.recorder) : NULL;
}

// The seats that were vacant when a match was saved, or played on pages, need not be those that
// are now. In a new match, those on pages join in this way too, so that its replay knows them.
static void reseat(struct runner *runner) {
    const struct plan *plan = &runner->plan;
    for (int seat = 1; seat <= plan->seat_count; seat++) {
        struct incident incident = {INCIDENT_PAGE, seat,
                                    .text = plan->pages & seat_bit(seat) ? INCIDENT_AT_PAGE : NULL};
        if ((match_vacant(runner->match) ^ plan->vacant) & seat_bit(seat)) {
            incident.kind = plan->vacant & seat_bit(seat) ? INCIDENT_LEAVE : INCIDENT_JOIN;
            incident.name = runner->players[seat]->name;
        }
        runner_queue(runner, &incident);
    }
}

void runner_start(struct runner *runner, struct fixture fixture) {
    const struct plan *plan = &runner->plan;
    struct match_setup setup = {
        .rules = &plan->game->rules,
        .options = plan->options,
        .key = random_key_of(fixture.seed),
        .seat_count = plan->seat_count,
        .log = journal_log(&runner->journal),
        .vacant = plan->vacant | plan->pages,
        .discreet = plan->discreet,
        .unwatched = !fixture.replay_path && !fixture.records,
        .scripts = plan->scripts,
    };
    runner->incidents.size = 0;
    journal_begin_match(&runner->journal, plan->seat_count);
    runner->fixture = fixture;
    runner->substituted = 0;
    for (int i = 0; i < plan->seat_count; i++) {
        runner->players[i + 1] = fixture.players ? fixture.players[i] : &runner->own[i];
    }
    runner->stage = STAGE_SHOW;
    runner->failure.code = ERROR_NONE;
    runner->match =
        plan->savegame ? match_resume(&setup, plan->savegame->match) : match_start(&setup);
    runner->journal.tick = match_tick(runner->match);
    if (plan->vacant && setup.rules->game->house) {
        guide_expect_bots(runner->match);
    }
    if (fixture.replay_path || fixture.records) {
        runner_open_replay(runner);
    }
    runner_checkpoint(runner);
    for (int seat = 1; seat <= plan->seat_count; seat++) {
        runner_seat_player(runner, runner->players[seat], seat);
        if (fixture.substituted & seat_bit(seat)) {
            runner_send_on(runner, seat);
        }
    }
    if (plan->savegame) {
        runner_load_players(runner);
    }
    if (plan->savegame || plan->pages) {
        reseat(runner);
    }
}

// A player whom the host has let down, or NULL.
static const struct player *find_wronged(const struct runner *runner) {
    for (int seat = 1; seat <= runner->plan.seat_count; seat++) {
        if (runner->players[seat]->host_failed) {
            return runner->players[seat];
        }
    }
    return NULL;
}

// A game need know nothing of a seat that is vacant.
static const fray_value *observe_last(struct match *match, int seat) {
    return match_vacant(match) & seat_bit(seat) ? NULL : match_observe(match, seat);
}

static enum stage end(struct runner *runner) {
    struct match *match = runner->match;
    for (int seat = 1; seat <= runner->plan.seat_count; seat++) {
        observe_last(match, seat);
    }
    do {
        result_of_match(&runner->result, match);
    } while (runner_checkpoint(runner));
    const struct player *wronged = find_wronged(runner);
    if (wronged) {
        result_of_abort(&runner->result, runner->plan.seat_count, runner->result.team_count,
                        match_tick(match), wronged->miss.message);
        runner->result.host_failed = true;
    }
    if (runner->plan.trace_path) {
        runner_trace(runner, false);
    }
    if (runner->plan.profile) {
        match_write_profile(match, runner->plan.profile);
    }
    if (runner->plan.save_path && runner->result.end != END_ABORTED) {
        runner_save(runner);
    }
    for (int seat = 1; seat <= runner->plan.seat_count; seat++) {
        struct player *player = runner->players[seat];
        if (player->kind->end) {
            player->kind->end(player, observe_last(match, seat), &runner->result);
        }
    }
    return STAGE_CLOSE;
}

static void follow_change(struct runner *runner) {
    if (runner->journal.recorder) {
        recorder_sources(runner->journal.recorder, runner->match);
    }
    runner_checkpoint(runner);
}

static void apply_incidents(struct runner *runner) {
    struct reader reader = reader_of(buffer_span(&runner->incidents));
    struct arena arena = {0};
    for (struct incident incident; reader.left > 0 && incident_read(&reader, &arena, &incident);) {
        if (!incident_apply(runner->match, &incident)) {
            continue;
        }
        runner_change_players(runner, &incident);
        if (runner->journal.recorder) {
            recorder_incident(runner->journal.recorder, &incident);
        }
        follow_change(runner);
    }
    runner->incidents.size = 0;
    arena_free(&arena);
}

static bool is_over(const struct runner *runner) {
    return match_standing(runner->match)->finished ||
           match_tick(runner->match) >= runner->plan.max_ticks;
}

static void record_frame(struct runner *runner, bool eventful) {
    const struct plan *plan = &runner->plan;
    uint64_t onlookers = 0;
    for (int seat = 1; seat <= plan->seat_count; seat++) {
        onlookers |= runner->players[seat]->kind->is_hosts_own ? seat_bit(seat) : 0;
    }
    bool is_due = plan->scene_rate > 0 && views_are_due(match_tick(runner->match), plan->scene_rate,
                                                        plan->game->rules.game->tick_rate);
    recorder_frame(runner->journal.recorder, runner->match, eventful || is_due || is_over(runner),
                   onlookers);
}

static enum stage show(struct runner *runner) {
    bool eventful = runner->incidents.size > 0;
    if (eventful) {
        apply_incidents(runner);
    }
    if (runner->journal.recorder) {
        record_frame(runner, eventful);
        runner_checkpoint(runner);
    }
    return match_failure(runner->match) ? end(runner) : STAGE_ASK;
}

static uint64_t find_people(const struct runner *runner) {
    uint64_t seats = 0;
    for (int seat = 1; seat <= runner->plan.seat_count; seat++) {
        const struct player *player = runner->players[seat];
        seats |= player->kind->is_person && player->kind->is_person(player) ? seat_bit(seat) : 0;
    }
    return seats;
}

static enum stage ask(struct runner *runner) {
    struct match *match = runner->match;
    if (runner->plan.game->rules.beat_option >= 0) {
        match_set_people(match, find_people(runner));
    }
    if (is_over(runner) || find_wronged(runner) || !match_ask(match, &runner->asked)) {
        return end(runner);
    }
    for (int seat = 1; seat <= runner->plan.seat_count; seat++) {
        if (runner->asked & seat_bit(seat) && !match_failure(match)) {
            struct player *player = runner->players[seat];
            player->turns++;
            player->kind->ask(player, match_observe(match, seat));
        }
    }
    return STAGE_STEP;
}

static enum stage step(struct runner *runner) {
    struct match *match = runner->match;
    if (runner->plan.trace_path && runner->asked) {
        runner_trace(runner, true);
    }
    if (match_failure(match) || find_wronged(runner)) {
        return end(runner);
    }
    for (int seat = 1; seat <= runner->plan.seat_count; seat++) {
        if (runner->asked & seat_bit(seat) && runner->players[seat]->missed) {
            journal_miss(&runner->journal, seat, runner->players[seat]->miss.message);
        }
    }
    if (runner->journal.recorder) {
        recorder_step(runner->journal.recorder, match);
    }
    match_step(match);
    follow_change(runner);
    journal_end_tick(&runner->journal);
    runner->journal.tick = match_tick(match);
    return STAGE_SHOW;
}

static enum stage close_match(struct runner *runner) {
    match_free(runner->match);
    runner->match = NULL;
    journal_end_tick(&runner->journal);
    runner_close_replay(runner);
    runner_flush_trace(runner);
    return STAGE_OVER;
}

static bool is_anyone_busy(const struct runner *runner) {
    for (int seat = 1; seat <= runner->plan.seat_count; seat++) {
        if (runner->players[seat]->busy) {
            return true;
        }
    }
    return false;
}

enum stage runner_stage(const struct runner *runner) {
    return runner->stage;
}

bool runner_proceed(struct runner *runner) {
    static enum stage (*const STAGES[])(struct runner *) = {
        [STAGE_SHOW] = show, [STAGE_ASK] = ask, [STAGE_STEP] = step, [STAGE_CLOSE] = close_match};
    if (runner->stage == STAGE_OVER || is_anyone_busy(runner)) {
        return false;
    }
    runner->stage = STAGES[runner->stage](runner);
    return true;
}

void runner_cut_short(struct runner *runner) {
    for (int seat = 1; seat <= runner->plan.seat_count; seat++) {
        runner->players[seat]->busy = false;
    }
    runner->stage = runner->stage < STAGE_CLOSE ? end(runner) : runner->stage;
}

void runner_play(struct runner *runner, struct fixture fixture) {
    runner_start(runner, fixture);
    while (runner->stage != STAGE_OVER) {
        if (!runner_proceed(runner)) {
            players_wait(&runner->players[1], runner->plan.seat_count, CLOCK_NEVER, NULL);
        }
    }
}
