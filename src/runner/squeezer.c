#include "runner/squeezer.h"

#define ZLIB_CONST
#include <stdlib.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/shortage.h"

enum {
    LEVEL = 2, // A long search is slow, as a worker comes to each message with cold caches.
    WINDOW_BITS = 14,
    MEMORY_LEVEL = 5,
    FLUSH_ROOM = 16,
    FLUSH_END_SIZE = 4,
};

struct squeezer {
    z_stream stream;
};

struct squeezer *squeezer_open(void) {
    struct squeezer *squeezer = memory_zeroed(sizeof *squeezer);
    if (deflateInit2(&squeezer->stream, LEVEL, Z_DEFLATED, -WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        shortage_end();
    }
    return squeezer;
}

void squeezer_close(struct squeezer *squeezer) {
    if (squeezer) {
        deflateEnd(&squeezer->stream);
        free(squeezer);
    }
}

void squeezer_reset(struct squeezer *squeezer) {
    deflateReset(&squeezer->stream);
}

void squeezer_write(struct squeezer *squeezer, struct buffer *out, struct span message) {
    z_stream *stream = &squeezer->stream;
    size_t room = deflateBound(stream, message.size) + FLUSH_ROOM;
    stream->next_in = message.bytes;
    stream->avail_in = (uInt)message.size;
    do {
        stream->next_out = buffer_reserve(out, room);
        stream->avail_out = (uInt)room;
        deflate(stream, Z_SYNC_FLUSH);
        out->size += room - stream->avail_out;
    } while (stream->avail_out == 0);
    out->size -= FLUSH_END_SIZE;
}
