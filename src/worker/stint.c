#include "worker/stint.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"

enum {
    READ_SIZE = 1 << 16,
    MAX_UNSENT_SIZE = 64 << 20, // Past this, the match waits for the server.
    REPORTS_PER_LEASE = 4,
};

struct stint {
    struct stage *stage;
    struct uplink *uplink;
    const char *job;
    struct cache hold; // On its bots.
    struct arena arena;

    struct buffer notes; // The venue's, from the first byte that the server has not confirmed.
    size_t whole;        // So many bytes of them are whole notes.
    uint64_t confirmed;  // So many came before.
    uint64_t heard;      // Of the server's notes.
    struct buffer piece; // What is being sent, as the notes may move meanwhile.
    bool ended, watched;
    struct error fault; // The host's, if it has failed the match.
};

// Ends the notes as the venue would have.
static void fail(struct stint *stint, const char *reason, bool host_failed) {
    stint->notes.size = stint->whole;
    note_write(
        &stint->notes,
        &(struct note){.kind = NOTE_FAILED, .number = host_failed, .payload = span_of(reason)});
    stint->whole = stint->notes.size;
    stint->ended = true;
    error_set(&stint->fault, host_failed ? ERROR_SYSTEM : ERROR_NONE, "%s", reason);
}

// Nobody is awaited in a job, so it starts without a word from the server.
static void overhear(struct stint *stint, const struct note *note) {
    struct reader payload = reader_of(note->payload);
    struct result result;
    stint->ended = note->kind == NOTE_ENDED || note->kind == NOTE_FAILED;
    if (note->kind == NOTE_LOADED) {
        stage_tell(stint->stage, &(struct note){.kind = NOTE_START});
    } else if (note->kind == NOTE_FAILED && note->number) {
        error_set(&stint->fault, ERROR_SYSTEM, "%.*s", (int)payload.left, payload.next);
    } else if (note->kind == NOTE_ENDED && result_decode(&payload, &result) && result.host_failed) {
        error_set(&stint->fault, ERROR_SYSTEM, "%s", result.reason);
    }
}

static int descriptor_to_read(void *data) {
    const struct stint *stint = data;
    return stint->ended || stint->whole > MAX_UNSENT_SIZE ? -1 : stint->stage->socket;
}

static void read_notes(void *data) {
    struct stint *stint = data;
    struct buffer *notes = &stint->notes;
    ssize_t size = read(stint->stage->socket, buffer_reserve(notes, READ_SIZE), READ_SIZE);
    bool hung_up = size == 0 || (size < 0 && errno != EINTR);
    notes->size += size > 0 ? (size_t)size : 0;
    struct reader reader =
        reader_of((struct span){notes->bytes + stint->whole, notes->size - stint->whole});
    for (struct note note; !stint->ended && note_read(&reader, &note);) {
        stint->whole = notes->size - reader.left;
        overhear(stint, &note);
    }
    if (hung_up || reader.failed) {
        struct result loss;
        stage_strike(stint->stage, &loss);
        fail(stint, loss.reason, loss.host_failed);
    }
}

static bool begin(struct stint *stint, struct error *error) {
    struct assignment assignment;
    struct booking *booking = &assignment.booking;
    struct requisition requisition = {stint->uplink, stint->job, &stint->hold, &stint->arena};
    if (!assignment_decode(buffer_span(&stint->uplink->reply), &assignment, &stint->arena)) {
        return error_set(error, ERROR_DAMAGED, "the server has sent a damaged assignment");
    }
    bool ready = stage_set(stint->stage, &assignment, stint->uplink, stint->job, error);
    for (int seat = 1; ready && seat <= booking->seat_count; seat++) {
        if (booking->seats[seat].guest == GUEST_UPLOAD) {
            booking->seats[seat].path = stock_bot(&requisition, booking->seats[seat].path, error);
            ready = booking->seats[seat].path;
        }
    }
    if (ready) {
        booking_encode(&stint->piece, booking);
        stage_tell(stint->stage,
                   &(struct note){.kind = NOTE_OPEN, .payload = buffer_span(&stint->piece)});
    }
    return ready;
}

static bool report(struct stint *stint, struct error *error) {
    size_t size = stint->whole < WORK_PIECE_SIZE ? stint->whole : WORK_PIECE_SIZE;
    struct buffer path = {0};
    stint->piece.size = 0;
    buffer_append(&stint->piece, stint->notes.bytes, size);
    buffer_format(&path, "%s?from=%" PRIu64 "&heard=%" PRIu64, stint->job, stint->confirmed,
                  stint->heard);
    bool confirmed = uplink_insist(stint->uplink, "PATCH", buffer_string(&path),
                                   buffer_span(&stint->piece), error);
    buffer_free(&path);
    if (!confirmed) {
        return false;
    }
    buffer_drop_front(&stint->notes, size);
    stint->whole -= size;
    stint->confirmed += size;
    struct reader answer = reader_of(buffer_span(&stint->uplink->reply));
    stint->watched = reader_byte(&answer);
    stint->heard += answer.left;
    if (!stint->ended) {
        stage_send(stint->stage, reader_bytes(&answer, answer.left));
    }
    return true;
}

static void play_until_report(struct stint *stint) {
    int most_ms = stint->uplink->outpost->lease_ms / REPORTS_PER_LEASE;
    int wait_ms = stint->watched ? STINT_WATCHED_MS : STINT_REPORT_MS;
    int64_t due = clock_now() + (wait_ms < most_ms ? wait_ms : most_ms) * CLOCK_MILLISECOND;
    while (!stint->ended && stint->whole < WORK_PIECE_SIZE && clock_now() < due) {
        struct pollfd watch = {stint->stage->socket, POLLIN, 0};
        if (poll(&watch, 1, clock_milliseconds_until(due)) > 0) {
            read_notes(stint);
        }
    }
}

static bool play(struct stint *stint, struct error *error) {
    bool going = true;
    while (going && (!stint->ended || stint->whole > 0)) {
        play_until_report(stint);
        going = stint->uplink->outpost->abandoning
                    ? error_set(error, ERROR_NOT_FOUND, "the worker is stopping")
                    : report(stint, error);
    }
    if (going) {
        *error = stint->fault;
    }
    return error->code == ERROR_NONE;
}

bool stint_play(struct stage *stage, struct uplink *uplink, const char *job, struct error *error) {
    struct stint stint = {stage, uplink, job, .hold = stock_hold(uplink->outpost)};
    if (!begin(&stint, error)) {
        fail(&stint, error->message, true);
    }
    uplink->duty = (struct duty){descriptor_to_read, read_notes, &stint};
    bool played = play(&stint, error);
    uplink->duty = (struct duty){0};
    if (!played) {
        stage_strike(stage, NULL);
    }
    cache_close(&stint.hold);
    arena_free(&stint.arena);
    buffer_free(&stint.notes);
    buffer_free(&stint.piece);
    return played;
}
