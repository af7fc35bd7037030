// WebP: lossy, lossless and animated.
#include "assets/picture.h"

enum {
    SIDE_MASK = 0x3fff
};

// The first chunk that has a size has the whole picture's.
static void offer_size(struct picture *picture, uint64_t width, uint64_t height) {
    if (picture->width == 0) {
        picture->width = (uint32_t)width;
        picture->height = (uint32_t)height;
    }
}

// Returns whether the chunk holds pixels.
static bool read_chunk(struct span type, struct reader *chunk, struct picture *picture) {
    if (span_equal(type, span_of("VP8 "))) {
        reader_bytes(chunk, 6);
        uint64_t sides = reader_little(chunk, 4);
        offer_size(picture, sides & SIDE_MASK, sides >> 16 & SIDE_MASK);
        return true;
    }
    if (span_equal(type, span_of("VP8L"))) {
        reader_byte(chunk);
        uint64_t sides = reader_little(chunk, 4);
        offer_size(picture, (sides & SIDE_MASK) + 1, (sides >> 14 & SIDE_MASK) + 1);
        return true;
    }
    if (span_equal(type, span_of("ANMF"))) {
        picture->format = "webp";
        reader_bytes(chunk, 12); // Its place and size.
        picture_add_frame(picture, (double)reader_little(chunk, 3));
        return true;
    }
    if (span_equal(type, span_of("VP8X"))) {
        reader_bytes(chunk, 4);
        uint64_t width = reader_little(chunk, 3) + 1;
        offer_size(picture, width, reader_little(chunk, 3) + 1);
    } else if (span_equal(type, span_of("ANIM"))) {
        reader_bytes(chunk, 4);
        picture->plays = (uint32_t)reader_little(chunk, 2);
    }
    return false;
}

bool picture_read_webp(struct reader *reader, struct picture *picture) {
    struct reader chunks = reader_part(reader, reader_fixed32(reader));
    if (!reader_match(&chunks, "WEBP")) {
        return false;
    }
    bool has_pixels = false;
    while (chunks.left > 0) {
        struct span type = reader_bytes(&chunks, 4);
        size_t size = reader_fixed32(&chunks);
        struct reader chunk = reader_part(&chunks, size);
        reader_bytes(&chunks, chunks.left > 0 ? size % 2 : 0);
        has_pixels |= read_chunk(type, &chunk, picture);
        if (chunk.failed) {
            return false;
        }
    }
    return has_pixels;
}
