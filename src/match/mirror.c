#include "match/mirror.h"

#include "match/match_private.h"

struct match *mirror_create(const struct match_setup *setup) {
    static const fray_game NO_RULES = {0};
    struct match *mirror = match_create(setup);
    mirror->game = &NO_RULES;
    return mirror;
}

void mirror_ask(struct match *mirror, uint32_t tick, int seat, const fray_value *state) {
    arena_reset(&mirror->context.scratch);
    mirror->context.tick = tick;
    mirror->context.asked = state ? seat_bit(seat) : 0;
    mirror->seats[seat].state = state ? *state : (fray_value){0};
    match_withdraw(mirror, seat);
}
