// Writes the records of a replay, each after the last. docs/formats.md has the layout.
#pragma once

#include "match/result.h"
#include "replay/format.h"

void records_header(struct buffer *out, const struct replay_header *header);
void records_file(struct buffer *out, const struct file *file);

// Begins a frame of any kind, which for a still one is all. Both lists of scores are by seat, and
// the one that was written last is brought up to date.
void records_frame(struct buffer *out, enum record kind, int seat_count, double *written,
                   const double *scores);

// A miss or a log.
void records_text(struct buffer *out, enum record record, int seat, struct span text);

// One seat's part of a step, which is the byte RECORD_STEP and then a part for each seat.
void records_input(struct buffer *out, const struct type *action, uint32_t tick,
                   const fray_input *input);

// Ends a step.
void records_excused(struct buffer *out, const fray_game *game, uint64_t seats);

// Writes nothing if there are none.
void records_cues(struct buffer *out, struct span cues);

void records_result(struct buffer *out, const struct result *result);
