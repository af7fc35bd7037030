// Storing a patron's room, which is in memory alone until it has ended.
#include "server/room.h"

#include "server/tape.h"

bool room_keep(struct room *room, bool with_replay, struct error *error) {
    room->match.recorded = with_replay && tape_has_replay(room->tape);
    return store_add_match(room->server->store, &room->match, error) &&
           (!room->match.recorded || tape_store_whole(room->tape, error));
}

bool room_settle(struct room *room, bool kept) {
    room->match.number = kept ? room->match.number : 0;
    return kept;
}
