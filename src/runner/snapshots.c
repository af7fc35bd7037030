#include "runner/snapshots.h"

#include <stdlib.h>

#include "base/memory.h"
#include "runner/squeezer.h"
#include "scene/changes.h"

// A message's first byte.
enum {
    SNAPSHOT_WHOLE = 1 << 0,
    SNAPSHOT_SCORES = 1 << 1,
    SNAPSHOT_CUES = 1 << 2,
    SNAPSHOT_SQUEEZED = 1 << 3,
    SNAPSHOT_NEW_STREAM = 1 << 4,
};

// The stream in which one view's messages are squeezed. It can go on only while all who get them
// have had each one, and no other.
struct channel {
    struct squeezer *squeezer;
    struct view_mask readers;
};

struct message {
    struct view_mask views;
    int view; // One of those, whose cues it has.
    bool whole, with_scores, squeezed;
    uint32_t request; // That a whole one answers.
    int seat_count;
    struct span cues;
    const struct scene *before, *after;
    struct span encoded; // What changed between those, if that is at hand.
};

static bool is_followed(const struct snapshots *snapshots) {
    return snapshots->followed.spectator || snapshots->followed.seats;
}

static bool skips_ticks(const struct snapshots *snapshots) {
    return snapshots->rate < snapshots->tick_rate;
}

static struct view_mask mask_of(int view) {
    return (struct view_mask){view == 0, view > 0 ? seat_bit(view) : 0};
}

// Returns whether the scene has changed.
static bool write_body(const struct snapshots *snapshots, const struct message *message, int flags,
                       struct buffer *out) {
    buffer_varint(out, snapshots->tick);
    if (flags & SNAPSHOT_SCORES) {
        buffer_varint(out, (uint64_t)message->seat_count);
        for (int seat = 1; seat <= message->seat_count; seat++) {
            buffer_double(out, snapshots->scores[seat]);
        }
    }
    if (flags & SNAPSHOT_CUES) {
        size_t sized = buffer_begin_sized(out);
        cues_select(out, message->cues, message->view);
        buffer_end_sized(out, sized);
    }
    size_t changes = out->size;
    if (message->encoded.size > 0) {
        buffer_append(out, message->encoded.bytes, message->encoded.size);
    } else {
        changes_encode(out, message->before, message->after);
    }
    return out->size - changes != CHANGES_NONE_SIZE;
}

// These views' followers are no longer all in step with any stream.
static void interrupt(struct snapshots *snapshots, struct view_mask views) {
    for (int view = 0; snapshots->channels && view <= FRAY_MAX_SEATS; view++) {
        struct view_mask *readers = &snapshots->channels[view].readers;
        readers->spectator &= !views.spectator;
        readers->seats &= ~views.seats;
    }
}

// Replaces the body that the outbox ends with, and returns the flags that say so.
static int squeeze(struct snapshots *snapshots, const struct message *message, size_t start) {
    if (!snapshots->channels) {
        snapshots->channels = memory_zeroed((FRAY_MAX_SEATS + 1) * sizeof *snapshots->channels);
    }
    struct channel *channel = &snapshots->channels[message->view];
    channel->squeezer = channel->squeezer ? channel->squeezer : squeezer_open();
    bool goes_on = channel->readers.spectator == message->views.spectator &&
                   channel->readers.seats == message->views.seats;
    if (!goes_on) {
        interrupt(snapshots, message->views);
        channel->readers = message->views;
        squeezer_reset(channel->squeezer);
    }
    struct buffer *out = snapshots->outbox;
    snapshots->body.size = 0;
    buffer_append(&snapshots->body, out->bytes + start, out->size - start);
    out->size = start;
    squeezer_write(channel->squeezer, out, buffer_span(&snapshots->body));
    return SNAPSHOT_SQUEEZED | (goes_on ? 0 : SNAPSHOT_NEW_STREAM);
}

// A message that says nothing is taken back.
static void send(struct snapshots *snapshots, const struct message *message) {
    struct buffer *out = snapshots->outbox;
    size_t start = out->size;
    size_t begun =
        note_begin(out, &(struct note){NOTE_SNAPSHOT, snapshots->slot, .tether = message->request,
                                       .number = message->views.spectator});
    int flags = (message->whole ? SNAPSHOT_WHOLE : 0) |
                (message->with_scores ? SNAPSHOT_SCORES : 0) |
                (cues_concern(message->cues, message->view) ? SNAPSHOT_CUES : 0);
    buffer_varint(out, message->views.seats);
    buffer_byte(out, 0);
    size_t body = out->size;
    if (!write_body(snapshots, message, flags, out) && flags == 0) {
        out->size = start;
        return;
    }
    flags |= message->squeezed ? squeeze(snapshots, message, body) : 0;
    out->bytes[body - 1] = (uint8_t)flags;
    note_end(out, begun);
}

struct snapshot snapshot_of_note(const struct note *note) {
    struct reader reader = reader_of(note->payload);
    struct view_mask views = {note->number, reader_varint(&reader)};
    struct span message = reader_bytes(&reader, reader.left);
    return (struct snapshot){views, message.size > 0 && message.bytes[0] & SNAPSHOT_WHOLE, message};
}

// Returns whether they have changed.
static bool take_scores(struct snapshots *snapshots, const struct match *match) {
    const double *scores = match_standing(match)->scores;
    bool changed = false;
    for (int seat = 1; seat <= match_setup(match)->seat_count; seat++) {
        changed = changed || snapshots->scores[seat] != scores[seat];
        snapshots->scores[seat] = scores[seat];
    }
    return changed;
}

static void remember(struct snapshots *snapshots, const struct views *views) {
    snapshots->cues.size = 0;
    if (skips_ticks(snapshots)) {
        snapshots->sent =
            snapshots->sent ? snapshots->sent : memory_zeroed(sizeof(struct view_set));
        view_set_copy(snapshots->sent, views_newest(views));
    }
}

void snapshots_follow(struct snapshots *snapshots, const struct note *request,
                      const struct match *match, const struct views *views) {
    static const struct scene EMPTY = {0};
    int view = request->seat;
    if (!is_followed(snapshots)) {
        snapshots->tick = match_tick(match);
        take_scores(snapshots, match);
        remember(snapshots, views);
    }
    interrupt(snapshots, mask_of(view));
    snapshots->followed.spectator |= view == 0;
    snapshots->followed.seats |= mask_of(view).seats;
    const struct view_set *sent = skips_ticks(snapshots) ? snapshots->sent : views_newest(views);
    send(snapshots, &(struct message){.views = mask_of(view),
                                      .view = view,
                                      .whole = true,
                                      .request = request->tether,
                                      .with_scores = true,
                                      .seat_count = match_setup(match)->seat_count,
                                      .cues = buffer_span(&views->lasting),
                                      .before = &EMPTY,
                                      .after = view_set_scene(sent, view)});
}

void snapshots_unfollow(struct snapshots *snapshots, int view) {
    snapshots->followed.spectator &= view != 0;
    snapshots->followed.seats &= ~mask_of(view).seats;
}

void snapshots_flush(struct snapshots *snapshots, const struct match *match,
                     const struct views *views) {
    if (!is_followed(snapshots) || snapshots->tick == match_tick(match) || match_failure(match)) {
        return;
    }
    const struct view_set *sent = skips_ticks(snapshots) ? snapshots->sent : views_previous(views);
    struct message message = {.with_scores = take_scores(snapshots, match),
                              .squeezed = views_are_spatial(match),
                              .seat_count = match_setup(match)->seat_count,
                              .cues = buffer_span(&snapshots->cues)};
    uint64_t apart = sent->own | views_own(views) | cues_private_seats(message.cues);
    struct view_mask shared = {snapshots->followed.spectator, snapshots->followed.seats & ~apart};
    snapshots->tick = match_tick(match);
    for (int view = 0; view <= message.seat_count; view++) {
        message.views =
            view == 0
                ? shared
                : (struct view_mask){.seats = snapshots->followed.seats & apart & seat_bit(view)};
        if (message.views.spectator || message.views.seats) {
            message.view = view;
            message.before = view_set_scene(sent, view);
            message.after = views_now(views, view);
            message.encoded = view == 0 && !skips_ticks(snapshots) ? buffer_span(&views->changes)
                                                                   : (struct span){0};
            send(snapshots, &message);
        }
    }
    remember(snapshots, views);
}

static bool is_due(const struct snapshots *snapshots, uint64_t tick) {
    return !skips_ticks(snapshots) || views_are_due(tick, snapshots->rate, snapshots->tick_rate);
}

void snapshots_take(struct snapshots *snapshots, const struct match *match,
                    const struct views *views) {
    if (is_followed(snapshots)) {
        buffer_append(&snapshots->cues, views->cues.bytes, views->cues.size);
        if (is_due(snapshots, match_tick(match))) {
            snapshots_flush(snapshots, match, views);
        }
    }
}

void snapshots_free(struct snapshots *snapshots) {
    if (snapshots->sent) {
        view_set_free(snapshots->sent);
        free(snapshots->sent);
    }
    for (int view = 0; snapshots->channels && view <= FRAY_MAX_SEATS; view++) {
        squeezer_close(snapshots->channels[view].squeezer);
    }
    free(snapshots->channels);
    buffer_free(&snapshots->cues);
    buffer_free(&snapshots->body);
}
