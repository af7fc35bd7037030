#include "server/reel.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/memory.h"
#include "replay/packer.h"
#include "server/library.h"

// A stored reel's pieces are counted by the first reader to reach their end.
#define UNCOUNTED UINT64_MAX

struct reel *reel_open(struct feeds *feeds, const struct stored_match *match) {
    struct reel *reel = memory_zeroed(sizeof *reel);
    reel->feeds = feeds;
    reel->number = match->number;
    snprintf(reel->asset_prefix, sizeof reel->asset_prefix, ASSET_ROUTE_FORMAT, match->version);
    return reel_retain(reel);
}

struct reel *reel_open_stored(struct feeds *feeds, const struct stored_match *match) {
    struct reel *reel = reel_open(feeds, match);
    reel->piece_count = UNCOUNTED;
    reel_end(reel, match);
    return reel;
}

struct reel *reel_retain(struct reel *reel) {
    reel->references++;
    return reel;
}

void reel_release(struct reel *reel) {
    if (--reel->references == 0) {
        buffer_free(&reel->tail);
        buffer_free(&reel->pieces);
        buffer_free(&reel->piece_ends);
        buffer_free(&reel->result);
        buffer_free(&reel->room);
        free(reel);
    }
}

static struct span pack_tail(const struct reel *reel) {
    struct buffer *piece = &reel->feeds->piece;
    piece->size = 0;
    packer_write(reel->feeds->packer, piece, reel->piece_count, buffer_span(&reel->tail));
    return buffer_span(piece);
}

bool reel_store_tail(struct reel *reel, struct error *error) {
    struct span piece = pack_tail(reel);
    if (reel->number == 0) {
        buffer_append(&reel->pieces, piece.bytes, piece.size);
        buffer_append(&reel->piece_ends, &reel->pieces.size, sizeof(size_t));
    } else if (!store_extend_replay(reel->feeds->server->store, reel->number, piece, error)) {
        return false;
    }
    reel->piece_count++;
    reel->packed_size += piece.size;
    buffer_free(&reel->tail);
    return true;
}

bool reel_store_last(struct reel *reel, struct error *error) {
    return store_extend_replay(reel->feeds->server->store, reel->number, pack_tail(reel), error);
}

void reel_end(struct reel *reel, const struct stored_match *match) {
    reel->ended = true;
    if (!match->result) {
        return;
    }
    const char *names[FRAY_MAX_SEATS];
    for (int seat = 1; seat <= match->seat_count; seat++) {
        names[seat - 1] = match->seats[seat].name ? match->seats[seat].name : "";
    }
    buffer_text(&reel->result, "{\"game\":");
    json_write_text(&reel->result, match->game);
    result_write_json(&reel->result, match->result, names);
    buffer_byte(&reel->result, '}');
}

// The piece is empty if there is none of that number.
static bool find_piece(const struct reel *reel, uint64_t number, struct span *piece,
                       struct error *error) {
    if (reel->number == 0) {
        const size_t *ends = BUFFER_ITEMS(&reel->piece_ends, size_t);
        size_t start = number > 0 ? ends[number - 1] : 0;
        *piece = (struct span){reel->pieces.bytes + start, ends[number] - start};
        return true;
    }
    struct feeds *feeds = reel->feeds;
    feeds->piece.size = 0;
    bool read = store_read_replay_piece(feeds->server->store, reel->number, (int64_t)number,
                                        &feeds->piece, error);
    *piece = buffer_span(&feeds->piece);
    return read;
}

bool reel_store_whole(struct reel *reel, int64_t number, struct error *error) {
    struct store *store = reel->feeds->server->store;
    bool stored = true;
    for (uint64_t place = 0; stored && place < reel->piece_count; place++) {
        struct span piece;
        stored = find_piece(reel, place, &piece, error) &&
                 store_extend_replay(store, number, piece, error);
    }
    return stored && store_extend_replay(store, number, pack_tail(reel), error);
}

static bool unpack_piece(const struct reel *reel, struct span piece, struct reel_place *place,
                         struct buffer *records, struct error *error) {
    struct unpacker *unpacker = reel->feeds->unpacker;
    struct reader reader = reader_of(piece);
    if (place->piece == 0 && !unpacker_read_start(&reader, error)) {
        return false;
    }
    unpacker_reset(unpacker);
    if (!unpacker_read(unpacker, &reader, place->piece, records) || records->size < place->taken) {
        return error_set(error, ERROR_DAMAGED, "the stored replay is damaged");
    }
    buffer_drop_front(records, place->taken);
    *place = (struct reel_place){.piece = place->piece + 1};
    return true;
}

bool reel_read(struct reel *reel, struct reel_place *place, struct buffer *records,
               struct error *error) {
    records->size = 0;
    while (records->size == 0 && place->piece < reel->piece_count) {
        struct span piece;
        if (!find_piece(reel, place->piece, &piece, error)) {
            return false;
        }
        if (piece.size == 0 && reel->piece_count == UNCOUNTED) {
            reel->piece_count = place->piece;
        } else if (!unpack_piece(reel, piece, place, records, error)) {
            return false;
        }
    }
    if (records->size == 0 && place->taken < reel->tail.size) {
        buffer_append(records, reel->tail.bytes + place->taken, reel->tail.size - place->taken);
        place->taken = reel->tail.size;
    }
    return true;
}

bool reel_is_read(const struct reel *reel, const struct reel_place *place) {
    return place->piece == reel->piece_count && place->taken == reel->tail.size;
}
