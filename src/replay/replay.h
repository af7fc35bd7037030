// Reads a replay, record by record, as far as it is whole. It needs nothing of the game.
#pragma once

#include "match/incident.h"
#include "match/result.h"
#include "match/views.h"
#include "replay/brief.h"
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
    uint64_t people; // As for match_set_people.
    bool has_result;
    struct result result;
    struct error damage; // Its code is ERROR_NONE unless reading has stopped short.

    // The latest record, until the next is read.
    struct file file;                      // RECORD_FILE, without content.
    int seat;                              // RECORD_MISS and RECORD_LOG.
    struct span text;                      //
    fray_input inputs[FRAY_MAX_SEATS + 1]; // RECORD_STEP, by seat.
    uint64_t excused;                      //
    uint64_t hash;                         // RECORD_HASH.
    struct incident incident;              // RECORD_INCIDENT.

    // The reader's own.
    struct buffer bytes, chunk;
    struct buffer cues; // For the next frame.
    struct brief brief;
    struct reader chunks, records;
    uint64_t chunk_count;
    struct unpacker *unpacker; // NULL if the records are supplied.
    struct arena arena, scratch;
};

// Each fails unless at least the header is whole.
struct replay *replay_open(const char *path, struct error *error);
struct replay *replay_decode(struct span bytes, struct error *error);
void replay_free(struct replay *replay);

// Fails for a derived replay, which lacks what it takes to play the match again.
bool replay_check_whole(const struct replay *replay, struct error *error);

// Returns RECORD_NONE after the result, or at the damage.
enum record replay_next(struct replay *replay);

// For records that come unpacked, some at a time, and are borrowed until replay_next runs out of
// them. It then returns RECORD_NONE, with no damage, until more are supplied.
struct replay *replay_follow(struct span first_records, struct error *error);
void replay_supply(struct replay *replay, struct span records);
