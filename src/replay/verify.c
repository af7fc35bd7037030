#include "replay/verify.h"

#include "base/text.h"
#include "match/options.h"
#include "match/savegame.h"

#define ADVICE "It can still be watched; to verify it, name the game as it was with --game"

struct verification {
    struct replay *replay;
    const struct rules *rules;
    struct match *match;
    struct views views;
    struct arena arena;
    bool seen_entry; // Never, for a native game: a replay has no hash of its code.
    struct error *error;
};

// A Lua game's first source is its entry, whatever its file is called now.
static bool check_source(struct verification *verification) {
    const struct file *recorded = &verification->replay->file;
    struct files *files = verification->rules->files;
    bool is_entry =
        !verification->seen_entry && files_first(files) && text_ends_with(recorded->name, ".lua");
    const struct file *file =
        is_entry ? files_first(files)
                 : files_read(files, recorded->name, FILE_RULES, verification->error);
    verification->seen_entry = verification->seen_entry || is_entry;
    return (file && file->hash == recorded->hash) ||
           error_set(verification->error, ERROR_MISMATCH,
                     "the rules differ: %s %s since this was recorded. " ADVICE, recorded->name,
                     file ? "has changed" : "has gone");
}

static bool start_match(struct verification *verification) {
    const struct replay_header *header = &verification->replay->header;
    struct arena *arena = &verification->arena;
    fray_value *options = ARENA_ARRAY(arena, fray_value, 1);
    struct savegame savegame;
    if (!rules_check_seat_count(verification->rules, header->seat_count, verification->error) ||
        !options_from_json(verification->rules, header->options, arena, options,
                           verification->error) ||
        (header->savegame.size > 0 &&
         !savegame_decode(&savegame, header->savegame, arena, verification->error))) {
        verification->error->code = ERROR_MISMATCH;
        return error_prefix(verification->error, "the rules differ: ");
    }
    struct match_setup setup = {
        .rules = verification->rules,
        .options = options,
        .key = random_key_of(header->seed),
        .seat_count = header->seat_count,
    };
    verification->match =
        header->savegame.size > 0 ? match_load(&setup, savegame.match) : match_start(&setup);
    return true;
}

static bool differ(const struct verification *verification, const char *what) {
    const struct error *failure = match_failure(verification->match);
    error_set(verification->error, ERROR_MISMATCH, "at tick %u, ", match_tick(verification->match));
    return failure
               ? error_append(verification->error, "the game now fails: %s", failure->message)
               : error_append(verification->error, "%s what the recorded actions give%s", what,
                              verification->seen_entry ? "" : "; the native game may have changed");
}

static bool check_frame(struct verification *verification) {
    const struct replay *replay = verification->replay;
    struct match *match = verification->match;
    int seat_count = replay->header.seat_count;
    if (!views_render(&verification->views, match) || match_tick(match) != replay->tick ||
        views_compare(&verification->views, &replay->views, seat_count) >= 0) {
        return differ(verification, "the recorded picture is not");
    }
    for (int seat = 1; seat <= seat_count; seat++) {
        if (replay->scores[seat] != match_standing(match)->scores[seat]) {
            return differ(verification, "the recorded scores are not");
        }
    }
    return true;
}

// A step that fails is no difference yet: the recorded match may have been aborted there too.
static bool check_step(struct verification *verification) {
    struct match *match = verification->match;
    uint64_t asked;
    if (match_standing(match)->finished || !match_ask(match, &asked)) {
        return differ(verification, "a further step is not");
    }
    for (int seat = 1; seat <= verification->replay->header.seat_count; seat++) {
        const fray_input *input = &verification->replay->inputs[seat];
        for (uint32_t i = 0; i < input->command_count; i++) {
            if (!match_submit(match, seat, input->commands[i], verification->error)) {
                verification->error->code = ERROR_MISMATCH;
                return error_prefix(
                    verification->error,
                    "at tick %u, seat %d's recorded action is refused: ", match_tick(match), seat);
            }
        }
    }
    match_step(match);
    return true;
}

static bool check_hash(struct verification *verification) {
    uint64_t hash;
    return (match_hash(verification->match, &hash) && hash == verification->replay->hash) ||
           differ(verification, "the recorded hash is not");
}

// An abort may have come from a limit of time, which need not trip again, and it decides nothing.
static bool check_result(struct verification *verification) {
    const struct result *recorded = &verification->replay->result;
    if (recorded->end == END_ABORTED) {
        return true;
    }
    struct result result;
    result_of_match(&result, verification->match);
    struct buffer expected = {0};
    struct buffer found = {0};
    result_encode(&expected, recorded);
    result_encode(&found, &result);
    bool same = span_equal(buffer_span(&expected), buffer_span(&found));
    buffer_free(&expected);
    buffer_free(&found);
    return same ||
           differ(verification, result.hash != recorded->hash ? "the recorded hash is not"
                                                              : "the recorded result is not");
}

static bool check_record(struct verification *verification, enum record record) {
    static bool (*const CHECKS[RECORD_RESULT + 1])(struct verification *) = {
        [RECORD_FRAME] = check_frame,
        [RECORD_STEP] = check_step,
        [RECORD_HASH] = check_hash,
        [RECORD_RESULT] = check_result,
    };
    if (record == RECORD_FILE) {
        return verification->replay->file.use != FILE_RULES || check_source(verification);
    }
    return !CHECKS[record] ||
           ((verification->match || start_match(verification)) && CHECKS[record](verification));
}

bool replay_verify(struct replay *replay, const struct rules *rules, struct error *error) {
    if (replay->header.simulation != SIMULATION_VERSION) {
        return error_set(
            error, ERROR_MISMATCH,
            "it was recorded with simulation version %u, and this Fray has version %d. "
            "It can still be watched",
            replay->header.simulation, SIMULATION_VERSION);
    }
    const fray_game *recorded = &replay->header.game;
    if (strcmp(recorded->name, rules->game->name) != 0) {
        return error_set(error, ERROR_MISMATCH, "it is a replay of %s, not of %s", recorded->name,
                         rules->game->name);
    }
    if (strcmp(recorded->version, rules->game->version) != 0) {
        return error_set(error, ERROR_MISMATCH,
                         "the rules differ: the game has changed from version %s to %s. " ADVICE,
                         recorded->version, rules->game->version);
    }
    struct verification verification = {.replay = replay, .rules = rules, .error = error};
    bool agreed = true;
    for (enum record record; agreed && (record = replay_next(replay)) != RECORD_NONE;) {
        agreed = check_record(&verification, record);
    }
    match_free(verification.match);
    views_free(&verification.views);
    arena_free(&verification.arena);
    if (agreed && replay->damage.code != ERROR_NONE) {
        return error_set(error, ERROR_DAMAGED, "%s; up to there, it agrees with the game",
                         replay->damage.message);
    }
    return agreed;
}
