#include "runner/note.h"

#include "fray/context.h"

size_t note_begin(struct buffer *out, const struct note *note) {
    buffer_fixed32(out, 0);
    size_t begun = out->size;
    buffer_varint(out, note->kind);
    buffer_varint(out, note->slot);
    buffer_varint(out, (uint64_t)note->seat);
    buffer_varint(out, note->tether);
    buffer_varint(out, note->number);
    return begun;
}

void note_end(struct buffer *out, size_t begun) {
    size_t end = out->size;
    out->size = begun - sizeof(uint32_t);
    buffer_fixed32(out, (uint32_t)(end - begun));
    out->size = end;
}

void note_write(struct buffer *out, const struct note *note) {
    size_t begun = note_begin(out, note);
    buffer_append(out, note->payload.bytes, note->payload.size);
    note_end(out, begun);
}

bool note_read(struct reader *reader, struct note *note) {
    struct reader ahead = *reader;
    uint32_t size = reader_fixed32(&ahead);
    if (size > NOTE_MAX_SIZE) {
        return reader_fail(reader);
    }
    struct reader body = reader_of(reader_bytes(&ahead, size));
    if (ahead.failed) {
        return false;
    }
    *reader = ahead;
    note->kind = reader_bounded(&body, NOTE_KIND_COUNT - 1);
    note->slot = reader_bounded(&body, UINT32_MAX);
    note->seat = (int)reader_bounded(&body, FRAY_MAX_SEATS);
    note->tether = reader_bounded(&body, UINT32_MAX);
    note->number = reader_bounded(&body, UINT32_MAX);
    note->payload = reader_bytes(&body, body.left);
    return !body.failed || reader_fail(reader);
}
