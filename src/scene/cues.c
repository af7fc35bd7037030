#include "scene/cues.h"

#include "base/json.h"
#include "fray/context.h"
#include "scene/figures.h"

static const char *const TYPE_NAMES[CUE_TYPE_COUNT] = {
    [CUE_ASSET] = "asset",         [CUE_OPTION] = "option", [CUE_PLAYER] = "player",
    [CUE_LEVEL] = "level",         [CUE_EVENT] = "event",   [CUE_SOUND] = "sound",
    [CUE_PARTICLES] = "particles",
};

void cue_write(struct buffer *out, const struct cue *cue) {
    buffer_varint(out, cue->type);
    buffer_varint(out, (uint64_t)cue->seat);
    buffer_sized(out, cue->name.bytes, cue->name.size);
    buffer_sized(out, cue->data.bytes, cue->data.size);
    if (cue->type >= CUE_SOUND) {
        buffer_varint(out, cue->missed_by);
    }
}

bool cue_read(struct reader *reader, struct cue *cue) {
    if (reader->left == 0) {
        return false;
    }
    cue->type = reader_bounded(reader, CUE_TYPE_COUNT - 1);
    cue->seat = (int)reader_bounded(reader, FRAY_MAX_SEATS);
    cue->name = reader_sized(reader);
    cue->data = reader_sized(reader);
    cue->missed_by = cue->type >= CUE_SOUND ? reader_varint(reader) : 0;
    return !reader->failed;
}

// An asset is cued only once, so the long part of the list is never searched for those.
static void drop_earlier(struct buffer *lasting, const struct cue *cue) {
    struct reader reader = reader_of(buffer_span(lasting));
    size_t start = 0;
    for (struct cue old; cue->type != CUE_ASSET && cue_read(&reader, &old);) {
        if (old.type == cue->type && old.seat == cue->seat && span_equal(old.name, cue->name)) {
            memmove(lasting->bytes + start, reader.next, reader.left);
            lasting->size = start + reader.left;
            return;
        }
        start = lasting->size - reader.left;
    }
}

void cues_keep_lasting(struct buffer *lasting, struct span cues) {
    struct reader reader = reader_of(cues);
    for (struct cue cue; cue_read(&reader, &cue);) {
        if (cue_lasts(&cue)) {
            drop_earlier(lasting, &cue);
            cue_write(lasting, &cue);
        }
    }
}

uint64_t cues_private_seats(struct span cues) {
    struct reader reader = reader_of(cues);
    uint64_t seats = 0;
    for (struct cue cue; cue_read(&reader, &cue);) {
        seats |= cue.seat > 0 ? UINT64_C(1) << (cue.seat - 1) : cue.missed_by;
    }
    return seats;
}

bool cues_concern(struct span cues, int view) {
    struct reader reader = reader_of(cues);
    for (struct cue cue; cue_read(&reader, &cue);) {
        if (cue_concerns(&cue, view)) {
            return true;
        }
    }
    return false;
}

void cues_select(struct buffer *out, struct span cues, int view) {
    struct reader reader = reader_of(cues);
    for (struct cue cue; cue_read(&reader, &cue);) {
        if (cue_concerns(&cue, view)) {
            cue_write(out, &(struct cue){cue.type, .name = cue.name, .data = cue.data});
        }
    }
}

static void write_data(struct buffer *out, const struct cue *cue, struct buffer *scratch) {
    json_write_key(out, "data");
    if (cue->type >= CUE_SOUND) {
        figures_write_json(out, cue->data);
        return;
    }
    scratch->size = 0;
    buffer_append(scratch, cue->data.bytes, cue->data.size);
    json_write_document(out, buffer_string(scratch));
}

void cues_write_json(struct buffer *out, struct span cues, int view, const char *root) {
    struct reader reader = reader_of(cues);
    struct buffer data = {0};
    buffer_byte(out, '[');
    for (struct cue cue; cue_read(&reader, &cue);) {
        if (!cue_concerns(&cue, view)) {
            continue;
        }
        json_open_object(out);
        json_member_text(out, "type", TYPE_NAMES[cue.type]);
        json_write_key(out, "name");
        json_write_string(out, (const char *)cue.name.bytes, cue.name.size);
        write_data(out, &cue, &data);
        if (root && cue.type == CUE_ASSET) {
            json_member_text(out, "root", root);
        }
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
    buffer_free(&data);
}

void cues_write_member(struct buffer *out, struct span cues, int view, const char *root) {
    if (cues_concern(cues, view)) {
        json_write_key(out, "cues");
        cues_write_json(out, cues, view, root);
    }
}
