#include "replay/chapters.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/json.h"
#include "base/shortage.h"
#include "scene/changes.h"

enum {
    CHAPTER_FRAMES = 128,
    PACKING_LEVEL = 4,
};

// How a view is given.
enum manner {
    MANNER_SHARED,
    MANNER_APART,
    MANNER_LAYERED,
};

static void write_seat(struct buffer *out, const struct layers *layers, int seat) {
    bool is_own = layers->now->own & seat_bit(seat);
    enum manner own = layers->now->layered & seat_bit(seat) ? MANNER_LAYERED : MANNER_APART;
    size_t begun = buffer_begin_sized(out);
    buffer_byte(out, (uint8_t)(is_own ? own : MANNER_SHARED));
    if (is_own) {
        layers_encode(out, layers, seat);
    }
    buffer_end_sized(out, begun);
}

void chapters_begin_frame(struct chapters *chapters, const struct replay *replay) {
    static const struct view_set NOTHING;
    const struct views *views = &replay->views;
    struct buffer *out = &chapters->open;
    buffer_sized(out, views->cues.bytes, views->cues.size);
    buffer_byte(out, views->still);
    if (views->still && chapters->frame_count > 0) {
        return;
    }
    const struct view_set *before = chapters->frame_count > 0 ? views_previous(views) : &NOTHING;
    size_t begun = buffer_begin_sized(out);
    changes_encode(out, &before->scenes[0], views_now(views, 0));
    buffer_end_sized(out, begun);
    layers_compare(&chapters->layers, before, views_newest(views));
    for (int seat = 1; !replay->header.derived && seat <= replay->header.seat_count; seat++) {
        write_seat(out, &chapters->layers, seat);
    }
}

static void close_chapter(struct chapters *chapters) {
    struct buffer packed = {0};
    uLongf size = compressBound(chapters->open.size);
    if (compress2(buffer_reserve(&packed, size), &size, chapters->open.bytes, chapters->open.size,
                  PACKING_LEVEL) != Z_OK) {
        shortage_end();
    }
    json_write_comma(&chapters->closed);
    buffer_byte(&chapters->closed, '"');
    buffer_base64(&chapters->closed, (struct span){packed.bytes, size});
    buffer_byte(&chapters->closed, '"');
    buffer_free(&packed);
    chapters->open.size = 0;
    chapters->frame_count = 0;
}

void chapters_end_frame(struct chapters *chapters, struct span actions) {
    buffer_sized(&chapters->open, actions.bytes, actions.size);
    if (++chapters->frame_count == CHAPTER_FRAMES) {
        close_chapter(chapters);
    }
}

void chapters_finish(struct chapters *chapters, const struct replay *replay, struct buffer *out) {
    if (chapters->frame_count > 0) {
        close_chapter(chapters);
    }
    buffer_format(out, ",\"packed\":{\"length\":%d,\"cues\":", CHAPTER_FRAMES);
    cues_write_json(out, buffer_span(&replay->views.lasting), 0, NULL);
    buffer_text(out, ",\"chapters\":[");
    buffer_append(out, chapters->closed.bytes, chapters->closed.size);
    buffer_text(out, "]}");
    buffer_free(&chapters->open);
    buffer_free(&chapters->closed);
    layers_free(&chapters->layers);
}
