// Pictures: the sizes and timings of the files that a browser can show. No pixel is decoded.
#pragma once

#include "base/reader.h"

enum {
    PICTURE_MAX_SIDE = 16384
};

struct picture {
    const char *format; // What decodes it in a client: see web/sprites/description.ts.
    uint32_t width, height;
    uint32_t plays;       // How often an animation is shown, or 0 for ever.
    struct buffer delays; // A double for each frame of an animation, in milliseconds.
};

// Goes by the content, not by a name. On success, the caller frees `delays`.
bool picture_survey(struct span file, struct picture *picture, struct error *error);

// Only the size, which a failure leaves alone.
bool picture_measure(struct span file, uint32_t *width, uint32_t *height);

// The formats. Each starts after its signature, and returns whether the file is whole.
bool picture_read_png(struct reader *reader, struct picture *picture);
bool picture_read_gif(struct reader *reader, struct picture *picture);
bool picture_read_webp(struct reader *reader, struct picture *picture);
bool picture_read_jpeg(struct reader *reader, struct picture *picture);
bool picture_read_svg(struct span file, struct picture *picture, struct error *error);

void picture_add_frame(struct picture *picture, double delay);
