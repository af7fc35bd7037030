#include "server/projector.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "replay/replay.h"
#include "scene/changes.h"

enum {
    WINDOW_SIZE = 256 << 10, // Past it, the older half is dropped.
    SLICE_SIZE = 16 << 10,   // One advance stops after this much of events,
    SLICE_MS = 1,            // or this long.
};

struct projector *projector_open(struct reel *reel, struct vantage vantage) {
    struct projector *projector = memory_zeroed(sizeof *projector);
    projector->reel = reel;
    projector->vantage = vantage;
    return projector;
}

void projector_close(struct projector *projector) {
    if (projector) {
        replay_free(projector->replay);
        buffer_free(&projector->records);
        buffer_free(&projector->window);
        buffer_free(&projector->ends);
        buffer_free(&projector->whole);
        free(projector);
    }
}

struct span projector_event(const struct projector *projector, uint32_t index) {
    const size_t *ends = BUFFER_ITEMS(&projector->ends, size_t);
    uint32_t place = index - projector->first;
    size_t start = place > 0 ? ends[place - 1] : 0;
    return (struct span){projector->window.bytes + start, ends[place] - start};
}

bool projector_is_current(const struct projector *projector) {
    return projector->records.size == 0 && reel_is_read(projector->reel, &projector->place);
}

uint32_t projector_frame_count(const struct projector *projector) {
    return projector->replay ? projector->replay->frame_count : 0;
}

static void trim_window(struct projector *projector) {
    size_t *ends = BUFFER_ITEMS(&projector->ends, size_t);
    uint32_t count = projector->end - projector->first;
    uint32_t dropped = 1;
    while (projector->window.size - ends[dropped - 1] > WINDOW_SIZE / 2) {
        dropped++;
    }
    size_t dropped_size = ends[dropped - 1];
    for (uint32_t i = dropped; i < count; i++) {
        ends[i - dropped] = ends[i] - dropped_size;
    }
    projector->ends.size -= dropped * sizeof *ends;
    buffer_drop_front(&projector->window, dropped_size);
    projector->first += dropped;
}

static void encode_frame(const struct projector *projector, struct buffer *out, bool whole) {
    static const struct scene EMPTY = {0};
    const struct replay *replay = projector->replay;
    const struct views *views = &replay->views;
    struct vantage vantage = projector->vantage;
    const char *asset_prefix = projector->reel->asset_prefix;
    buffer_format(out, "{\"index\":%u,%s\"tick\":%u,\"scores\":[", replay->frame_count - 1,
                  whole ? "\"whole\":true," : "", replay->tick);
    for (int seat = 1; seat <= replay->header.seat_count; seat++) {
        json_write_comma(out);
        json_write_number(out, replay->scores[seat]);
    }
    buffer_byte(out, ']');
    struct buffer scratch = {0};
    cues_write_member(out,
                      whole ? buffer_span(&views->lasting)
                            : vantage_cues(vantage, views, replay->tick, &scratch),
                      vantage.view, asset_prefix);
    buffer_free(&scratch);
    changes_write_members(out, whole ? &EMPTY : vantage_before(vantage, views, replay->tick),
                          vantage_now(vantage, views, replay->tick), asset_prefix);
    buffer_byte(out, '}');
    projector->reel->feeds->server->metrics.events_encoded++;
}

struct span projector_whole(struct projector *projector) {
    if (projector->whole.size == 0) {
        encode_frame(projector, &projector->whole, true);
    }
    return buffer_span(&projector->whole);
}

static void close_event(struct projector *projector) {
    buffer_append(&projector->ends, &projector->window.size, sizeof(size_t));
    projector->end++;
}

static void take_frame(struct projector *projector, uint32_t wanted) {
    projector->whole.size = 0;
    if (projector->end >= wanted) {
        encode_frame(projector, &projector->window, false);
        close_event(projector);
    } else {
        projector->window.size = projector->ends.size = 0;
        projector->first = ++projector->end;
    }
}

static void finish(struct projector *projector) {
    struct reel *reel = projector->reel;
    projector->finished = true;
    if (reel->result.size > 0) {
        buffer_format(&projector->window, "{\"index\":%u,\"changes\":[],\"result\":%s}",
                      projector->end, buffer_string(&reel->result));
        close_event(projector);
        reel->feeds->server->metrics.events_encoded++;
    }
}

// Returns false if there are none yet, or after a failure.
static bool fetch_records(struct projector *projector) {
    struct buffer *records = &projector->records;
    if (!reel_read(projector->reel, &projector->place, records, &projector->failure) ||
        records->size == 0) {
        return false;
    }
    if (projector->replay) {
        replay_supply(projector->replay, buffer_span(records));
    } else {
        projector->replay = replay_follow(buffer_span(records), &projector->failure);
    }
    return projector->replay;
}

static bool read_record(struct projector *projector, uint32_t wanted) {
    struct replay *replay = projector->replay;
    enum record record = replay ? replay_next(replay) : RECORD_NONE;
    if (record == RECORD_FRAME) {
        take_frame(projector, wanted);
    } else if (replay && replay->damage.code != ERROR_NONE) {
        projector->failure = replay->damage;
        return false;
    }
    return record != RECORD_NONE || fetch_records(projector);
}

bool projector_advance(struct projector *projector, uint32_t wanted) {
    if (projector->finished || projector->failure.code != ERROR_NONE) {
        return false;
    }
    if (projector->window.size > WINDOW_SIZE) {
        trim_window(projector);
    }
    size_t most_size = projector->window.size + SLICE_SIZE;
    int64_t deadline = clock_now() + SLICE_MS * CLOCK_MILLISECOND;
    bool moved = false;
    for (bool more = true; more && read_record(projector, wanted);) {
        moved = true;
        more = projector->window.size < most_size && clock_now() < deadline;
    }
    if (projector->failure.code != ERROR_NONE) {
        return true;
    }
    if (projector_is_current(projector) && projector->reel->ended) {
        finish(projector);
    }
    return moved || projector->finished;
}
