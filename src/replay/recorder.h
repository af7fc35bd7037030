// Writes a replay as its match runs. Call these in the order of enum record, tick after tick.
#pragma once

#include "match/incident.h"
#include "match/result.h"
#include "match/views.h"
#include "replay/format.h"

struct recorder;

// Replaces the file. The header is on disk when this returns.
struct recorder *recorder_open(const char *path, const struct replay_header *header,
                               const struct match *match, struct error *error);

// Appends whole records to the caller's buffer, which may be emptied between any two calls. Nothing
// is packed, and nothing is written to disk.
struct recorder *recorder_open_buffer(struct buffer *records, const struct replay_header *header,
                                      const struct match *match);

// Renders every view, which can fail the match. Now and then it also takes a hash, and flushes.
//
// In a 3D level, a tick is drawn only if it is `wanted`, or the game's snapshot rate falls on it.
// `onlookers` is as for views_render.
void recorder_frame(struct recorder *recorder, struct match *match, bool wanted,
                    uint64_t onlookers);

// As of the latest frame.
const struct views *recorder_views(const struct recorder *recorder);

// Once the match has taken it, and before the next frame.
void recorder_incident(struct recorder *recorder, const struct incident *incident);

// Right after a step or an incident: the files that it was the first to need.
void recorder_sources(struct recorder *recorder, const struct match *match);

// Right after those, the start or a frame, if the match has had a lapse in it.
void recorder_checkpoint(struct recorder *recorder, uint32_t tick, const char *cause,
                         struct span checkpoint);

void recorder_miss(struct recorder *recorder, int seat, const char *reason);

// Just before match_step.
void recorder_step(struct recorder *recorder, const struct match *match);
void recorder_log(struct recorder *recorder, int seat, struct span text);

// Ends the replay and frees the recorder. A failure to write, at any time, is reported here: it
// does not disturb the match. With no result, the records lack only that last one.
bool recorder_close(struct recorder *recorder, const struct result *result, struct error *error);
