#include "replay/rerun.h"

#include "match/addons/vocabulary.h"
#include "match/checkpoint.h"
#include "match/options.h"
#include "replay/rerun_files.h"

static bool check_game(struct rerun *rerun) {
    const struct replay_header *header = &rerun->replay->header;
    const fray_game *game = rerun->rules->game;
    if (header->simulation != SIMULATION_VERSION) {
        return error_set(
            &rerun->difference, ERROR_MISMATCH,
            "it was recorded with simulation version %u, and this Fray has version %d. "
            "It can still be watched",
            header->simulation, SIMULATION_VERSION);
    }
    if (strcmp(header->game.name, game->name) != 0) {
        return error_set(&rerun->difference, ERROR_MISMATCH, "it is a replay of %s, not of %s",
                         header->game.name, game->name);
    }
    return strcmp(header->game.version, game->version) == 0 ||
           error_set(&rerun->difference, ERROR_MISMATCH,
                     "the rules differ: the game has changed from version %s to %s. %s",
                     header->game.version, game->version, rerun->advice);
}

static bool set_up(struct rerun *rerun) {
    const struct replay_header *header = &rerun->replay->header;
    struct arena *arena = &rerun->arena;
    fray_value *options = ARENA_ARRAY(arena, fray_value, 1);
    if (!rules_check_seat_count(rerun->rules, header->seat_count, &rerun->difference) ||
        !options_from_json(rerun->rules, header->options, arena, options, &rerun->difference) ||
        (header->savegame.size > 0 &&
         !savegame_decode(&rerun->savegame, header->savegame, arena, &rerun->difference))) {
        rerun->difference.code = ERROR_MISMATCH;
        return error_prefix(&rerun->difference, "the rules differ: ");
    }
    if (!rerun_check_no_new_files(rerun) ||
        !rules_check_scripting(rerun->rules, options, &rerun->difference)) {
        return false;
    }
    rerun->setup = (struct match_setup){
        .rules = rerun->rules,
        .options = options,
        .key = random_key_of(header->seed),
        .seat_count = header->seat_count,
        .log = rerun->log,
        .vacant = header->vacant,
        .scripts = {header->scripts.ranked, rerun->scripts, ADDON_MAX_FILES, .lenient = true},
    };
    return true;
}

static bool start_match(struct rerun *rerun) {
    if (!set_up(rerun)) {
        return false;
    }
    rerun->match = rerun->replay->header.savegame.size > 0
                       ? match_resume(&rerun->setup, rerun->savegame.match)
                       : match_start(&rerun->setup);
    return true;
}

// Nothing can show that it is true, so whoever reports on the rerun must tell of it.
static bool take_checkpoint(struct rerun *rerun) {
    const struct replay *replay = rerun->replay;
    uint32_t tick = REPLAY_GAPS(replay)[REPLAY_GAP_COUNT(replay) - 1].tick;
    if (replay->header.scripts.ranked) {
        return error_set(&rerun->difference, ERROR_MISMATCH,
                         "at tick %u, it has a checkpoint, which no ranked match has", tick);
    }
    if (!rerun->match && !set_up(rerun)) {
        return false;
    }
    rerun->match = checkpoint_restore(rerun->match, &rerun->setup, replay->checkpoint);
    const struct error *failure = match_failure(rerun->match);
    return (!failure && match_tick(rerun->match) == tick) ||
           error_set(&rerun->difference, ERROR_MISMATCH,
                     "at tick %u, its checkpoint cannot be loaded: %s", tick,
                     failure ? failure->message : "it is of another tick");
}

static bool differ(struct rerun *rerun, const char *what) {
    const struct error *failure = match_failure(rerun->match);
    error_set(&rerun->difference, ERROR_MISMATCH, "at tick %u, ", match_tick(rerun->match));
    return failure ? error_append(&rerun->difference, "the game now fails: %s", failure->message)
                   : error_append(&rerun->difference, "%s what the recorded actions give%s", what,
                                  rerun->seen_entry ? "" : "; the native game may have changed");
}

// Those of assets come first, and are not the match's own.
static bool cues_agree(const struct rerun *rerun) {
    struct reader rest = reader_of(buffer_span(&rerun->replay->views.cues));
    struct reader ahead = rest;
    for (struct cue cue; cue_read(&ahead, &cue) && cue.type == CUE_ASSET;) {
        rest = ahead;
    }
    return span_equal((struct span){rest.next, rest.left}, match_cues(rerun->match));
}

// What a vacant seat was shown was up to the server.
static bool views_agree(struct rerun *rerun) {
    const struct views *recorded = &rerun->replay->views;
    return views_render(&rerun->views, rerun->match, views_newest(recorded)->onlookers) &&
           views_compare(&rerun->views, recorded, rerun->replay->header.seat_count,
                         match_vacant(rerun->match)) < 0;
}

static bool check_frame(struct rerun *rerun) {
    const struct replay *replay = rerun->replay;
    struct match *match = rerun->match;
    int seat_count = replay->header.seat_count;
    if (match_failure(match) || match_tick(match) != replay->tick ||
        (!replay->views.still && !views_agree(rerun))) {
        return differ(rerun, "the recorded picture is not");
    }
    if (!cues_agree(rerun)) {
        return differ(rerun, "the recorded events are not");
    }
    for (int seat = 1; seat <= seat_count; seat++) {
        if (replay->scores[seat] != match_standing(match)->scores[seat]) {
            return differ(rerun, "the recorded scores are not");
        }
    }
    return true;
}

static bool keep_miss(struct rerun *rerun) {
    struct buffer *miss = &rerun->misses[rerun->replay->seat];
    miss->size = 0;
    buffer_append(miss, rerun->replay->text.bytes, rerun->replay->text.size);
    return true;
}

static bool check_step(struct rerun *rerun) {
    match_set_people(rerun->match, rerun->replay->people);
    rerun->step_due =
        !match_standing(rerun->match)->finished && match_ask(rerun->match, &rerun->asked);
    return rerun->step_due || differ(rerun, "a further step is not");
}

// A step that fails is no difference yet: the recorded match may have been aborted there too.
static bool take_step(struct rerun *rerun) {
    struct match *match = rerun->match;
    rerun->step_due = false;
    for (int seat = 1; seat <= rerun->replay->header.seat_count; seat++) {
        const fray_input *input = &rerun->replay->inputs[seat];
        match_withdraw(match, seat);
        if (rerun->replay->excused & seat_bit(seat)) {
            match_excuse(match, seat);
        }
        for (uint32_t i = 0; i < input->command_count; i++) {
            if (!match_submit(match, seat, input->commands[i], &rerun->difference)) {
                rerun->difference.code = ERROR_MISMATCH;
                return error_prefix(
                    &rerun->difference,
                    "at tick %u, seat %d's recorded action is refused: ", match_tick(match), seat);
            }
        }
    }
    if (!rerun_check_files_ahead(rerun)) {
        return false;
    }
    if (!replay_is_superseded(rerun->replay)) {
        match_step(match);
    }
    return true;
}

static bool take_incident(struct rerun *rerun) {
    if (!rerun_check_files_ahead(rerun)) {
        return false;
    }
    return replay_is_superseded(rerun->replay) ||
           incident_apply(rerun->match, &rerun->replay->incident) ||
           differ(rerun, "the recorded arrival, departure, option or command cannot follow from");
}

static bool check_hash(struct rerun *rerun) {
    uint64_t hash;
    return (match_hash(rerun->match, &hash) && hash == rerun->replay->hash) ||
           differ(rerun, "the recorded hash is not");
}

// An abort may have come from a limit of time, which need not trip again, and it decides nothing.
static bool check_result(struct rerun *rerun) {
    const struct result *recorded = &rerun->replay->result;
    if (recorded->end == END_ABORTED) {
        return true;
    }
    struct result result;
    result_of_match(&result, rerun->match);
    struct buffer expected = {0};
    struct buffer found = {0};
    result_encode(&expected, recorded);
    result_encode(&found, &result);
    bool same = span_equal(buffer_span(&expected), buffer_span(&found));
    buffer_free(&expected);
    buffer_free(&found);
    return same || differ(rerun, result.hash != recorded->hash ? "the recorded hash is not"
                                                               : "the recorded result is not");
}

static bool check_record(struct rerun *rerun, enum record record) {
    static bool (*const CHECKS[RECORD_KIND_COUNT])(struct rerun *) = {
        [RECORD_FRAME] = check_frame,   [RECORD_MISS] = keep_miss,
        [RECORD_STEP] = check_step,     [RECORD_HASH] = check_hash,
        [RECORD_RESULT] = check_result, [RECORD_INCIDENT] = take_incident,
    };
    if (record == RECORD_FILE) {
        return rerun_check_file(rerun);
    }
    if (record == RECORD_CHECKPOINT) {
        return take_checkpoint(rerun);
    }
    return !CHECKS[record] || ((rerun->match || start_match(rerun)) && CHECKS[record](rerun));
}

enum record rerun_next(struct rerun *rerun) {
    bool going = rerun->difference.code == ERROR_NONE && (rerun->begun || check_game(rerun)) &&
                 (!rerun->step_due || take_step(rerun));
    rerun->begun = true;
    enum record record = going ? replay_next(rerun->replay) : RECORD_NONE;
    return check_record(rerun, record) ? record : RECORD_NONE;
}

void rerun_free(struct rerun *rerun) {
    match_free(rerun->match);
    for (int seat = 0; seat <= FRAY_MAX_SEATS; seat++) {
        buffer_free(&rerun->misses[seat]);
    }
    buffer_free(&rerun->checked);
    views_free(&rerun->views);
    arena_free(&rerun->arena);
}

bool rerun_agreed(const struct rerun *rerun, struct error *error) {
    if (rerun->difference.code != ERROR_NONE) {
        *error = rerun->difference;
    }
    return rerun->difference.code == ERROR_NONE;
}

bool rerun_verify(struct rerun *rerun, struct error *error) {
    while (rerun_next(rerun) != RECORD_NONE) {
    }
    const struct error *damage = &rerun->replay->damage;
    return rerun_agreed(rerun, error) &&
           (damage->code == ERROR_NONE ||
            error_set(error, ERROR_DAMAGED, "%s; up to there, it agrees with the game",
                      damage->message));
}
