// A room's way through its phases.
#include "server/room.h"

#include "base/clock.h"
#include "server/contest/contest.h"
#include "server/standing_rooms.h"
#include "server/summary.h"
#include "server/tape.h"

static void announce(struct room *room) {
    struct buffer json = {0};
    summary_write(&json, &room->match, room, NULL);
    tape_announce(room->tape, buffer_span(&json));
    subscribers_announce(room, buffer_span(&json));
    buffer_free(&json);
}

static void enter_phase(struct room *room, enum phase phase) {
    if (room->phase != phase) {
        room->phase = phase;
        room->phase_since = room->ticked_at = clock_now();
    }
    announce(room);
}

// Players hear of the end only once it is stored, so whatever they ask next finds it.
static void finish(struct room *room, const struct result *result) {
    struct metrics *metrics = &room->server->metrics;
    bool aborted = result->end == END_ABORTED;
    room->match.result = (void *)arena_copy(&room->arena, result, sizeof *result);
    room->match.status = aborted ? STATUS_ABORTED : STATUS_FINISHED;
    room->match.ended_ms = clock_epoch_ms();
    room->tick = result->ticks;
    room->pause = PAUSED_NOT;
    saving_cancel(room);
    workbench_hear_end(room);
    room_credit_substitutes(room);
    *(aborted ? &metrics->matches_aborted : &metrics->matches_finished) += 1;
    metrics->rooms--;
    enter_phase(room, PHASE_FINISHED);

    struct error error;
    tape_finish(room->tape);
    room->unstored = room->match.number != 0;
    if (!room_store_ending(room, &error)) {
        server_log(room->server, "cannot store the end of match %s: %s", room->match.id,
                   error.message);
    }
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        seat_finish(&room->seats[seat]);
    }
    subscribers_finish(room);
    if (room->patron.hear_end) {
        room->patron.hear_end(room->patron.data, room);
    }
    if (room->match.standing) {
        standing_rooms_hear_end(room->server, room);
    }
}

void room_abort(struct room *room, const char *reason, bool host_failed) {
    if (room->phase == PHASE_FINISHED) {
        return;
    }
    struct result result;
    result_of_abort(&result, room->match.seat_count, room->match.team_count, room->tick, reason);
    result.host_failed = host_failed;
    berth_leave(&room->berth);
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        room->seats[seat].last_turn.size = 0;
    }
    finish(room, &result);
}

static void hear_records(struct room *room, const struct note *note) {
    struct error error;
    room->incident_count = note->number == room->tick ? room->incident_count : 0;
    room->tick = note->number;
    room->ticked_at = clock_now();
    if (!tape_append(room->tape, note->payload, &error)) {
        room_abort(room, error.message, error.code != ERROR_GAME);
    }
}

// A match with uploads is a contest's, whose participants are strangers to the host.
static const char *tell_of_fault(struct room *room, const char *words) {
    if (room->upload_count == 0) {
        return words;
    }
    room->fault = arena_string(&room->arena, words);
    if (!room->patron.hear_end) {
        contest_report(room->server->contest, "a debug match", words, room->match.id);
    }
    return ROOM_HOST_FAULT;
}

static void hear_ending(struct room *room, const struct note *note) {
    struct reader reader = reader_of(note->payload);
    struct result result;
    struct error error;
    if (note->kind == NOTE_FAILED) {
        error_set(&error, ERROR_GAME, "%.*s", (int)reader.left, (const char *)reader.next);
        room_abort(room, note->number ? tell_of_fault(room, error.message) : error.message,
                   note->number);
    } else if (result_decode(&reader, &result) && result.seat_count == room->match.seat_count) {
        if (result.host_failed) {
            error_set(&error, ERROR_SYSTEM, "%s", tell_of_fault(room, result.reason));
            memcpy(result.reason, error.message, sizeof result.reason);
        }
        finish(room, &result);
    } else {
        room_abort(room, "the worker sent a damaged result", true);
    }
}

static void hear_verdict(struct room *room, const struct note *note) {
    struct reader reader = reader_of(note->payload);
    const char *language = reader_text(&reader, &room->arena);
    room->verdict = (struct verdict_note){note->number, *language ? language : NULL,
                                          reader_text(&reader, &room->arena)};
}

// A notice stays if the next save will replace it.
static void hear_notice(struct room *room, const struct note *note) {
    bool of_scripts = note->kind == NOTE_RELOAD;
    bool stays = note->kind == NOTE_NOTICE || note->number;
    struct notice *notice = &room->notices[of_scripts ? NOTICE_OF_SCRIPTS : NOTICE_OF_MAP];
    notice->until = stays ? 0 : clock_now() + ROOM_NOTICE_SECONDS * CLOCK_SECOND;
    notice->text.size = 0;
    buffer_append(&notice->text, note->payload.bytes, note->payload.size);
    if (note->payload.size > 0) {
        struct buffer line = {0};
        buffer_format(&line, "%s; %s", buffer_string(&notice->text),
                      of_scripts ? "the scripts stay as they were" : "the map stays as it was");
        workbench_say(room, buffer_span(&line));
        buffer_free(&line);
    }
    announce(room);
}

static void hear(void *data, const struct note *note) {
    struct room *room = data;
    if (note->kind == NOTE_RECORDS) {
        hear_records(room, note);
    } else if (note->kind == NOTE_SNAPSHOT) {
        subscribers_hear(room, note);
    } else if (note->kind == NOTE_LOADED) {
        enter_phase(room, PHASE_WAITING_FOR_LOAD);
        subscribers_greet_worker(room);
        room_review(room);
    } else if (note->kind == NOTE_LEFT) {
        room_hear_left(room, note);
    } else if (note->kind == NOTE_SAVED || note->kind == NOTE_UNSAVED) {
        saving_hear(room, note);
    } else if (note->kind == NOTE_REMARK) {
        workbench_say(room, note->payload);
    } else if (note->kind == NOTE_PROFILE) {
        workbench_hear_profile(room, note->payload);
    } else if (note->kind == NOTE_NOTICE || note->kind == NOTE_DETOUR ||
               note->kind == NOTE_RELOAD) {
        hear_notice(room, note);
    } else if (note->kind == NOTE_VISIT) {
        room_hear_visit(room, note);
    } else if (note->kind == NOTE_VERDICT) {
        hear_verdict(room, note);
    } else if (note->kind == NOTE_ENDED || note->kind == NOTE_FAILED) {
        hear_ending(room, note);
    } else if (note->seat >= 1 && note->seat <= room->match.seat_count) {
        seat_hear(&room->seats[note->seat], note);
    }
}

static void lose(void *room, const char *reason, bool host_failed) {
    room_abort(room, reason, host_failed);
}

static void send_booking(struct room *room) {
    static const enum guest GUESTS[SEAT_KIND_COUNT] = {[SEAT_HUMAN] = GUEST_PERSON,
                                                       [SEAT_REMOTE] = GUEST_BOT,
                                                       [SEAT_HOUSE] = GUEST_HOUSE,
                                                       [SEAT_RANDOM] = GUEST_RANDOM,
                                                       [SEAT_UPLOAD] = GUEST_UPLOAD};
    const struct stored_match *match = &room->match;
    struct booking booking = {.seed = match->seed,
                              .options = match->options,
                              .max_ticks = room->max_ticks,
                              .tempo = room->tempo,
                              .uploads = room->uploads,
                              .scripts = room->scripts,
                              .trial = match->purpose == PURPOSE_TRIAL,
                              .public = match->public,
                              .drop_in = match->drop_in,
                              .revised = room->map.path && match->purpose == PURPOSE_ROOM,
                              .vacant = room_seat_founders(room),
                              .savegame = buffer_span(&room->savegame),
                              .seat_count = match->seat_count};
    for (int seat = 1; seat <= match->seat_count; seat++) {
        booking.seats[seat].guest =
            room->seats[seat].substitute ? GUEST_SUBSTITUTE : GUESTS[match->seats[seat].kind];
        booking.seats[seat].name = match->seats[seat].name;
        booking.seats[seat].path = room->seats[seat].path;
    }
    if (room->patron.book) {
        room->berth.outbox = room->patron.book(room->patron.data, room, &booking);
        return;
    }
    struct buffer bytes = {0};
    booking_encode(&bytes, &booking);
    berth_send(&room->berth, (struct note){.kind = NOTE_OPEN, .payload = buffer_span(&bytes)});
    buffer_free(&bytes);
    buffer_free(&room->savegame);
}

static void load(struct room *room) {
    struct error error;
    room->berth = (struct berth){.hear = hear,
                                 .lose = lose,
                                 .data = room,
                                 .alone = room->upload_count > 0,
                                 .secluded = room->secluded,
                                 .map = room->map};
    if (!room->patron.book &&
        !crew_take_berth(room->server->crew, room->edition, &room->berth, &error)) {
        room_abort(room, error.message, true);
        return;
    }
    enter_phase(room, PHASE_LOADING);
    send_booking(room);
    for (int seat = 1; seat <= room->match.seat_count; seat++) {
        if (room->seats[seat].tether) {
            seat_introduce(&room->seats[seat]);
        }
    }
}

void room_start(struct room *room) {
    struct error error;
    enter_phase(room, PHASE_SPAWNING);
    room->match.status = STATUS_RUNNING;
    if (!room_store(room, &error)) {
        room_abort(room, error.message, true);
        return;
    }
    berth_send(&room->berth, (struct note){.kind = NOTE_START});
    enter_phase(room, PHASE_RUNNING);
    room_take_attendance(room);
}

void room_review(struct room *room) {
    bool open = false;
    bool connected = true;
    bool loaded = true;
    int64_t now = clock_now();
    room_take_attendance(room);
    for (int number = 1; number <= room->match.seat_count; number++) {
        const struct seat *seat = &room->seats[number];
        bool awaited = room_awaits(room, number);
        open = open || (room->match.seats[number].kind == SEAT_OPEN && !room->match.drop_in);
        connected = connected && (!awaited || seat_is_present(seat, now));
        loaded = loaded && (!awaited || seat->loaded);
    }
    if (room->phase < PHASE_LOADING && (open || !connected)) {
        enter_phase(room, open ? PHASE_LOBBY : PHASE_WAITING_FOR_PLAYERS);
    } else if (room->phase < PHASE_LOADING) {
        load(room);
    } else if (room->phase == PHASE_WAITING_FOR_LOAD && loaded) {
        room_start(room);
    } else {
        announce(room);
    }
}
