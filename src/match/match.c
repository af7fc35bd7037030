#include "match/match_private.h"

#include <stdlib.h>

#include "base/memory.h"
#include "fray/entity.h"
#include "match/entities.h"
#include "match/entity_table.h"
#include "match/schedule.h"
#include "match/walkers.h"

static bool has_failed(const struct match *match) {
    return match->context.error.code != ERROR_NONE;
}

static size_t size_of_match(const struct match_setup *setup) {
    return sizeof(struct match) + ((size_t)setup->seat_count + 1) * sizeof(struct seat);
}

static void furnish(struct match *match, const struct match_setup *setup) {
    context_start(&match->context, setup, LOG_GAME_SEAT);
    match->context.standing = &match->standing;
    match->options = setup->options ? *setup->options : (fray_value){0};
    match->context.setup.options = &match->options;
    match->game = setup->rules->game;
    match->state = memory_zeroed(match->game->state.size);
    match->inputs = memory_zeroed(((size_t)setup->seat_count + 1) * sizeof *match->inputs);
    entities_create(&match->context, match->state);
}

struct match *match_create(const struct match_setup *setup) {
    struct match *match = memory_zeroed(size_of_match(setup));
    furnish(match, setup);
    return match;
}

// What was observed no longer holds, once the state has changed.
static void forget_tick(struct match *match) {
    for (int seat = 1; seat <= match->context.setup.seat_count; seat++) {
        match->seats[seat].state.kind = FRAY_ABSENT;
        match->inputs[seat] = (fray_input){0};
    }
    match->context.asked = 0;
    match->excused = 0;
    arena_reset(&match->context.scratch);
}

void match_announce(struct match *match, const char *name, const char *json) {
    schedule_announce(&match->context, name, json);
}

#define PHASE(name) "phase", "{\"phase\":\"" name "\"}"

// Ends a call that may have changed the state. Only the one that finishes the match says so.
static bool end_change(struct match *match, bool was_finished) {
    struct entities *entities = match->context.entities;
    if (entities) {
        entities_change_level(entities);
    }
    if (match->standing.finished && !was_finished && !has_failed(match)) {
        if (!entities || entities->running) { // Or scripts have heard, as the level was left.
            addons_announce(&match->context, ON_STOP);
        }
        match_announce(match, PHASE("finished"));
    }
    if (entities) {
        entities_settle(entities);
    }
    addons_settle(match->context.addons);
    bool succeeded = context_leave(&match->context);
    if (succeeded) {
        forget_tick(match);
    }
    return succeeded;
}

void match_proclaim(struct match *match, const char *name, const char *json) {
    if (!has_failed(match)) {
        bool was_finished = match->standing.finished;
        context_enter(&match->context, CALL_ANNOUNCE, 0);
        match_announce(match, name, json);
        end_change(match, was_finished);
    }
}

void match_begin_interlude(struct match *match) {
    context_enter(&match->context, CALL_ANNOUNCE, 0);
}

void match_end_interlude(struct match *match) {
    end_change(match, false);
}

uint32_t match_visit(const struct match *match) {
    return match->context.entities ? match->context.entities->visit : 0;
}

uint64_t match_loading(const struct match *match) {
    return match->context.entities ? match->context.entities->loading : 0;
}

const char *match_level_name(const struct match *match) {
    const fray_level *level = fray_current_level(&match->context);
    return level ? level->name : NULL;
}

// A game hears the same phases whoever runs it, so none depends on a room's.
struct match *match_start(const struct match_setup *setup) {
    struct match *match = match_create(setup);
    context_enter(&match->context, CALL_INIT, 0);
    if (match->context.entities) {
        entities_start(match->context.entities);
    } else {
        match->game->init(&match->context, match->state);
        addons_begin_level(&match->context);
        addons_announce(&match->context, ON_START);
    }
    end_change(match, false);
    match_proclaim(match, PHASE("loading"));
    match_proclaim(match, PHASE("waiting_for_load"));
    match_proclaim(match, PHASE("spawning"));
    for (int seat = 1; seat <= setup->seat_count; seat++) {
        if (!(setup->vacant & seat_bit(seat))) {
            match_join(match, seat);
        }
    }
    match_proclaim(match, PHASE("running"));
    return match;
}

// A change of level that is pending waits for the end of the tick, as it would have.
struct match *match_resume(const struct match_setup *setup, struct span saved) {
    struct match *match = match_load(setup, saved);
    struct entities *entities = match->context.entities;
    if (entities && !has_failed(match)) {
        bool was_finished = match->standing.finished;
        const fray_level *pending = entities->next_level;
        entities->next_level = NULL;
        context_enter(&match->context, CALL_JOIN, 0);
        entities_resume(entities);
        end_change(match, was_finished);
        entities->next_level = entities->visit == 0 ? pending : entities->next_level;
    }
    return match;
}

static void release(struct match *match) {
    addons_halt(match->context.addons);
    entities_free(match->context.entities);
    addons_free(&match->context);
    context_release(&match->context, &match->game->state, match->state);
    schedule_free(&match->context);
    free(match->inputs);
    arena_free(&match->beat.arena);
}

void match_renew(struct match *match, const struct match_setup *setup) {
    struct arena arena = match->arena;
    char label[MATCH_LABEL_SIZE];
    memcpy(label, match->label, sizeof label);
    release(match);
    memset(match, 0, size_of_match(setup));
    furnish(match, setup);
    match->arena = arena;
    memcpy(match->label, label, sizeof label);
}

void match_free(struct match *match) {
    if (match) {
        release(match);
        arena_free(&match->arena);
        free(match);
    }
}

const struct match_setup *match_setup(const struct match *match) {
    return &match->context.setup;
}

const struct error *match_failure(const struct match *match) {
    return has_failed(match) ? &match->context.error : NULL;
}

const struct standing *match_standing(const struct match *match) {
    return &match->standing;
}

void *match_state(struct match *match) {
    return match->state;
}

void *fray_state(fray_context *fray) {
    return fray->standing ? match_of(fray)->state : NULL;
}

uint32_t match_tick(const struct match *match) {
    return match->context.tick;
}

uint32_t match_missed(const struct match *match, int seat) {
    return match->seats[seat].missed;
}

uint64_t match_vacant(const struct match *match) {
    return match->context.vacant;
}

struct span match_cues(const struct match *match) {
    return buffer_span(&match->context.cues);
}

struct span match_precached(const struct match *match) {
    return buffer_span(&match->context.precached.cues);
}

char *match_label(struct match *match) {
    return match->label;
}

struct arena *match_scratch(struct match *match) {
    return &match->context.scratch;
}

bool match_step(struct match *match) {
    fray_context *context = &match->context;
    if (has_failed(match)) {
        return false;
    }
    uint64_t due = context->asked & ~match->excused;
    for (int seat = 1; seat <= context->setup.seat_count; seat++) {
        match->seats[seat].missed += due & seat_bit(seat) && !match->inputs[seat].action;
    }
    if (context->setup.rules->beat_option >= 0) {
        beat_carry(match);
    }
    context->cues.size = context->cue_load = 0;
    bool was_finished = match->standing.finished;
    context_enter(context, CALL_STEP, 0);
    if (context->entities) {
        entities_begin_tick(context->entities);
        walkers_begin_tick(context->entities, match->inputs, match->excused);
    }
    schedule_run_timers(context);
    if (context->entities) {
        entities_step(context->entities, match->inputs);
    } else if (!has_failed(match)) {
        match->game->step(context, match->state, match->inputs);
        addons_pardon(context);
    }
    addons_announce(context, ON_TICK);
    if (!end_change(match, was_finished)) {
        return false;
    }
    context->tick++;
    return true;
}

static bool change_seat(struct match *match, enum call call, int seat) {
    fray_context *context = &match->context;
    void (*tell)(fray_context *, void *, int) =
        call == CALL_JOIN ? match->game->join : match->game->leave;
    context->vacant =
        (context->vacant & ~seat_bit(seat)) | (call == CALL_JOIN ? 0 : seat_bit(seat));
    match->beat.holding &= ~seat_bit(seat);
    if ((tell || context->entities) && !has_failed(match)) {
        bool was_finished = match->standing.finished;
        context_enter(context, call, seat);
        if (context->entities) {
            (call == CALL_JOIN ? entities_join : entities_leave)(context->entities, seat);
        } else if (tell) {
            tell(context, match->state, seat);
            addons_pardon(context);
        }
        end_change(match, was_finished);
    }
    return !has_failed(match);
}

static bool is_of_mod(const struct rules *rules, const char *name) {
    const struct console_command *command = rules->commands;
    while (command->name && strcmp(command->name, name) != 0) {
        command++;
    }
    return command->mod;
}

bool match_command(struct match *match, int seat, const char *name, const char *argument) {
    struct entities *entities = match->context.entities;
    if (!has_failed(match)) {
        bool was_finished = match->standing.finished;
        context_enter(&match->context, CALL_COMMAND, seat);
        bool for_game = addons_hear_command(&match->context, seat, name, argument) &&
                        !has_failed(match) && !is_of_mod(match->context.setup.rules, name);
        if (for_game && !(entities && entities_command(entities, seat, name)) &&
            match->game->command) {
            match->game->command(&match->context, match->state, seat, name, argument);
            addons_pardon(&match->context);
        }
        end_change(match, was_finished);
    }
    return !has_failed(match);
}

bool match_join(struct match *match, int seat) {
    return change_seat(match, CALL_JOIN, seat);
}

bool match_leave(struct match *match, int seat) {
    return change_seat(match, CALL_LEAVE, seat);
}

bool match_hides_things(const struct match *match) {
    const struct entities *entities = match->context.entities;
    return (match->game->render && !match->game->one_view) || (entities && entities->in_3d);
}

uint64_t match_own_views(const struct match *match) {
    const fray_context *context = &match->context;
    uint64_t seats = context->entities ? entities_private_seats(context->entities) : 0;
    return (match_hides_things(match) ? UINT64_MAX : seats) & ~context->vacant;
}
