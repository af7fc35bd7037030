#include "runner/protocol.h"

#include <stdio.h>

#include "base/hash.h"
#include "runner/turn_fields.h"
#include "schema/protobuf.h"

enum {
    JOIN_SCHEMA = 1,
    ACTION_PASS = 2047, // Beyond any declared field.
};

static void write_number(struct buffer *out, uint32_t field, uint64_t number) {
    if (number != 0) {
        protobuf_write_tag(out, field, PROTOBUF_VARINT);
        buffer_varint(out, number);
    }
}

static void write_text(struct buffer *out, uint32_t field, const char *text) {
    if (text && text[0]) {
        protobuf_write_tag(out, field, PROTOBUF_SIZED);
        buffer_sized_text(out, text);
    }
}

static size_t begin_field(struct buffer *out, uint32_t field) {
    protobuf_write_tag(out, field, PROTOBUF_SIZED);
    return buffer_begin_sized(out);
}

// A game's own error is kept back, as it may quote what a seat must not see.
static void write_result(struct buffer *out, const struct result *result) {
    bool game_failed = result->end == END_ABORTED && !result->host_failed;
    write_text(out, RESULT_END, match_end_name(result->end));
    write_text(out, RESULT_REASON, game_failed ? NULL : result->reason);
    size_t begun = begin_field(out, RESULT_SCORES);
    for (int seat = 1; seat <= result->seat_count; seat++) {
        buffer_double(out, result->seats[seat].score);
    }
    buffer_end_sized(out, begun);
    begun = begin_field(out, RESULT_RANKS);
    for (int seat = 1; seat <= result->seat_count; seat++) {
        buffer_varint(out, (uint64_t)result->seats[seat].rank);
    }
    buffer_end_sized(out, begun);
}

void protocol_encode_turn(struct buffer *out, const struct turn *turn) {
    write_number(out, TURN_TICK, turn->tick);
    if (turn->state) {
        size_t begun = begin_field(out, TURN_STATE);
        protobuf_encode(out, turn->state_type, turn->state);
        buffer_end_sized(out, begun);
    }
    write_number(out, TURN_DONE, turn->result != NULL);
    write_number(out, TURN_SEAT, (uint64_t)turn->seat);
    write_number(out, TURN_TIME_MS, (uint64_t)turn->time_ms);
    write_text(out, TURN_LAST_MISS, turn->last_miss);
    if (turn->result) {
        size_t begun = begin_field(out, TURN_RESULT);
        write_result(out, turn->result);
        buffer_end_sized(out, begun);
    }
    write_number(out, TURN_BANK_MS, (uint64_t)turn->bank_ms);
    write_number(out, TURN_USED_MS, (uint64_t)turn->used_ms);
}

void protocol_write_turn(struct buffer *out, const struct turn *turn) {
    size_t header = out->size;
    buffer_append(out, (uint8_t[FRAME_HEADER_SIZE]){FRAME_MESSAGE}, FRAME_HEADER_SIZE);
    protocol_encode_turn(out, turn);
    size_t size = out->size - header - FRAME_HEADER_SIZE;
    for (size_t i = FRAME_HEADER_SIZE - 1; i > 0; i--, size >>= 8) {
        out->bytes[header + i] = (uint8_t)size;
    }
}

long protocol_read_frame(struct span bytes, struct frame *frame) {
    struct reader reader = reader_of(bytes);
    frame->flag = reader_byte(&reader);
    uint32_t size = __builtin_bswap32(reader_fixed32(&reader));
    if (frame->flag > FRAME_PASS || size > FRAME_MAX_SIZE) {
        return -1;
    }
    frame->payload = reader_bytes(&reader, size);
    return reader.failed ? 0 : FRAME_HEADER_SIZE + (long)size;
}

void protocol_encode_pass(struct buffer *out, struct span reason) {
    protobuf_write_tag(out, ACTION_PASS, PROTOBUF_SIZED);
    buffer_sized(out, reason.bytes, reason.size);
}

struct frame protocol_decode_answer(struct span message) {
    struct reader reader = reader_of(message);
    struct protobuf_field field;
    bool passes = message.size > 0 && protobuf_read_field(&reader, &field) &&
                  field.number == ACTION_PASS && field.wire == PROTOBUF_SIZED;
    return passes ? (struct frame){FRAME_PASS, field.payload}
                  : (struct frame){FRAME_MESSAGE, message};
}

bool protocol_knows_fingerprint(struct span fingerprint, const struct schema *schema) {
    char digits[sizeof "0123456789abcdef"];
    snprintf(digits, sizeof digits, HASH_FORMAT, schema->fingerprint);
    return fingerprint.size == 0 || span_equal(fingerprint, span_of(digits));
}

bool protocol_check_join(const struct frame *frame, const struct schema *schema,
                         struct error *error) {
    struct reader reader = reader_of(frame->payload);
    struct protobuf_field field;
    while (reader.left > 0 && protobuf_read_field(&reader, &field)) {
        if (field.number == JOIN_SCHEMA && !protocol_knows_fingerprint(field.payload, schema)) {
            return error_set(error, ERROR_MISMATCH,
                             "the bot's SDK is for another game, or an older version of this one; "
                             "write a new one with `fray sdk`");
        }
    }
    return (frame->flag == FRAME_MESSAGE && !reader.failed) ||
           error_set(error, ERROR_VALUE, "the bot's first message is not a JoinRequest");
}
