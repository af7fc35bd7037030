#include "replay/rerun.h"

#include "assets/level_names.h"
#include "base/files_revisions.h"
#include "match/options.h"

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

static bool check_level(struct rerun *rerun) {
    const struct file *recorded = &rerun->replay->file;
    struct files *files = rerun->rules->files;
    uint64_t hash;
    if (!level_hash_now(files, recorded->name, &hash, &rerun->difference)) {
        return error_set(&rerun->difference, ERROR_MISMATCH,
                         "the map %s cannot be found; say where it is with --mount",
                         recorded->name);
    }
    return hash == recorded->hash ||
           error_set(&rerun->difference, ERROR_MISMATCH,
                     "the map %s has changed since this was recorded. It can still be watched",
                     level_file_of(files, recorded->name));
}

// What an asset was made from may be in a mount, and a model may be named in any letter case.
static const struct file *read_source(struct files *files, const char *name) {
    struct error ignored;
    const struct file *file = files_read(files, name, FILE_RULES, &ignored);
    const char *spelling = file ? NULL : files_spelling(files, name);
    return spelling ? files_read(files, spelling, FILE_ASSET, &ignored) : file;
}

// A Lua game's first source is its entry, whatever its file is called now.
static bool check_source(struct rerun *rerun) {
    const struct file *recorded = &rerun->replay->file;
    struct files *files = rerun->rules->files;
    bool is_entry = !rerun->seen_entry && files_first(files) && files_is_module(recorded->name);
    const struct file *file = is_entry ? files_first(files) : read_source(files, recorded->name);
    rerun->seen_entry = rerun->seen_entry || is_entry;
    buffer_append(&rerun->checked, (const void *)&file, sizeof(struct file *));
    return (file && file->hash == recorded->hash) ||
           error_set(&rerun->difference, ERROR_MISMATCH,
                     "the rules differ: %s %s since this was recorded. %s",
                     files_title(recorded->name), file ? "has changed" : "has gone", rerun->advice);
}

static bool start_match(struct rerun *rerun) {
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
    struct match_setup setup = {
        .rules = rerun->rules,
        .options = options,
        .key = random_key_of(header->seed),
        .seat_count = header->seat_count,
        .log = rerun->log,
        .vacant = header->vacant,
        .scripts.lenient = true,
    };
    rerun->match = header->savegame.size > 0 ? match_resume(&setup, rerun->savegame.match)
                                             : match_start(&setup);
    return true;
}

// A script that has run now, and had not by then when the match was recorded; or NULL.
static const struct file *find_new_script(const struct rerun *rerun) {
    const struct file *const *checked = BUFFER_ITEMS(&rerun->checked, const struct file *);
    for (const struct file *file = files_first(rerun->rules->files); file; file = file->next) {
        size_t left = BUFFER_COUNT(&rerun->checked, const struct file *);
        while (left > 0 && checked[left - 1] != file) {
            left--;
        }
        if (left == 0 && file_is_script(file)) {
            return file;
        }
    }
    return NULL;
}

static bool differ(struct rerun *rerun, const char *what) {
    const struct file *script = find_new_script(rerun);
    if (script) {
        return error_set(&rerun->difference, ERROR_MISMATCH,
                         "the rules differ: %s did not run by tick %u when this was recorded. %s",
                         files_title(script->name), match_tick(rerun->match), rerun->advice);
    }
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
    match_step(match);
    return true;
}

static bool take_incident(struct rerun *rerun) {
    return incident_apply(rerun->match, &rerun->replay->incident) ||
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
        const struct file *file = &rerun->replay->file;
        return file->use != FILE_RULES ||
               (files_is_spatial(file->name) ? check_level : check_source)(rerun);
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
