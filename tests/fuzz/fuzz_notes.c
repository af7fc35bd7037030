// What a server reads from its workers, and they from it: notes, and a job's assignment.
//
// The first byte chooses who reads. For notes, each piece is one without its size.
#include "base/clock.h"
#include "base/memory.h"
#include "queue/assignment.h"
#include "rig.h"
#include "runner/sitting.h"

enum addressee {
    BY_SERVER,          // From a worker that has played truly so far.
    BY_SERVER_AT_FIRST, // From one that has said nothing yet.
    BY_SITTING,
    BY_LANE,
    ADDRESSEE_COUNT,
};

enum {
    REAL_TIME = 4,
    MAX_SLICES = 4,
};

// The note borrows from `wire`, which has no room to spare, so that a read past its end is seen.
static bool read_note(struct reader *input, struct buffer *wire, struct note *note) {
    struct span body = rig_next_piece(input);
    struct buffer whole = {0};
    buffer_fixed32(&whole, (uint32_t)body.size);
    buffer_append(&whole, body.bytes, body.size);
    buffer_free(wire);
    *wire = (struct buffer){memory_resize(whole.bytes, whole.size), whole.size, whole.size};

    struct reader cut = reader_of((struct span){wire->bytes, wire->size - 1});
    REQUIRE(!note_read(&cut, note) && !cut.failed && cut.left == wire->size - 1);
    struct reader reader = reader_of(buffer_span(wire));
    bool read = note_read(&reader, note);
    REQUIRE(read ? reader_finished(&reader) : reader.failed);
    return read;
}

// Whatever a worker records, each event that a viewer gets is one line of JSON.
static void check_events(struct buffer *heard) {
    char *lines = (char *)buffer_string(heard);
    REQUIRE(strlen(lines) == heard->size && !strchr(lines, '\r'));
    for (const char *line; (line = strsep(&lines, "\n")) && lines;) {
        if (strncmp(line, "data: ", strlen("data: ")) == 0) {
            rig_require_json(span_of(strchr(line, ' ')));
        } else {
            REQUIRE(!*line || strstr(line, "event: ") == line || strstr(line, "id: ") == line);
        }
    }
}

static void tell_server(struct room *room, struct reader *input) {
    struct buffer wire = {0};
    struct rig_caller *viewer = rig_open_events();
    rig_open_socket("watch?protocol=1");
    rig_open_socket("play?seat=1&protocol=1");
    for (struct note note; input->left > 0 && room->phase != PHASE_FINISHED;) {
        if (read_note(input, &wire, &note)) {
            room->berth.hear(room, &note);
            rig_settle();
        }
    }
    check_events(&viewer->heard);
    buffer_free(&wire);
}

// It would build them.
static bool has_uploads(struct span bytes) {
    struct arena arena = {0};
    struct booking booking;
    bool decoded = booking_decode(bytes, &booking, &arena);
    bool found = false;
    for (int seat = 1; decoded && seat <= booking.seat_count; seat++) {
        found |= booking.seats[seat].guest == GUEST_UPLOAD;
    }
    arena_free(&arena);
    return found;
}

static struct sitting *work(struct sitting *sitting) {
    for (int i = 0; sitting && i < MAX_SLICES && sitting_deadline(sitting) <= clock_now(); i++) {
        sitting = sitting_work(sitting) ? sitting : NULL;
    }
    return sitting;
}

static void tell_sitting(const struct game *game, struct reader *input) {
    struct stable stable = {0};
    struct buffer outbox = {0};
    struct buffer wire = {0};
    struct error error = {0};
    struct note note = {NOTE_OPEN, .payload = rig_next_piece(input)};
    if (has_uploads(note.payload)) {
        return;
    }
    struct sitting *sitting = sitting_open(game, &stable, &note, &outbox, &error);
    if (!sitting) {
        frame_require_refusal(&error);
    }
    while ((sitting = work(sitting))) {
        if (input->left == 0) {
            sitting_hear(sitting, &(struct note){.kind = NOTE_CLOSE});
        } else if (read_note(input, &wire, &note)) {
            sitting_hear(sitting, &note);
        }
    }
    struct reader said = reader_of(buffer_span(&outbox));
    while (note_read(&said, &note)) {
    }
    REQUIRE(reader_finished(&said));
    stable_close(&stable);
    buffer_free(&outbox);
    buffer_free(&wire);
}

static void tell_lane(struct span bytes) {
    struct arena arena = {0};
    struct assignment assignment;
    if (assignment_decode(bytes, &assignment, &arena)) {
        frame_require_within(assignment.version, &arena);
        frame_require_within(assignment.entry, &arena);
        for (int seat = 1; seat <= assignment.booking.seat_count; seat++) {
            if (assignment.booking.seats[seat].guest == GUEST_UPLOAD) {
                frame_require_within(assignment.booking.seats[seat].path, &arena);
            }
        }
        struct buffer again = {0};
        assignment_encode(&again, &assignment);
        REQUIRE(assignment_decode(buffer_span(&again), &assignment, &arena));
        buffer_free(&again);
    }
    arena_free(&arena);
}

void fuzz_notes(const uint8_t *bytes, size_t size) {
    struct reader input = reader_of((struct span){bytes, size});
    uint8_t choice = reader_byte(&input);
    enum addressee by = choice % ADDRESSEE_COUNT;
    if (by == BY_LANE) {
        tell_lane(reader_bytes(&input, input.left));
        return;
    }
    struct room *room =
        rig_begin((struct rig_terms){choice & REAL_TIME, .deaf = by == BY_SERVER_AT_FIRST});
    if (by == BY_SITTING) {
        tell_sitting(rig_game_of(room->edition), &input);
    } else {
        tell_server(room, &input);
    }
    rig_end();
}
