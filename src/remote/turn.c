#include "remote/turn.h"

#include <stdio.h>

#include "runner/terms.h"
#include "runner/turn_fields.h"
#include "schema/protobuf.h"

// The last field of a number stands. One that is absent has no bytes.
static struct span find_field(struct span message, uint32_t number) {
    struct span found = {0};
    struct protobuf_field field;
    for (struct reader reader = reader_of(message); protobuf_read_field(&reader, &field);) {
        found = field.number == number ? field.payload : found;
    }
    return found;
}

static uint32_t find_number(struct span message, uint32_t number, uint32_t most) {
    struct reader reader = reader_of(find_field(message, number));
    uint64_t value = reader_varint(&reader);
    return value < most ? (uint32_t)value : most;
}

static const char *find_text(struct span message, uint32_t number, struct arena *arena) {
    struct span text = find_field(message, number);
    return text.size > 0 ? arena_copy(arena, text.bytes, text.size) : "";
}

bool turn_is_last(struct span message) {
    return find_number(message, TURN_DONE, 1);
}

static const struct result *read_result(struct span message, uint32_t tick, struct arena *arena) {
    struct result *result = ARENA_ARRAY(arena, struct result, 1);
    const char *end = find_text(message, RESULT_END, arena);
    while (result->end != END_ABORTED && strcmp(match_end_name(result->end), end) != 0) {
        result->end++;
    }
    result->ticks = tick;
    snprintf(result->reason, sizeof result->reason, "%s", find_text(message, RESULT_REASON, arena));
    struct reader scores = reader_of(find_field(message, RESULT_SCORES));
    struct reader ranks = reader_of(find_field(message, RESULT_RANKS));
    while (scores.left > 0 && result->seat_count < FRAY_MAX_SEATS) {
        struct seat_result *seat = &result->seats[++result->seat_count];
        seat->score = reader_double(&scores);
        seat->rank = (int)reader_bounded(&ranks, FRAY_MAX_SEATS);
    }
    return result;
}

bool turn_read(struct turn *turn, struct span message, struct arena *arena, struct error *error) {
    turn->tick = find_number(message, TURN_TICK, UINT32_MAX);
    turn->time_ms = (int)find_number(message, TURN_TIME_MS, TERMS_MAX_MS);
    turn->bank_ms = (int)find_number(message, TURN_BANK_MS, TERMS_MAX_MS);
    turn->used_ms = (int)find_number(message, TURN_USED_MS, TERMS_MAX_MS);
    const char *last_miss = find_text(message, TURN_LAST_MISS, arena);
    turn->last_miss = last_miss[0] ? last_miss : NULL;
    turn->result = turn_is_last(message)
                       ? read_result(find_field(message, TURN_RESULT), turn->tick, arena)
                       : NULL;
    struct span encoded = find_field(message, TURN_STATE);
    fray_value *state = encoded.bytes || !turn->result ? ARENA_ARRAY(arena, fray_value, 1) : NULL;
    struct value_path path = {.name = turn->state_type->name};
    turn->state = state;
    return !state ||
           (protobuf_decode(turn->state_type, encoded, &path, arena, state, error) &&
            value_validate(turn->state_type, state, &path, arena, error)) ||
           error_prefix(error, "the server's turn breaks its game's declaration: ");
}
