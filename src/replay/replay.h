// Reads a replay, record by record, as far as it is whole. It needs nothing of the game.
#pragma once

#include "match/result.h"
#include "match/views.h"
#include "replay/format.h"

struct replay {
    struct replay_header header;
    struct schema schema; // Enough to read actions.
    size_t size;          // Of the file.

    // The match so far.
    uint32_t tick; // Of the latest frame.
    uint32_t frame_count;
    double scores[FRAY_MAX_SEATS + 1];
    struct views views;
    bool has_result;
    struct result result;
    struct error damage; // Its code is ERROR_NONE unless reading has stopped short.

    // The latest record, until the next is read.
    struct file file;                      // RECORD_FILE, without content.
    int seat;                              // RECORD_MISS and RECORD_LOG.
    struct span text;                      //
    fray_input inputs[FRAY_MAX_SEATS + 1]; // RECORD_STEP, by seat.
    uint64_t hash;                         // RECORD_HASH.

    // The reader's own.
    struct buffer bytes, chunk;
    struct reader chunks, records;
    uint64_t chunk_count;
    struct ZSTD_DCtx_s *decompressor;
    struct arena arena, scratch;
};

// Whether a file's bytes start as a replay's do.
bool replay_recognize(struct span bytes);

// Each fails unless at least the header is whole.
struct replay *replay_open(const char *path, struct error *error);
struct replay *replay_decode(struct span bytes, struct error *error);
void replay_free(struct replay *replay);

// Returns RECORD_NONE after the result, or at the damage.
enum record replay_next(struct replay *replay);
