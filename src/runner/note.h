// Notes: what a server and a worker that plays its rooms tell each other, over a socket.
//
// Both are the same build of the same program, so this is no stored format.
#pragma once

#include "base/reader.h"

enum {
    NOTE_MAX_SIZE = 256 << 20
};

enum note_kind {
    // To the worker.
    NOTE_OPEN,     // The payload is a booking.
    NOTE_START,    // The players have loaded: let the clock run.
    NOTE_CLOSE,    // The match has been aborted. NOTE_ENDED follows, unless it is on its way.
    NOTE_PAUSE,    // `number` is whether the clock is to stand still.
    NOTE_INCIDENT, // The payload is one, to happen after the next step.
    NOTE_SAVE,     // NOTE_SAVED or NOTE_UNSAVED follows, unless the match has ended.
    NOTE_ATTACH,   // The seat has this tether, in the manner `number`. Tether 0 is none.
                   // The payload is a byte: its `enum tidings`.
    NOTE_DROP,   // Until it is heard from, the seat misses its turns at once. The payload says why.
    NOTE_ACTION, // From a person, `number` is the tick that it answers.
    NOTE_INPUT, // The same from a person in real time, which need not be read before the next tick.
    NOTE_HELD_INPUT, // One that may stand in for the next, if that is late.
    NOTE_COMMANDS,   // Numbered ones: a varint, the number of the first, and each of them sized.
    NOTE_FOLLOW,     // The view `seat` is wanted whole, and then as snapshots. The whole one has
                     // this note's `tether`.
    NOTE_UNFOLLOW,   // No longer.

    NOTE_RELOAD_WANTED,  // NOTE_RELOAD follows, after the next step.
    NOTE_PROFILE_WANTED, // NOTE_PROFILE follows, unless the match has ended.

    // To the server.
    NOTE_RECORDS,  // Of the replay, up to the tick `number`.
    NOTE_LOADED,   // The first scene is among them.
    NOTE_SNAPSHOT, // See snapshots.h.
    NOTE_TURN,     // For the tether: a Turn, or a person's JSON message.
    NOTE_REFUSAL,  // For the tether: why its action was not taken.
    NOTE_FAREWELL, // The seat's last Turn, for whatever tether comes to fetch it.
    NOTE_LEFT,     // In a drop-in match, the seat is vacant as of the tick `number`.
    NOTE_SAVED,    // The payload is a savegame's file, of the tick `number`.
    NOTE_UNSAVED,  // The payload says why there is none.
    NOTE_REMARK,   // The payload is a line for the host, from a script or about a mapper's map.
    NOTE_NOTICE,   // The payload says why that map's last save is not played, or is empty.
    NOTE_DETOUR,   // The payload says why the host's change of level was not made.
    NOTE_RELOAD,   // The payload says why the scripts were not reloaded, or is empty. `number` is
                   // whether their next save is tried unasked.
    NOTE_PROFILE,  // The payload is that of the scripts, as text.
    NOTE_VISIT,    // The level has changed, in a game that waits for pages. `number` is
                   // match_visit, and the payload a byte: whether the match waits this time.
    NOTE_VERDICT,  // Of a trial: `number` is whether it passed. The language and the log, sized.
    NOTE_ENDED,    // The payload is the result. The slot is free again.
    NOTE_FAILED,   // The same, for a match that could not begin. The payload says why, and
                   // `number` whether the host is to blame.
    NOTE_KIND_COUNT,
};

// How a tether speaks, and what becomes of its wrong actions.
enum manner {
    MANNER_PERSON, // JSON. Each is refused, and the turn stays open.
    MANNER_CALLS,  // Protobuf from here on. The same.
    MANNER_STREAM, // The Turn is repeated with the reason, a few times.
    MANNER_STRICT, // Each is a miss, as for a local bot.
    MANNER_COUNT,
};

// What a person is told while the match runs without waiting for them.
enum tidings {
    TIDINGS_TURNS = 1 << 0, // Their state, in every tick that asks them.
    TIDINGS_ASKED = 1 << 1, // Whether they are asked, when that changes.
};

struct note {
    enum note_kind kind;
    uint32_t slot; // Which of the worker's rooms.
    int seat;
    uint32_t tether; // Rises with each connection to the seat, so that none gets another's notes.
    uint32_t number;
    struct span payload;
};

void note_write(struct buffer *out, const struct note *note);

// For a payload that is written in place: begin, append it, and end.
size_t note_begin(struct buffer *out, const struct note *note);
void note_end(struct buffer *out, size_t begun);

// Returns false until a whole note has come. Nonsense also fails the reader.
bool note_read(struct reader *reader, struct note *note);
