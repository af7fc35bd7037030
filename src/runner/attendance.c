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
