#include "server/contest/lineup.h"

#include "match/teams.h"
#include "server/contest/locker.h"

void lineup_begin(struct order *order, enum purpose purpose, struct edition *edition,
                  const struct conditions *conditions) {
    *order = (struct order){
        .edition = edition,
        .purpose = purpose,
        .options = conditions->options,
        .max_ticks = (uint32_t)conditions->max_ticks,
        .uploads = {conditions->turn_ms, conditions->memory_mib, conditions->log_kib},
        .seat_count = conditions->seat_count,
    };
    for (int seat = 1; seat <= order->seat_count; seat++) {
        order->seats[seat].kind = SEAT_HOUSE;
    }
}

void lineup_begin_practice(struct order *order, enum purpose purpose, struct contest *contest,
                           struct arena *arena) {
    struct conditions conditions;
    struct error shown_elsewhere;
    settings_apply(&contest->settings, &contest->edition->rules, arena, &conditions,
                   &shown_elsewhere);
    lineup_begin(order, purpose, contest->edition, &conditions);
}

int lineup_side_count(const struct order *order) {
    int teams = teams_count_in_json(&order->edition->rules, order->options, order->seat_count);
    return teams > 0 ? teams : order->seat_count;
}

const char *lineup_name(int participant, struct arena *arena) {
    return participant == OPPONENT_ID ? "Test opponent" : arena_format(arena, "#%d", participant);
}

void lineup_seat(struct order *order, int side, const struct contest *contest,
                 const struct upload *upload, struct arena *arena) {
    for (int seat = side + 1; seat <= order->seat_count; seat += lineup_side_count(order)) {
        order->seats[seat] = (struct order_seat){
            .kind = SEAT_UPLOAD,
            .name = lineup_name(upload->participant, arena),
            .participant = upload->participant,
            .version = upload->version,
            .path = upload->version ? locker_path(contest, upload, arena) : NULL,
            .digest = upload->digest,
            .language = upload->language,
        };
    }
}

bool lineup_find_current(struct contest *contest, int participant, struct arena *arena,
                         struct upload *upload, struct error *error) {
    struct participant owner;
    *upload = (struct upload){.participant = participant};
    return store_find_participant(contest->store, participant, arena, &owner, error) &&
           (!owner.current ||
            store_find_upload(contest->store, participant, owner.current, arena, upload, error));
}

bool lineup_seat_opponent(struct order *order, struct contest *contest, struct arena *arena,
                          struct error *error) {
    struct upload upload;
    bool found = lineup_find_current(contest, OPPONENT_ID, arena, &upload, error);
    for (int side = 0; found && upload.version && side < lineup_side_count(order); side++) {
        lineup_seat(order, side, contest, &upload, arena);
    }
    return found;
}
