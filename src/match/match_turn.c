// The seats' part of a tick: who is asked, what each is told, and what it may answer.
#include "match/match_private.h"

#include "match/addons/addons.h"
#include "match/walkers.h"
#include "schema/value_json.h"
#include "schema/value_mend.h"

const fray_value *match_legal(const struct match *match, int seat) {
    return match->game->legal ? &match->seats[seat].legal : NULL;
}

void match_excuse(struct match *match, int seat) {
    match->excused |= seat_bit(seat);
}

uint64_t match_excused(const struct match *match) {
    return match->excused;
}

void match_withdraw(struct match *match, int seat) {
    match->inputs[seat] = (fray_input){0};
}

const fray_input *match_input(const struct match *match, int seat) {
    return &match->inputs[seat];
}

static const struct schema *schema_of(const struct match *match) {
    return &match->context.setup.rules->schema;
}

// Calls `observe` or `legal`, and checks what it returns.
static bool look(struct match *match, enum call call, int seat, const struct type *type,
                 fray_value *value) {
    fray_context *context = &match->context;
    context_enter(context, call, seat);
    *value = (call == CALL_LEGAL ? match->game->legal : match->game->observe)(context, match->state,
                                                                              seat);
    if (!context_leave(context)) {
        return false;
    }
    struct value_path path = {.name = call == CALL_LEGAL ? "legal" : type->name};
    if (context->validated ||
        value_validate(type, value, &path, &context->scratch, &context->error)) {
        return true;
    }
    error_prefix(&context->error, "in %s: ", call_name(call));
    addons_pardon(context);
    if (match_failure(match)) {
        return false;
    }
    *value = value_mend(type, *value, &context->scratch);
    return value_validate(type, value, &path, &context->scratch, &context->error);
}

const fray_value *match_observe(struct match *match, int seat) {
    fray_value *state = &match->seats[seat].state;
    if (!match_failure(match) && state->kind == FRAY_ABSENT) {
        look(match, CALL_OBSERVE, seat, &schema_of(match)->player_state, state);
    }
    return match_failure(match) ? NULL : state;
}

static bool list_legal(struct match *match, int seat) {
    return !match->game->legal ||
           look(match, CALL_LEGAL, seat, &match->context.setup.rules->actions,
                &match->seats[seat].legal);
}

// An asked seat is observed whether or not its player will look: a game must not be able to tell.
bool match_ask(struct match *match, uint64_t *asked) {
    fray_context *context = &match->context;
    int seat_count = context->setup.seat_count;
    context->asked = match->game->waiting_for ? 0 : UINT64_MAX >> (FRAY_MAX_SEATS - seat_count);
    if (match->game->waiting_for && !match_failure(match)) {
        context_enter(context, CALL_WAITING_FOR, 0);
        match->game->waiting_for(context, match->state);
        context_leave(context);
    }
    context->asked &= ~context->vacant;
    if (context->setup.rules->beat_option >= 0) {
        context->asked = beat_choose(match, context->asked);
    }
    for (int seat = 1; seat <= seat_count; seat++) {
        if (context->asked & seat_bit(seat) && match_observe(match, seat)) {
            list_legal(match, seat);
        }
    }
    *asked = context->asked;
    return !match_failure(match);
}

static bool check_listed(const struct match *match, int seat, const fray_value *action,
                         struct error *why) {
    const fray_value *legal = match_legal(match, seat);
    if (!legal) {
        return true;
    }
    for (uint32_t i = 0; i < legal->count; i++) {
        if (value_equal(&legal->items[i], action)) {
            return true;
        }
    }
    struct buffer json = {0};
    value_write_json(&json, &schema_of(match)->player_action, action);
    error_set(why, ERROR_REFUSED, "%.200s is not a legal action now", buffer_string(&json));
    buffer_free(&json);
    return false;
}

static bool check_allowed(struct match *match, int seat, const fray_value *action,
                          struct error *why) {
    if (!match->game->refusal) {
        return true;
    }
    context_enter(&match->context, CALL_REFUSAL, seat);
    const char *refusal = match->game->refusal(&match->context, match->state, seat, action);
    if (match_failure(match)) { // Even if that is pardoned, nothing has allowed the action.
        refusal = "the game has failed";
    }
    context_leave(&match->context);
    return !refusal || error_set(why, ERROR_REFUSED, "%s", refusal);
}

bool match_judge(struct match *match, int seat, fray_value *action, struct error *why) {
    if (match_failure(match) || !(match->context.asked & seat_bit(seat))) {
        return error_set(why, ERROR_REFUSED, "seat %d is not being asked", seat);
    }
    const struct type *type = &schema_of(match)->player_action;
    struct value_path path = {.name = type->name};
    return value_validate(type, action, &path, &match->context.scratch, why) &&
           check_listed(match, seat, action, why) && check_allowed(match, seat, action, why);
}

uint32_t match_allowance(const struct match *match, int seat) {
    uint32_t most =
        match->context.setup.rules->capabilities & CAPABILITY_COMMANDS ? MATCH_MAX_COMMANDS : 1;
    uint32_t earned = walkers_allowance(match->context.entities, seat);
    return earned < most ? earned : most;
}

bool match_submit(struct match *match, int seat, fray_command command, struct error *why) {
    uint32_t most = match_allowance(match, seat);
    fray_input *input = &match->inputs[seat];
    if (input->command_count == most) {
        return error_set(why, ERROR_REFUSED, "this game takes %u from a seat in a tick", most);
    }
    if (!match_judge(match, seat, &command.action, why)) {
        return false;
    }
    if (input->command_count == 0) {
        match->seats[seat].commands = ARENA_ARRAY(&match->context.scratch, fray_command, most);
    }
    fray_command *kept = &match->seats[seat].commands[input->command_count];
    *kept = command;
    *input = (fray_input){&kept->action, match->seats[seat].commands, input->command_count + 1};
    return true;
}
