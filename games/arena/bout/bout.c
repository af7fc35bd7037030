#include "bout/bout.h"

#include <math.h>

#include "arena.h"
#include "combat/projectiles.h"
#include "scripts/hooks.h"

static uint32_t ticks_in(double seconds) {
    return (uint32_t)floor(seconds * TICK_RATE + 0.5);
}

void bout_for_each_player(fray_context *fray, void (*act)(fray_context *, fray_entity *)) {
    for (int seat = 1; seat <= fray_seat_count(fray); seat++) {
        if (fray_is_present(fray, seat)) {
            act(fray, fray_player(fray, seat));
        }
    }
}

bool bout_is_in(fray_context *fray, enum stage stage) {
    return state_of(fray)->bout.stage == stage;
}

// The host may change the limit at any time. `next_tick` is the first that is yet to be played.
static void set_game_clock(fray_context *fray, struct bout *bout, uint32_t next_tick) {
    double minutes = option_of(fray, OPTION_TIME_LIMIT).number;
    uint32_t limit = ticks_in(fmax(minutes * 60, 1.0 / TICK_RATE));
    bout->end_tick =
        minutes > 0 ? next_tick + (limit > bout->played ? limit - bout->played : 0) : 0;
}

void bout_begin(fray_context *fray) {
    set_game_clock(fray, &state_of(fray)->bout, fray_tick(fray));
}

void bout_keep_outfit(fray_context *fray, const fray_entity *player) {
    struct outfit *outfit = &state_of(fray)->bout.outfits[player->seat];
    outfit->health = data_of(player)->tally.seasoned ? data_of(player)->health : 0;
    memcpy(&outfit->kit, &data_of(player)->kit, sizeof outfit->kit);
}

void bout_restore_outfit(fray_context *fray, fray_entity *player) {
    struct data *data = data_of(player);
    const struct outfit *outfit = &state_of(fray)->bout.outfits[player->seat];
    if (outfit->health > 0 && player_is_alive(player)) {
        data->health = outfit->health;
        memcpy(&data->kit, &outfit->kit, sizeof data->kit);
        data->kit.weapon = (int32_t)((uint32_t)outfit->kit.weapon % WEAPON_END);
    }
}

static void take_place(fray_context *fray, fray_entity *player) {
    if (data_of(player)->tally.spectating) {
        return;
    }
    player_spawn(fray, player);
    bout_restore_outfit(fray, player);
    if (!bout_is_in(fray, STAGE_INTERMISSION)) {
        fray_call_hook(fray, HOOK_RESPAWN, (void *)&player);
    }
}

// A newcomer does not inherit the seat's score, but one who was only away keeps it.
static void take_stock(fray_context *fray, const struct bout *bout, const fray_entity *player) {
    struct tally *tally = &data_of(player)->tally;
    if (fray_is_returning(fray, player->seat)) {
        tally->frags = bout->outfits[player->seat].frags;
        tally->deaths = bout->outfits[player->seat].deaths;
        tally->spectating = (bout->watchers & bit_of(player)) != 0;
    } else if (!tally->seasoned && !player->team) {
        fray_set_score(fray, player->seat, 0);
    }
    bout_keep_outfit(fray, player);
    tally->seasoned = true;
}

static void put_tally_aside(struct bout *bout, const fray_entity *player) {
    const struct tally *tally = &data_of(player)->tally;
    bout->outfits[player->seat].frags = (int16_t)clamped(tally->frags, INT16_MIN, INT16_MAX);
    bout->outfits[player->seat].deaths = (int16_t)clamped(tally->deaths, INT16_MIN, INT16_MAX);
    bout->watchers &= ~bit_of(player);
    bout->watchers |= tally->spectating ? bit_of(player) : 0;
}

// Only those who are there as the level begins are waited for.
void bout_admit(fray_context *fray, void *state, fray_entity *player) {
    struct bout *bout = &((struct state *)state)->bout;
    take_stock(fray, bout, player);
    bout->loading |= fray_is_loading(fray, player->seat) ? bit_of(player) : 0;
    if (bout->loading && bout->age == 0) {
        bout->stage = STAGE_WAITING;
        bout->end_tick = 0;
    }
    fray_call_hook(fray, HOOK_JOIN, (void *)&player);
    take_place(fray, player);
    if (bout->stage == STAGE_INTERMISSION) {
        onlookers_freeze(fray, player);
    } else if (data_of(player)->tally.spectating) {
        onlookers_admit(fray, player);
    } else if (bout->played > 0) {
        player_shield(fray, player);
    }
}

void bout_welcome(fray_context *fray, void *state, fray_entity *player, bool restored) {
    (void)fray;
    (void)restored;
    ((struct state *)state)->bout.loading &= ~bit_of(player);
}

// Its shots go with it: they would have no side, and their kills nobody to count for.
void bout_dismiss(fray_context *fray, void *state, fray_entity *player) {
    struct bout *bout = &((struct state *)state)->bout;
    fray_call_hook(fray, HOOK_LEAVE, (void *)&player);
    projectiles_remove(fray, player);
    put_tally_aside(bout, player);
    bout->loading &= ~bit_of(player);
}

static void announce_stage(fray_context *fray, const struct bout *bout) {
    fray_call_hook(fray, HOOK_STAGE, &(enum stage){bout_stage(bout)});
}

static void enter_stage(fray_context *fray, struct bout *bout, enum stage stage, enum option time) {
    bout->stage = stage;
    bout->end_tick = fray_tick(fray) + 1 + ticks_in(option_of(fray, time).number);
}

static bool is_due(const fray_context *fray, const struct bout *bout) {
    return bout->end_tick > 0 && fray_tick(fray) + 1 >= bout->end_tick;
}

// Nothing that was done while waiting is left, but for where it has sent the doors.
static void begin_play(fray_context *fray, struct bout *bout) {
    projectiles_remove(fray, NULL);
    bout->stage = STAGE_PLAY;
    set_game_clock(fray, bout, fray_tick(fray) + 1);
    items_begin_play(fray);
    bout_for_each_player(fray, take_place);
}

static bool has_audience(const fray_context *fray) {
    for (int seat = 1; seat <= fray_seat_count(fray); seat++) {
        if (fray_has_page(fray, seat)) {
            return true;
        }
    }
    return false;
}

static void end_play(fray_context *fray, struct bout *bout) {
    if (!*bout->next_map) {
        rotation_advance(fray);
    }
    if (has_audience(fray)) {
        enter_stage(fray, bout, STAGE_INTERMISSION, OPTION_INTERMISSION);
        onlookers_choose_view(fray);
        bout_for_each_player(fray, onlookers_freeze);
    } else {
        ending_move_on(fray);
    }
}

static void judge_play(fray_context *fray, struct bout *bout) {
    int32_t frag_limit = option_of(fray, OPTION_FRAG_LIMIT).integer;
    bout->played++;
    set_game_clock(fray, bout, fray_tick(fray) + 1);
    if (!bout->ending && frag_limit > 0 && score_best_frags(fray) >= frag_limit) {
        bout->ending = ENDING_FRAGS;
    } else if (!bout->ending && is_due(fray, bout)) {
        bout->ending = ENDING_TIME;
    }
    if (bout->ending && ending_is_agreed(fray)) {
        end_play(fray, bout);
    }
}

// Only now is it known whether anybody must be waited for.
void bout_begin_tick(fray_context *fray, void *state) {
    const struct bout *bout = &((struct state *)state)->bout;
    if (bout->age == 0) {
        announce_stage(fray, bout);
    }
}

void bout_end_tick(fray_context *fray, void *state, const fray_input *inputs) {
    (void)inputs;
    struct bout *bout = &((struct state *)state)->bout;
    enum stage before = bout->stage;
    bout->age++;
    if (bout->stage == STAGE_PLAY) {
        judge_play(fray, bout);
    } else if (bout->stage == STAGE_WAITING && !bout->loading) {
        enter_stage(fray, bout, STAGE_COUNTDOWN, OPTION_COUNTDOWN);
    } else if (bout->stage == STAGE_COUNTDOWN && is_due(fray, bout)) {
        begin_play(fray, bout);
    } else if (bout->stage == STAGE_INTERMISSION && is_due(fray, bout)) {
        ending_move_on(fray);
    }
    if (bout->stage != before) {
        announce_stage(fray, bout);
    }
}
