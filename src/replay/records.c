#include "replay/records.h"

#include <math.h>

#include "schema/protobuf.h"

void records_header(struct buffer *out, const struct replay_header *header) {
    buffer_byte(out, RECORD_HEADER);
    replay_header_encode(out, header);
}

void records_file(struct buffer *out, const struct file *file) {
    buffer_byte(out, RECORD_FILE);
    buffer_byte(out, (uint8_t)file->use);
    buffer_sized_text(out, file->name);
    buffer_fixed64(out, file->hash);
}

// Most scores change by a small whole number, and most often by none.
static void write_score(struct buffer *out, double before, double after) {
    double change = after - before;
    if (change == floor(change) && fabs(change) < INT32_MAX && before + change == after) {
        buffer_signed(out, (int64_t)change * 2);
    } else {
        buffer_signed(out, 1);
        buffer_double(out, after);
    }
}

void records_frame(struct buffer *out, enum record kind, int seat_count, double *written,
                   const double *scores) {
    buffer_byte(out, (uint8_t)kind);
    for (int seat = 1; seat <= seat_count; seat++) {
        write_score(out, written[seat], scores[seat]);
        written[seat] = scores[seat];
    }
}

void records_text(struct buffer *out, enum record record, int seat, struct span text) {
    buffer_byte(out, (uint8_t)record);
    buffer_varint(out, (uint64_t)seat);
    buffer_sized(out, text.bytes, text.size);
}

void records_input(struct buffer *out, const struct type *action, uint32_t tick,
                   const fray_input *input) {
    buffer_varint(out, input->command_count);
    for (uint32_t i = 0; i < input->command_count; i++) {
        buffer_signed(out, input->commands[i].sequence - (int64_t)tick);
        buffer_signed(out, input->commands[i].seen_tick - (int64_t)tick);
        size_t begun = buffer_begin_sized(out);
        protobuf_encode(out, action, &input->commands[i].action);
        buffer_end_sized(out, begun);
    }
}

void records_excused(struct buffer *out, const fray_game *game, uint64_t seats) {
    if (game->tick_rate > 0) {
        buffer_varint(out, seats);
    }
}

void records_cues(struct buffer *out, struct span cues) {
    if (cues.size > 0) {
        buffer_byte(out, RECORD_CUES);
        buffer_sized(out, cues.bytes, cues.size);
    }
}

void records_result(struct buffer *out, const struct result *result) {
    buffer_byte(out, RECORD_RESULT);
    result_encode(out, result);
}
