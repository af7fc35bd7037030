#include "cli/resume.h"

#include "base/disk.h"
#include "cli/output.h"
#include "cli/replay_game.h"
#include "runner/errand.h"
#include "runner/rewind.h"

struct departure {
    struct rerun rerun;
    uint32_t tick;
    const char *names[FRAY_MAX_SEATS];
};

// Reads the replay to its end. A negative --at counts back from its last tick, the default.
static bool choose_tick(struct session *session, struct replay *replay, uint32_t *tick,
                        struct error *error) {
    int at = 0;
    if (!session_number(session, "--at", -INT32_MAX, INT32_MAX, &at, error)) {
        return false;
    }
    while (replay_next(replay) != RECORD_NONE) {
    }
    const char *path = session_flag(session, "--load");
    bool damaged = replay->damage.code != ERROR_NONE;
    if (replay->frame_count == 0) {
        return error_set(error, ERROR_DAMAGED, "cannot load %s: %s", path,
                         damaged ? replay->damage.message
                                 : "its match was aborted before the first tick");
    }
    bool given = session_flag(session, "--at");
    int64_t chosen = given && at >= 0 ? at : (int64_t)replay->tick + at;
    if (chosen < replay->header.first_tick || chosen > replay->tick) {
        return error_set(error, ERROR_USAGE, "--at %d is outside %s, which has ticks %u to %u%s%s",
                         at, path, replay->header.first_tick, replay->tick, damaged ? ": " : "",
                         damaged ? replay->damage.message : "");
    }
    if (damaged) {
        output_warning(&replay->damage);
    } else if (chosen == replay->tick && replay->result.end == END_FINISHED) {
        output_message("fray: the match was over at tick %u, so nothing is left to play; choose an "
                       "earlier tick with --at",
                       replay->tick);
    }
    *tick = (uint32_t)chosen;
    return true;
}

static bool rewind_in_worker(void *data, struct buffer *out, struct error *error) {
    struct departure *departure = data;
    bool rewound = rewind_to(&departure->rerun, departure->tick, departure->names, out, error);
    rerun_free(&departure->rerun);
    return rewound;
}

// The game is opened for this alone. The session opens it again, as it would for any savegame.
static bool make_savegame(struct arguments *arguments, struct departure *departure,
                          struct buffer *savegame, struct error *error) {
    struct game *game =
        replay_game_open(arguments, departure->rerun.replay, arguments->words[0], error);
    if (!game) {
        return false;
    }
    for (int i = 0; i < FRAY_MAX_SEATS; i++) {
        departure->names[i] = i + 1 < arguments->word_count ? arguments->words[i + 1] : "house";
    }
    departure->rerun.rules = &game->rules;
    departure->rerun.advice = "To go on from it, name the game as it was";
    bool made = errand_run(rewind_in_worker, departure, savegame, error);
    game_close(game);
    return made;
}

// Replaces a replay's bytes with those of a savegame.
static bool convert_replay(struct buffer *bytes, struct session *session, struct error *error) {
    const char *path = session_flag(session, "--load");
    const char *save_path = session_flag(session, "--save");
    if (save_path && disk_is_same(path, save_path)) {
        return error_set(error, ERROR_USAGE, "--save would replace the replay; name another file");
    }
    struct replay *replay = replay_decode(buffer_span(bytes), error);
    if (!replay) {
        return error_prefix(error, "cannot load %s: ", path);
    }
    struct departure departure = {0};
    bool chosen =
        (replay_check_whole(replay, error) || error_prefix(error, "cannot load %s: ", path)) &&
        choose_tick(session, replay, &departure.tick, error);
    replay_free(replay);
    departure.rerun.replay = chosen ? replay_decode(buffer_span(bytes), error) : NULL;
    bytes->size = 0;
    bool converted =
        departure.rerun.replay && (make_savegame(session->arguments, &departure, bytes, error) ||
                                   error_prefix(error, "cannot load %s: ", path));
    replay_free(departure.rerun.replay);
    return converted;
}

bool resume_read(struct resume *resume, struct session *session, struct error *error) {
    const char *path = session_flag(session, "--load");
    bool has_tick = session_flag(session, "--at");
    if (!path) {
        return !has_tick || error_set(error, ERROR_USAGE, "--at needs a replay, given with --load");
    }
    if (!disk_read(path, SAVEGAME_MAX_SIZE, &resume->bytes, error)) {
        return false;
    }
    bool is_replay = replay_recognize(buffer_span(&resume->bytes));
    if (is_replay && !convert_replay(&resume->bytes, session, error)) {
        return false;
    }
    session->plan.savegame = &resume->savegame;
    session->plan.savegame_bytes = buffer_span(&resume->bytes);
    if (!savegame_decode(&resume->savegame, session->plan.savegame_bytes,
                         &session->arguments->arena, error)) {
        return error_prefix(error, "cannot load %s: ", path);
    }
    return is_replay || !has_tick ||
           error_set(error, ERROR_USAGE, "--at is for a replay; %s is a savegame, of one tick only",
                     path);
}

void resume_free(struct resume *resume) {
    buffer_free(&resume->bytes);
}
