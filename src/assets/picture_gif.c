// GIF.
#include "assets/picture.h"

enum {
    EXTENSION = 0x21,
    IMAGE = 0x2c,
    TRAILER = 0x3b,
    GRAPHIC_CONTROL = 0xf9,
    APPLICATION = 0xff,
};

static void skip_color_table(struct reader *reader, uint8_t flags) {
    reader_bytes(reader, flags & 0x80 ? (size_t)6 << (flags & 7) : 0);
}

// Takes a run of blocks, and gives all of it, sizes included.
static struct reader read_blocks(struct reader *reader) {
    struct reader start = *reader;
    for (uint8_t size = reader_byte(reader); size > 0; size = reader_byte(reader)) {
        reader_bytes(reader, size);
    }
    return reader_part(&start, start.left - reader->left);
}

static void read_extension(struct reader *reader, struct picture *picture, double *delay) {
    uint8_t label = reader_byte(reader);
    struct reader blocks = read_blocks(reader);
    if (label == GRAPHIC_CONTROL) {
        reader_bytes(&blocks, 2);
        *delay = 10 * (double)reader_little(&blocks, 2);
    } else if (label == APPLICATION && reader_match(&blocks, "\013NETSCAPE2.0\003\001")) {
        uint32_t repeats = (uint32_t)reader_little(&blocks, 2); // After the first showing.
        picture->plays = repeats > 0 ? repeats + 1 : 0;
    }
}

bool picture_read_gif(struct reader *reader, struct picture *picture) {
    picture->format = "gif";
    picture->plays = 1;
    reader_bytes(reader, 2); // The rest of its version.
    picture->width = (uint32_t)reader_little(reader, 2);
    picture->height = (uint32_t)reader_little(reader, 2);
    uint8_t flags = reader_byte(reader);
    reader_bytes(reader, 2);
    skip_color_table(reader, flags);

    // Some programs leave out the trailer, and some leave stray bytes between the parts.
    double delay = 0;
    while (reader->left > 0) {
        uint8_t kind = reader_byte(reader);
        if (kind == EXTENSION) {
            read_extension(reader, picture, &delay);
        } else if (kind == IMAGE) {
            reader_bytes(reader, 8); // Its place and size.
            skip_color_table(reader, reader_byte(reader));
            reader_byte(reader);
            read_blocks(reader);
            picture_add_frame(picture, delay);
            delay = 0;
        } else if (kind == TRAILER) {
            break;
        }
    }
    return !reader->failed && picture->delays.size > 0;
}
