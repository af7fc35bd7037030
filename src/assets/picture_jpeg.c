// JPEG.
#include "assets/picture.h"

enum {
    MARKER = 0xff,
    START_OF_SCAN = 0xda,
    APPLICATION_1 = 0xe1,
    ORIENTATION_TAG = 0x112,
    FIRST_SIDEWAYS_ORIENTATION = 5,
};

// Three markers among these sixteen are for tables.
static bool starts_frame(uint8_t marker) {
    return marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

// Whether a camera's notes say that it was held on its side. A browser turns such a picture.
static bool lies_sideways(struct reader exif) {
    struct reader header = exif;
    bool little = reader_byte(&header) == 'I';
    uint64_t (*number)(struct reader *, size_t) = little ? reader_little : reader_big;
    reader_bytes(&header, 3);
    reader_bytes(&exif, number(&header, 4));
    for (uint64_t left = number(&exif, 2); left > 0 && !exif.failed; left--) {
        struct reader entry = reader_part(&exif, 12);
        if (number(&entry, 2) == ORIENTATION_TAG) {
            reader_bytes(&entry, 6);
            return number(&entry, 2) >= FIRST_SIDEWAYS_ORIENTATION;
        }
    }
    return false;
}

bool picture_read_jpeg(struct reader *reader, struct picture *picture) {
    bool sideways = false;
    uint32_t sides[2] = {0};
    while (reader_byte(reader) == MARKER) {
        uint8_t marker = reader_byte(reader);
        while (marker == MARKER) {
            marker = reader_byte(reader);
        }
        struct reader segment = reader_part(reader, reader_big(reader, 2) - 2);
        if (marker == APPLICATION_1 && reader_match(&segment, "Exif")) {
            reader_bytes(&segment, 2);
            sideways = lies_sideways(segment);
        } else if (starts_frame(marker)) {
            reader_byte(&segment);
            sides[1] = (uint32_t)reader_big(&segment, 2);
            sides[0] = (uint32_t)reader_big(&segment, 2);
        } else if (marker == START_OF_SCAN) {
            picture->width = sides[sideways];
            picture->height = sides[!sideways];
            return !reader->failed;
        }
    }
    return false;
}
