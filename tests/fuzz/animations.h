// What holds of every sprite's and model's sequences.
#pragma once

#include "base/text.h"
#include "frame.h"
#include "fray/sprite.h"

static inline void require_sequences(const fray_sequence_info *const *sequences, int count,
                                     int frame_count) {
    for (int i = 0; i < count; i++) {
        const fray_sequence_info *sequence = sequences[i];
        REQUIRE(text_is_utf8(sequence->name, strlen(sequence->name)));
        REQUIRE(sequence->from >= 0 && sequence->from <= sequence->to &&
                sequence->to < frame_count);
        REQUIRE(sequence->frame_count >= 1 && sequence->duration >= 0);
    }
}
