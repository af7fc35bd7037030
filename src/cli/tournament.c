// fray tournament: its arguments, and its course from start to end.
#include "cli/tournament.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

#include "base/disk.h"
#include "base/memory.h"
#include "cli/output.h"
#include "runner/series.h"

enum {
    MANY_MATCHES_EACH = 10 * FORMAT_USUAL_MATCHES
};

const char EVENT_LIST_NAME[] = "matches.jsonl";

static const struct flag FLAGS[] = {
    {"--format", "NAME", "round-robin (the default), bracket or ladder"},
    {"--matches", "N", "for each pairing; or N brackets; or N for each player on a ladder"},
    {"--players", "N", "seats in a match (default: the fewest that make a contest)"},
    {"--record", "DIR", "keep every match's replay there, with a list of the matches"},
    {0},
};

static int count_cores(void) {
    unsigned count = uv_available_parallelism();
    return count < SERIES_MAX_JOBS ? (int)count : SERIES_MAX_JOBS;
}

static bool open_session(struct event *event, struct error *error) {
    const char *name = session_flag(&event->session, "--format");
    event->format = name ? format_find(name, error) : &ROUND_ROBIN_FORMAT;
    return event->format && session_open(&event->session, error);
}

static bool count_seats(struct event *event, struct error *error) {
    struct session *session = &event->session;
    int *count = &session->plan.seat_count;
    *count = tournament_usual_seats(session->game->rules.game);
    return session_number(session, "--players", 1, FRAY_MAX_SEATS, count, error) &&
           rules_check_seat_count(&session->game->rules, *count, error);
}

static bool draw_up(struct event *event, struct error *error) {
    struct tournament_setup setup = {
        .format = event->format,
        .entrant_count = event->entrant_count,
        .side_count = roster_count_sides(&event->session.plan),
        .seed = event->session.seed,
    };
    if (!session_number(&event->session, "--matches", 1, INT32_MAX, &setup.amount, error)) {
        return false;
    }
    event->tournament = tournament_create(&setup, error);
    return event->tournament;
}

static const char *list_path(struct event *event) {
    return arena_format(&event->scratch, "%s/%s", event->folder, EVENT_LIST_NAME);
}

static bool check_folder(struct event *event, struct error *error) {
    event->folder = session_flag(&event->session, "--record");
    if (event->folder && (!event->folder[0] || disk_is_file(event->folder))) {
        return error_set(error, ERROR_USAGE, "--record needs a folder, which '%s' is not",
                         event->folder);
    }
    return !event->folder || !disk_is_file(list_path(event)) ||
           error_set(error, ERROR_REFUSED,
                     "%s holds another tournament; remove it, or name a new folder", event->folder);
}

static bool prepare_players(struct event *event, struct error *error) {
    struct session *session = &event->session;
    event->conducts =
        ARENA_ARRAY(&session->arguments->arena, struct conduct, (size_t)event->entrant_count);
    event->runner = runner_create(&session->plan, error);
    return event->runner &&
           roster_build_ahead(&session->plan, event->names, event->entrant_count, session->jobs,
                              error) &&
           roster_open(&event->roster, &session->plan, event->names, event->entrant_count,
                       session->reuse, error);
}

static bool open_folder(struct event *event, struct error *error) {
    if (!event->folder) {
        return true;
    }
    if (!disk_make_folder(event->folder, error)) {
        return false;
    }
    event->list = open(list_path(event), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return event->list >= 0 || error_system(error, "cannot write %s", list_path(event));
}

// Says where the tournament will not be quite what was asked for, or hoped for.
static void advise(const struct event *event, const struct schedule *schedule) {
    bool round_robin = event->format == &ROUND_ROBIN_FORMAT;
    int sides = schedule->side_count;
    uint64_t matches_each =
        schedule->total * (uint64_t)schedule->width / (uint64_t)event->entrant_count;
    if (sides == 1 && !round_robin) {
        output_message("fray: nobody has an opponent, so --format is ignored");
    }
    if (schedule->width < sides) {
        output_message("fray: house fills the other seats, and is not ranked there");
    }
    if (round_robin && schedule->amount % sides != 0) {
        output_message(
            "fray: warning: the seats rotate over %d matches, so --matches %d leaves them "
            "unequal; %" PRIu64 " would not",
            sides, schedule->amount,
            divide_up((uint64_t)schedule->amount, (uint64_t)sides) * (uint64_t)sides);
    }
    if (round_robin && schedule->amount <= sides && matches_each > MANY_MATCHES_EACH) {
        output_message("fray: there are many pairings; --format ladder needs far fewer matches");
    }
}

static bool has_server(const struct event *event) {
    bool found = false;
    for (int i = 0; i < event->entrant_count; i++) {
        found = found || HTTP_PLAYER.recognize(event->names[i], &event->session.game->rules);
    }
    return found;
}

// Many servers think about one turn at a time, and would be late for the other matches.
static void limit_jobs(struct event *event, uint64_t matches) {
    struct session *session = &event->session;
    session->jobs = matches < (uint64_t)session->jobs ? (int)matches : session->jobs;
    if (session->jobs > 1 && !session_flag(session, "--jobs") && has_server(event)) {
        session->jobs = 1;
        output_message("fray: if the servers can play several matches at once, add --jobs N");
    }
}

static bool announce(struct event *event, struct error *error) {
    (void)error;
    struct session *session = &event->session;
    const struct schedule *schedule = tournament_schedule(event->tournament);
    advise(event, schedule);
    event->format = schedule->side_count > 1 ? event->format : &ROUND_ROBIN_FORMAT;
    limit_jobs(event, schedule->total);
    output_message("Playing %" PRIu64 " match%s of %s, %d at a time, with seed %s.",
                   schedule->total, schedule->total == 1 ? "" : "es",
                   session->game->rules.game->name, session->jobs, session->seed);
    return true;
}

static bool judge(const struct event *event, struct error *error) {
    uint64_t uncounted = event->aborted + event->given_up;
    if (event->failure.code != ERROR_NONE) {
        *error = event->failure;
        return error_append(error, "; these are the standings so far");
    }
    return uncounted == 0 ||
           error_set(error, ERROR_GAME,
                     "%" PRIu64
                     " of the matches could not be played to the end, and count%s for nobody",
                     uncounted, uncounted == 1 ? "s" : "");
}

// From here on only the pool hears of an interruption, so not even a second one loses the
// standings.
static void block_interruptions(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
}

static bool play(struct event *event, struct error *error) {
    block_interruptions();
    progress_begin(&event->progress, tournament_schedule(event->tournament)->total);
    event_play(event);
    if (event->failure.code != ERROR_NONE) {
        output_outlive_readers();
    }
    progress_end(&event->progress);
    struct standings standings = standings_of(event->tournament, &event->session.arguments->arena);
    (event->session.json ? event_print_json : event_print_table)(event, &standings);
    output_flush(); // The last word comes after the standings.
    return judge(event, error);
}

static bool run(struct arguments *arguments, struct error *error) {
    static bool (*const STEPS[])(struct event *, struct error *) = {
        open_session,    count_seats, draw_up,  check_folder,
        prepare_players, open_folder, announce, play,
    };
    struct event event = {
        .session = {.arguments = arguments,
                    .plan.console = {event_hear, &event},
                    .plan.scripts = {.ranked = true, .approves_all = true},
                    .jobs = count_cores()},
        .names = arguments->words + 1,
        .entrant_count = arguments->word_count - 1,
        .list = -1,
    };
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(STEPS); i++) {
        done = STEPS[i](&event, error);
    }
    if (event.list >= 0) {
        close(event.list);
    }
    runner_free(event.runner);
    roster_close(&event.roster);
    tournament_free(event.tournament);
    session_close(&event.session);
    arena_free(&event.scratch);
    return done;
}

const struct command TOURNAMENT_COMMAND = {
    .name = "tournament",
    .words = "GAME PLAYER...",
    .summary = "play many matches on every core, and rate the players",
    .details = PLAYER_HELP "\nSeats rotate over each seed. Ctrl-C prints the standings so far.",
    .least_words = 2,
    .most_words = INT32_MAX,
    .flags = FLAGS,
    .shared_flags = SESSION_FLAGS,
    .run = run,
};
