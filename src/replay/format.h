// What the writer and the reader of replays agree on. docs/formats.md has the layout.
#pragma once

#include "base/reader.h"
#include "match/context.h"

#define REPLAY_MAGIC "FRAYPLAY"
#define REPLAY_BAD_HEADER "it is damaged or cut short within its header"

enum {
    REPLAY_FORMAT = 1,
    REPLAY_MAGIC_SIZE = sizeof REPLAY_MAGIC - 1,
    REPLAY_WINDOW_LOG = 20,
    REPLAY_MAX_CHUNK_SIZE = 512 << 20, // Once unpacked.
};

// The first byte of each record.
enum record {
    RECORD_NONE, // Never stored: the reader has no more.
    RECORD_HEADER,
    RECORD_FILE,     // The identity of a source or an asset, before it is first needed.
    RECORD_FRAME,    // The scores and every view, at the start of a tick.
    RECORD_MISS,     // Why a seat missed this tick.
    RECORD_STEP,     // The inputs of this tick. The next frame shows their effect.
    RECORD_LOG,      // What a seat printed in the tick of the latest frame.
    RECORD_HASH,     // Of the state, after the latest step.
    RECORD_RESULT,   // The last record of a whole replay.
    RECORD_CUES,     // Of the frame that follows.
    RECORD_INCIDENT, // After a step, and before the frame that shows it.
    RECORD_PEOPLE,   // The seats that `act_every` does not hold back, from the next step on.

    // Other ways to store a frame and a step. The reader gives them as those.
    RECORD_LAYERED_FRAME,
    RECORD_STILL_FRAME,
    RECORD_BRIEF_STEP,

    // The whole match. It stands in for a step or an incident that only files part it from.
    RECORD_CHECKPOINT,
    RECORD_KIND_COUNT,
};

struct replay_header {
    uint32_t simulation; // SIMULATION_VERSION.
    // Only the identification, teams, tick rate, colours, and what is needed to read an action.
    fray_game game;
    const char *location; // A bundled name, or the absolute path that the game was loaded from.
    const char *const *mounts; // Absolute paths, ended by NULL; or NULL.
    const char *const *mods;   // As files_mod_locations gives them.
    const char *seed;
    const char *options; // JSON.
    int seat_count;
    const char *const *players;
    uint64_t vacant; // The seats that began without a player.
    uint32_t first_tick;
    struct span savegame;         // What the match went on from, if anything.
    struct script_policy scripts; // Only whether it was ranked, and what was approved.

    // A derived replay is for watching only. It has one view, stored as if it were the spectator's.
    bool derived;
    int view; // A seat, or 0.
};

// Whether a file's bytes start as a replay's do.
bool replay_recognize(struct span bytes);

// Fills in the header's game, and the simulation version. It must have its seat count.
void replay_header_describe(struct replay_header *header, const struct rules *rules, int team_count,
                            struct arena *arena);

void replay_header_encode(struct buffer *out, const struct replay_header *header);
bool replay_header_decode(struct reader *reader, struct replay_header *header, struct arena *arena);

// Each chunk's depends on its place, so that none can be dropped or moved unnoticed.
uint32_t replay_checksum(uint64_t chunk_number, struct span bytes);
