// PNG, and the chunks that make it an APNG.
#include "assets/picture.h"

static double read_delay(struct reader *control) {
    reader_bytes(control, 20); // Its number, size and place.
    double numerator = (double)reader_big(control, 2);
    double denominator = (double)reader_big(control, 2);
    return 1000 * numerator / (denominator > 0 ? denominator : 100);
}

bool picture_read_png(struct reader *reader, struct picture *picture) {
    bool animated = false;
    bool has_pixels = false;
    for (;;) {
        size_t size = reader_big(reader, 4);
        struct reader chunk = reader_part(reader, 4 + size);
        reader_bytes(reader, 4); // Its checksum.
        if (reader_match(&chunk, "IHDR")) {
            picture->width = (uint32_t)reader_big(&chunk, 4);
            picture->height = (uint32_t)reader_big(&chunk, 4);
        } else if (reader_match(&chunk, "acTL") && !has_pixels) {
            animated = true;
            reader_bytes(&chunk, 4);
            picture->plays = (uint32_t)reader_big(&chunk, 4);
        } else if (reader_match(&chunk, "fcTL") && animated) {
            picture->format = "apng";
            picture_add_frame(picture, read_delay(&chunk));
        } else if (reader_match(&chunk, "IDAT")) {
            has_pixels = true;
        } else if (reader_match(&chunk, "IEND")) {
            return has_pixels && !reader->failed;
        }
        if (chunk.failed) {
            return false;
        }
    }
}
