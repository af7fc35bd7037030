#include "runner/attendance.h"

#include "runner/remote.h"

static void note_passage(struct attendance *attendance, const struct incident *incident) {
    struct cast *cast = attendance->cast;
    attendance->due_tick = match_tick(runner_match(attendance->runner)) + 1;
    if (cast->booking->drop_in && incident->kind == INCIDENT_JOIN) {
        remote_renew(&cast->players[incident->seat]);
    } else if (cast->booking->drop_in) {
        attendance->leaving |= seat_bit(incident->seat);
    }
}

// A map that is broken, or that the game refuses, must not cost the match.
static bool approve_level(struct attendance *attendance, const struct incident *incident) {
    const struct cast *cast = attendance->cast;
    struct match *match = runner_match(attendance->runner);
    struct error error;
    files_refresh(match_setup(match)->rules->files, NULL);
    if (!incident_rehearse(match, incident, &error)) {
        note_write(cast->outbox,
                   &(struct note){NOTE_DETOUR, cast->slot, .payload = span_of(error.message)});
        return false;
    }
    attendance->due_tick = match_tick(match) + 1;
    return true;
}

void attendance_hear(struct attendance *attendance, const struct note *note) {
    const struct rules *rules = match_setup(runner_match(attendance->runner))->rules;
    struct reader reader = reader_of(note->payload);
    struct arena arena = {0};
    struct incident incident;
    bool heard = incident_read(&reader, &arena, &incident);
    if (heard && (incident.kind == INCIDENT_JOIN || incident.kind == INCIDENT_LEAVE)) {
        heard = cast_is_remote(attendance->cast, incident.seat) &&
                (rules->game->leave || rules_allow_drop_in(rules));
        if (heard) {
            note_passage(attendance, &incident);
        }
    } else if (heard && (incident.kind == INCIDENT_MAP || incident.kind == INCIDENT_CHANGE_LEVEL)) {
        heard = approve_level(attendance, &incident);
    }
    if (heard) {
        runner_queue(attendance->runner, &incident);
    }
    arena_free(&arena);
}

// A match of house bots alone awaits nobody.
bool attendance_is_empty(const struct attendance *attendance) {
    const struct cast *cast = attendance->cast;
    const struct match *match = runner_match(attendance->runner);
    uint64_t unheld = match_vacant(match) | runner_substituted(attendance->runner);
    return cast->booking->drop_in && cast->remotes && !(cast->remotes & ~unheld) &&
           match_tick(match) >= attendance->due_tick;
}

void attendance_report_visit(struct attendance *attendance) {
    const struct cast *cast = attendance->cast;
    const struct match *match = runner_match(attendance->runner);
    if (attendance->visit != match_visit(match) &&
        match_setup(match)->rules->capabilities & CAPABILITY_LOADING) {
        uint8_t waits = match_loading(match) != 0;
        attendance->visit = match_visit(match);
        note_write(cast->outbox, &(struct note){NOTE_VISIT, cast->slot, .number = attendance->visit,
                                                .payload = {&waits, 1}});
    }
}

bool attendance_report(struct attendance *attendance) {
    const struct cast *cast = attendance->cast;
    const struct match *match = runner_match(attendance->runner);
    uint64_t left = attendance->leaving & match_vacant(match);
    for (int seat = 1; left && seat <= cast->booking->seat_count; seat++) {
        if (left & seat_bit(seat)) {
            note_write(cast->outbox,
                       &(struct note){NOTE_LEFT, cast->slot, seat, .number = match_tick(match)});
        }
    }
    attendance->leaving &= ~left;
    return left;
}
