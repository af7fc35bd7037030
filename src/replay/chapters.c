#include "replay/chapters.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/json.h"
#include "scene/changes.h"

enum {
    CHAPTER_FRAMES = 128,
    PACKING_LEVEL = 4,
};

// The views of one frame lie together, as they are so much alike that all but the first cost
// little.
void chapters_begin_frame(struct chapters *chapters, const struct replay *replay) {
    static const struct scene NOTHING;
    const struct views *views = &replay->views;
    struct buffer *out = &chapters->open;
    int last = replay->header.derived ? 0 : replay->header.seat_count;
    for (int view = 0; view <= last; view++) {
        size_t begun = buffer_begin_sized(out);
        const struct scene *before = chapters->frame_count ? views_before(views, view) : &NOTHING;
        changes_encode(out, before, views_now(views, view));
        buffer_end_sized(out, begun);
        begun = buffer_begin_sized(out);
        if (cues_concern(buffer_span(&views->cues), view)) {
            cues_write_json(out, buffer_span(&views->cues), view, NULL);
        }
        buffer_end_sized(out, begun);
    }
}

static void close_chapter(struct chapters *chapters) {
    struct buffer packed = {0};
    uLongf size = compressBound(chapters->open.size);
    if (compress2(buffer_reserve(&packed, size), &size, chapters->open.bytes, chapters->open.size,
                  PACKING_LEVEL) != Z_OK) {
        abort(); // Only a machine that is out of memory fails.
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
}
