// The messages between Fray and a bot, and their framing. docs/protocol.md describes both.
#pragma once

#include "match/result.h"

enum {
    FRAME_HEADER_SIZE = 5,
    FRAME_MAX_SIZE = 1 << 20
}; // The limit is on what a bot sends.

enum frame_flag {
    FRAME_MESSAGE,
    FRAME_PASS, // The payload is the reason why the bot has no action.
};

struct frame {
    enum frame_flag flag;
    struct span payload;
};

// What a seat is told. None of it depends on the seed, or on what the seat may not see.
struct turn {
    uint32_t tick;
    int seat;
    const struct type *state_type;
    const fray_value *state; // NULL after an abort.
    int time_ms, bank_ms, used_ms;
    const char *last_miss;       // Or NULL.
    const struct result *result; // NULL until the end.
};

// Appends a Turn, alone or in a frame.
void protocol_encode_turn(struct buffer *out, const struct turn *turn);
void protocol_write_turn(struct buffer *out, const struct turn *turn);

// Looks for a frame at the start of some bytes. Returns its whole size, 0 if more bytes are needed,
// or -1 if they are no frame.
long protocol_read_frame(struct span bytes, struct frame *frame);

// gRPC has no flag for a pass: there, it is a PlayerAction that holds only the reason.
void protocol_encode_pass(struct buffer *out, struct span reason);
struct frame protocol_decode_answer(struct span message);

// Whether an SDK's fingerprint, which may be empty, is this schema's.
bool protocol_knows_fingerprint(struct span fingerprint, const struct schema *schema);

// Checks that a JoinRequest is from an SDK for this schema.
bool protocol_check_join(const struct frame *frame, const struct schema *schema,
                         struct error *error);
