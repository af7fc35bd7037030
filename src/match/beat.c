#include "match/match_private.h"

#include "schema/protobuf.h"
#include "schema/value_copy.h"

static const char OPTION[] = "act_every";

int beat_find_option(const struct rules *rules) {
    const struct type *options = &rules->schema.options;
    int place = type_find_member(options, OPTION, strlen(OPTION));
    bool is_known =
        place >= 0 && rules->game->tick_rate > 0 && options->members[place].type->kind == FRAY_INT;
    return is_known ? place : -1;
}

static uint32_t period_of(const struct match *match) {
    int place = match->context.setup.rules->beat_option;
    const fray_value *option = place < 0 ? NULL : &match->options.items[place];
    return option && option->kind == FRAY_INT && option->integer > 1 ? (uint32_t)option->integer
                                                                     : 1;
}

static bool is_on_beat(const struct match *match) {
    return match->context.tick % period_of(match) == 0;
}

void match_set_people(struct match *match, uint64_t seats) {
    match->beat.people = seats;
}

uint64_t match_people(const struct match *match) {
    return match->beat.people;
}

uint64_t beat_choose(struct match *match, uint64_t wanted) {
    match->beat.resting = is_on_beat(match) ? 0 : wanted & ~match->beat.people;
    return wanted & ~match->beat.resting;
}

static void start_afresh(struct match *match) {
    struct beat *beat = &match->beat;
    arena_reset(&beat->arena);
    beat->commands =
        ARENA_ARRAY(&beat->arena, fray_command, (size_t)match->context.setup.seat_count + 1);
}

static void hold(struct match *match) {
    struct beat *beat = &match->beat;
    start_afresh(match);
    for (int seat = 1; seat <= match->context.setup.seat_count; seat++) {
        const fray_input *input = &match->inputs[seat];
        if (input->action && !(beat->people & seat_bit(seat))) {
            beat->holding |= seat_bit(seat);
            beat->commands[seat] = input->commands[input->command_count - 1];
            beat->commands[seat].action = value_copy(input->action, &beat->arena);
        }
    }
}

void beat_carry(struct match *match) {
    struct beat *beat = &match->beat;
    beat->holding &= is_on_beat(match) ? 0 : ~beat->people;
    if (is_on_beat(match) && period_of(match) > 1) {
        hold(match);
    }
    for (uint64_t rest = beat->holding & beat->resting; rest; rest &= rest - 1) {
        int seat = __builtin_ctzll(rest) + 1;
        match->inputs[seat] = (fray_input){&beat->commands[seat].action, &beat->commands[seat], 1};
    }
    beat->resting = 0;
}

void beat_save(const struct match *match, struct buffer *out) {
    const struct match_setup *setup = &match->context.setup;
    buffer_varint(out, match->beat.holding);
    for (int seat = 1; seat <= setup->seat_count; seat++) {
        if (match->beat.holding & seat_bit(seat)) {
            const fray_command *command = &match->beat.commands[seat];
            buffer_varint(out, command->sequence);
            buffer_varint(out, command->seen_tick);
            size_t begun = buffer_begin_sized(out);
            protobuf_encode(out, &setup->rules->schema.player_action, &command->action);
            buffer_end_sized(out, begun);
        }
    }
}

static void load_command(struct match *match, struct reader *reader, fray_command *command) {
    const struct type *type = &match->context.setup.rules->schema.player_action;
    struct value_path path = {.name = type->name};
    struct arena *arena = &match->beat.arena;
    struct error ignored;
    command->sequence = reader_bounded(reader, UINT32_MAX);
    command->seen_tick = reader_bounded(reader, match->context.tick);
    if (!protobuf_decode(type, reader_sized(reader), &path, arena, &command->action, &ignored) ||
        !value_validate(type, &command->action, &path, arena, &ignored)) {
        reader_fail(reader);
    }
}

void beat_load(struct match *match, struct reader *reader) {
    uint64_t saved = reader_varint(reader);
    start_afresh(match);
    for (int seat = 1; seat <= match->context.setup.seat_count; seat++) {
        if (saved & seat_bit(seat)) {
            match->beat.holding |= seat_bit(seat);
            load_command(match, reader, &match->beat.commands[seat]);
        }
    }
}
