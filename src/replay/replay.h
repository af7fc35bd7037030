// Reads a replay, record by record, as far as it is whole. It needs nothing of the game.
#pragma once

#include "match/incident.h"
#include "match/result.h"
#include "match/views.h"
#include "replay/brief.h"
#include "replay/format.h"

// A place where a rerun takes the replay's word for the state of the match.
struct gap {
    uint32_t tick;
    const char *cause;
};

struct replay {
    struct replay_header header;
    struct schema schema; // Enough to read actions.
    size_t size;          // Of the file.

    // The match so far.
    uint32_t tick; // Of the latest frame.
    uint32_t frame_count;
    double scores[FRAY_MAX_SEATS + 1];
    struct views views;
    uint64_t people;    // As for match_set_people.
    struct buffer gaps; // struct gap, for each checkpoint.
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
    struct span checkpoint;                // RECORD_CHECKPOINT, which is also the last of the gaps.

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

// Reads one of the files that follow a step or an incident, from a copy of `records`. Its name
// lasts until the next record is read. Returns false, having read nothing, if there is no more.
bool replay_peek_file(struct replay *replay, struct reader *ahead, struct file *file);

// Whether a checkpoint stands in for the step or the incident that has just been read.
bool replay_is_superseded(struct replay *replay);

#define REPLAY_GAPS(replay) BUFFER_ITEMS(&(replay)->gaps, struct gap)
#define REPLAY_GAP_COUNT(replay) BUFFER_COUNT(&(replay)->gaps, struct gap)

// For records that come unpacked, some at a time, and are borrowed until replay_next runs out of
// them. It then returns RECORD_NONE, with no damage, until more are supplied.
struct replay *replay_follow(struct span first_records, struct error *error);
void replay_supply(struct replay *replay, struct span records);
