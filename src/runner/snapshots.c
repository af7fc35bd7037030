#include "runner/snapshots.h"

#include <stdlib.h>

#include "base/memory.h"
#include "scene/changes.h"

// A message's first byte.
enum {
    SNAPSHOT_WHOLE = 1 << 0,
    SNAPSHOT_SCORES = 1 << 1,
    SNAPSHOT_CUES = 1 << 2,
};

struct message {
    struct view_mask views;
    int view; // One of those, whose cues it has.
    bool whole, with_scores;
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

// A message that says nothing is taken back.
static void send(struct snapshots *snapshots, const struct message *message) {
    struct buffer *out = snapshots->outbox;
    size_t start = out->size;
    size_t begun =
        note_begin(out, &(struct note){NOTE_SNAPSHOT, snapshots->slot, .tether = message->request,
                                       .number = message->views.spectator});
    bool with_cues = cues_concern(message->cues, message->view);
    int flags = (message->whole ? SNAPSHOT_WHOLE : 0) |
                (message->with_scores ? SNAPSHOT_SCORES : 0) | (with_cues ? SNAPSHOT_CUES : 0);
    buffer_varint(out, message->views.seats);
    buffer_byte(out, (uint8_t)flags);
    buffer_varint(out, snapshots->tick);
    if (message->with_scores) {
        buffer_varint(out, (uint64_t)message->seat_count);
        for (int seat = 1; seat <= message->seat_count; seat++) {
            buffer_double(out, snapshots->scores[seat]);
        }
    }
    if (with_cues) {
        size_t sized = buffer_begin_sized(out);
        cues_write_json(out, message->cues, message->view, NULL);
        buffer_end_sized(out, sized);
    }
    size_t changes = out->size;
    if (message->encoded.size > 0) {
        buffer_append(out, message->encoded.bytes, message->encoded.size);
    } else {
        changes_encode(out, message->before, message->after);
    }
    if (flags == 0 && out->size - changes == CHANGES_NONE_SIZE) {
        out->size = start;
    } else {
        note_end(out, begun);
    }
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
    uint64_t rate = (uint64_t)snapshots->rate;
    return !skips_ticks(snapshots) || tick * rate % (uint64_t)snapshots->tick_rate < rate;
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
    buffer_free(&snapshots->cues);
}
