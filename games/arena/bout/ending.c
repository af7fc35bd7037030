// Why play on a map ends, and what follows it.
#include "arena.h"
#include "scripts/hooks.h"
#include "view/pen.h"

static const char *const REASONS[] = {
    [ENDING_NONE] = "",
    [ENDING_FRAGS] = "the frag limit was reached",
    [ENDING_TIME] = "time is up",
    [ENDING_EXIT] = "the exit was reached",
    [ENDING_SCRIPT] = "a script has ended the map",
};

static char *own_reason(fray_context *fray) {
    return data_of(fray_world(fray))->world.reason;
}

static const char *reason_for(fray_context *fray, enum ending ending) {
    const char *own = own_reason(fray);
    return own[0] && !own[REASON_SIZE - 1] ? own
                                           : REASONS[ending % (sizeof REASONS / sizeof *REASONS)];
}

static void word_reason(fray_context *fray, const char *reason) {
    memset(own_reason(fray), 0, REASON_SIZE);
    memcpy(own_reason(fray), reason, text_fit(reason, REASON_SIZE - 1));
}

static bool can_end(const struct bout *bout) {
    return bout->stage == STAGE_PLAY && !bout->ending;
}

void ending_by_exit(fray_context *fray, const char *map) {
    struct bout *bout = &state_of(fray)->bout;
    if (option_of(fray, OPTION_EXITS).boolean && can_end(bout)) {
        bout->ending = ENDING_EXIT;
        if (map && *map) {
            rotation_choose(fray, map);
        }
    }
}

void ending_call_for(fray_context *fray, const char *reason) {
    struct bout *bout = &state_of(fray)->bout;
    if (can_end(bout)) {
        bout->ending = ENDING_SCRIPT;
        word_reason(fray, reason ? reason : "");
    }
}

bool ending_is_agreed(fray_context *fray) {
    struct bout *bout = &state_of(fray)->bout;
    const char *reason = reason_for(fray, bout->ending);
    struct finale finale = {bout->ending, reason};
    if (!fray_call_hook(fray, HOOK_FINISH, &finale)) {
        bout->ending = ENDING_NONE;
        memset(bout->next_map, 0, sizeof bout->next_map);
        word_reason(fray, "");
    } else if (finale.reason != reason) {
        word_reason(fray, finale.reason);
    }
    return bout->ending;
}

// The dead carry nothing to the next level.
static void strip(fray_context *fray, fray_entity *player) {
    (void)fray;
    data_of(player)->health = 0;
}

void ending_move_on(fray_context *fray) {
    struct bout *bout = &state_of(fray)->bout;
    bout->next_map[MAP_NAME_SIZE - 1] = '\0';
    if (!*bout->next_map || fray_check_level(fray, bout->next_map)) {
        fray_finish(fray, reason_for(fray, bout->ending));
        return;
    }
    if (bout->ending != ENDING_EXIT) {
        bout_for_each_player(fray, strip);
    }
    fray_change_level(fray, bout->next_map);
}
