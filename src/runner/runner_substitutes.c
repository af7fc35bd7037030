// Substitutes: players who stand in for a seat's own, from a join of theirs until the seat is left.
#include "runner/runner_private.h"

uint64_t runner_substituted(const struct runner *runner) {
    return runner->substituted;
}

void runner_send_on(struct runner *runner, int seat) {
    runner->substituted |= seat_bit(seat);
    runner->players[seat] = &runner->fixture.substitutes[seat];
    runner_seat_player(runner, runner->players[seat], seat);
}

static void take_off(struct runner *runner, int seat) {
    struct player *substitute = runner->players[seat];
    if (substitute->kind->end) {
        substitute->kind->end(substitute, NULL, &(struct result){.end = END_ABORTED});
    }
    runner->substituted &= ~seat_bit(seat);
    runner->players[seat] = runner->fixture.players[seat - 1];
}

void runner_change_players(struct runner *runner, const struct incident *incident) {
    if (incident_brings_substitute(incident)) {
        runner_send_on(runner, incident->seat);
    } else if (incident->kind == INCIDENT_LEAVE && runner->substituted & seat_bit(incident->seat)) {
        take_off(runner, incident->seat);
    }
}
