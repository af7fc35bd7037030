// A reel: the records of one match, live or stored, for any number of readers.
//
// They are the pieces that have been packed, each one chunk of the replay's file, and then a tail
// that has not. Pieces are read from the store one at a time, so a long match takes no more memory.
#pragma once

#include "server/feeds_private.h"

struct reel {
    struct feeds *feeds;
    int references;
    int64_t number;        // The match's, or 0 if it is in memory alone.
    char asset_prefix[64]; // What makes a picture's name its route.

    uint64_t piece_count;
    size_t packed_size;
    struct buffer tail;
    struct buffer pieces, piece_ends; // Only if it is in memory. The ends are size_t.

    bool ended;           // No more records will come.
    struct buffer result; // JSON, or empty if there is none.
    struct buffer room;   // The latest announcement, while the room exists.

    LIST_HEAD(, audience) audiences;
    int viewer_count;
};

// How far a reader has got. It starts as zero.
struct reel_place {
    uint64_t piece;
    size_t taken; // Bytes of its records, read while it was still the tail.
};

// Each is retained once.
struct reel *reel_open(struct feeds *feeds, const struct stored_match *match);
struct reel *reel_open_stored(struct feeds *feeds, const struct stored_match *match);

struct reel *reel_retain(struct reel *reel);
void reel_release(struct reel *reel);

// Makes the tail the next piece. After a failure, it is still the tail.
bool reel_store_tail(struct reel *reel, struct error *error);

// Stores the tail as the last piece, but goes on reading it from memory, so that viewers do not
// depend on the caller's transaction.
bool reel_store_last(struct reel *reel, struct error *error);

// Copies a reel that is in memory, with its tail, to the stored match of this number.
bool reel_store_whole(struct reel *reel, int64_t number, struct error *error);

// Takes the match's result, if it has one.
void reel_end(struct reel *reel, const struct stored_match *match);

// Replaces `records` with the next whole ones, or with nothing if there are none yet.
bool reel_read(struct reel *reel, struct reel_place *place, struct buffer *records,
               struct error *error);
bool reel_is_read(const struct reel *reel, const struct reel_place *place);
