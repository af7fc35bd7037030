// A tape: the replay of a match that is being played. It takes the worker's records, stores them
// piece by piece, and hands them to those who watch.
#pragma once

#include "server/server.h"
#include "store/matches.h"

// All that is being watched, live or stored.
struct feeds *feeds_open(struct server *server);
void feeds_close(struct feeds *feeds); // After every tape has been closed.

// The match is borrowed, and may change. While its number is 0, the tape stays in memory.
struct tape *tape_open(struct server *server, const struct stored_match *match);

// Whole records, as recorder_open_buffer makes them: the first is the header, and none is the
// result. Fails if they cannot be stored, or if the tape has grown past its limit: the match should
// then be aborted. But a round's match goes on with no replay, or else a bot could void its loss
// with large actions.
bool tape_append(struct tape *tape, struct span records, struct error *error);

// Tells the viewers who asked for it how the room stands. Later ones get the latest. Call it
// whenever a seat changes hands: it also ends the streams of those who have lost their right.
void tape_announce(struct tape *tape, struct span json);

// Once the match has its result: ends the replay with it, if there is one. Call it once.
void tape_finish(struct tape *tape);

// After that, stores what is left in one write, which may be made again if its transaction fails.
bool tape_store_rest(struct tape *tape, struct error *error);

// Once it has finished in memory, and its match has been given a number: stores all of it.
bool tape_store_whole(struct tape *tape, struct error *error);
bool tape_has_replay(const struct tape *tape);

// Viewers go on to the end of what there is.
void tape_close(struct tape *tape);

int tape_viewer_count(const struct tape *tape);

// For a match that an earlier server left unfinished: ends its stored replay with an abort, and
// says how far it got.
bool tape_mend(struct server *server, const struct stored_match *match, const char *reason,
               struct result *result, struct error *error);
