// Storing a room's match: as it goes, or for a patron's room all at once when it has ended.
#include "server/room.h"

#include "server/tape.h"

bool room_store(struct room *room, struct error *error) {
    return room->match.number == 0 || store_update_match(room->server->store, &room->match, error);
}

bool room_store_ending(struct room *room, struct error *error) {
    struct store *store = room->server->store;
    if (room->unstored && store_begin(store, error)) {
        bool written = tape_store_rest(room->tape, error) && room_store(room, error);
        room->unstored = !store_end(store, written, error);
    }
    return !room->unstored;
}

bool room_keep(struct room *room, bool with_replay, struct error *error) {
    room->match.recorded = with_replay && tape_has_replay(room->tape);
    return store_add_match(room->server->store, &room->match, error) &&
           (!room->match.recorded || tape_store_whole(room->tape, error));
}

bool room_settle(struct room *room, bool kept) {
    room->match.number = kept ? room->match.number : 0;
    return kept;
}
