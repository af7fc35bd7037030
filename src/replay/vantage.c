#include "replay/vantage.h"

static const struct scene NOTHING = {0};

const struct scene *vantage_now(struct vantage vantage, const struct views *views, uint32_t tick) {
    if (tick >= vantage.since) {
        return views_now(views, vantage.view);
    }
    return vantage.public ? views_now(views, 0) : &NOTHING;
}

const struct scene *vantage_before(struct vantage vantage, const struct views *views,
                                   uint32_t tick) {
    if (tick > vantage.since || vantage.since == 0) {
        return views_before(views, vantage.view);
    }
    return vantage.public ? views_before(views, 0) : &NOTHING;
}

// An asset is announced to a seat only once, so those that last are kept.
struct span vantage_cues(struct vantage vantage, const struct views *views, uint32_t tick,
                         struct buffer *scratch) {
    if (tick >= vantage.since) {
        return buffer_span(&views->cues);
    }
    struct reader reader = reader_of(buffer_span(&views->cues));
    scratch->size = 0;
    for (struct cue cue; cue_read(&reader, &cue);) {
        if (cue.seat == 0 || cue_lasts(&cue)) {
            cue_write(scratch, &cue);
        }
    }
    return buffer_span(scratch);
}
