// A match as bytes, for its hash and for savegames.
#include "match/match_private.h"

#include <math.h>

#include "base/hash.h"
#include "base/reader.h"
#include "match/addons/addons.h"
#include "match/credits.h"
#include "match/entities.h"
#include "match/schedule.h"

enum {
    FLAG_FINISHED = 1 << 0,
    FLAG_SCHEDULE = 1 << 1, // A schedule follows the scores and any entities.
    FLAG_HOLDING = 1 << 2,  // Bots' commands follow that.
    FLAG_SCRIPTS = 1 << 3,  // Scripts come before all those, as entities may be of their classes.
};

// The game's own bytes come last, and so need no length.
static bool write_state(struct match *match, struct buffer *out) {
    fray_context *context = &match->context;
    bool scripted = credits_file(match, 0); // One that was refused has left no trace.
    buffer_varint(out, context->tick);
    buffer_varint(out, context->random.position);
    buffer_byte(out, (match->standing.finished ? FLAG_FINISHED : 0) |
                         (context->schedule ? FLAG_SCHEDULE : 0) |
                         (match->beat.holding ? FLAG_HOLDING : 0) | (scripted ? FLAG_SCRIPTS : 0));
    for (int seat = 1; seat <= context->setup.seat_count; seat++) {
        buffer_double(out, match->standing.scores[seat]);
    }
    if (scripted && !match_failure(match)) {
        addons_save(context->addons, out);
    }
    if (context->entities && !match_failure(match)) {
        entities_save(context->entities, out);
    }
    if (context->schedule) {
        schedule_save(context, out);
    }
    if (match->beat.holding) {
        beat_save(match, out);
    }
    return !match_failure(match) && context_save(context, &match->game->state, match->state, out);
}

bool match_hash(struct match *match, uint64_t *hash) {
    struct buffer bytes = {0};
    bool written = write_state(match, &bytes);
    *hash = written ? hash_bytes(bytes.bytes, bytes.size) : 0;
    buffer_free(&bytes);
    return written;
}

bool match_save(struct match *match, struct buffer *out) {
    buffer_sized_text(out, match->standing.reason);
    for (int seat = 1; seat <= match->context.setup.seat_count; seat++) {
        buffer_varint(out, match->seats[seat].missed);
    }
    buffer_varint(out, match->context.vacant);
    buffer_sized(out, match->context.precached.cues.bytes, match->context.precached.cues.size);
    return write_state(match, out);
}

void match_read_saved(struct match *match, struct span saved) {
    fray_context *context = &match->context;
    const struct match_setup *setup = &context->setup;
    struct reader reader = reader_of(saved);
    struct span reason = reader_bytes(&reader, reader_bounded(&reader, REASON_SIZE - 1));
    memcpy(match->standing.reason, reason.bytes, reason.size);
    for (int seat = 1; seat <= setup->seat_count; seat++) {
        match->seats[seat].missed = reader_bounded(&reader, INT32_MAX);
    }
    context->vacant = reader_varint(&reader);
    precached_load(&context->precached, reader_sized(&reader));
    context->tick = reader_bounded(&reader, INT32_MAX);
    context->random.position = reader_varint(&reader);
    uint32_t flags =
        reader_bounded(&reader, FLAG_FINISHED | FLAG_SCHEDULE | FLAG_HOLDING | FLAG_SCRIPTS);
    match->standing.finished = flags & FLAG_FINISHED;
    for (int seat = 1; seat <= setup->seat_count; seat++) {
        double score = reader_double(&reader);
        match->standing.scores[seat] = isfinite(score) ? score : reader_fail(&reader);
    }
    if (flags & FLAG_SCRIPTS) {
        addons_load(context, &reader);
    }
    if (context->entities) {
        entities_load(context->entities, &reader);
    }
    if (flags & FLAG_SCHEDULE) {
        schedule_load(context, &reader);
    }
    if (flags & FLAG_HOLDING) {
        beat_load(match, &reader);
    }
    if (match_failure(match)) {
        return;
    }
    if (reader.failed) {
        error_set(&context->error, ERROR_DAMAGED, "the saved match is damaged");
    } else {
        context_load(context, &match->game->state, match->state,
                     reader_bytes(&reader, reader.left));
    }
    if (context->entities && !match_failure(match)) {
        entities_go_on(context->entities);
    }
}

struct match *match_load(const struct match_setup *setup, struct span saved) {
    struct match *match = match_create(setup);
    match_read_saved(match, saved);
    return match;
}
