#include "assets/picture.h"

#include "base/memory.h"

static const struct {
    const char *name, *signature;
    bool (*read)(struct reader *reader, struct picture *picture);
} FORMATS[] = {
    {"PNG", "\x89PNG\r\n\x1a\n", picture_read_png},
    {"GIF", "GIF8", picture_read_gif},
    {"WebP", "RIFF", picture_read_webp},
    {"JPEG", "\xff\xd8", picture_read_jpeg},
};

void picture_add_frame(struct picture *picture, double delay) {
    buffer_append(&picture->delays, &delay, sizeof delay);
}

static bool read_any(struct span file, struct picture *picture, struct error *error) {
    struct reader reader = reader_of(file);
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (reader_match(&reader, FORMATS[i].signature)) {
            return FORMATS[i].read(&reader, picture) ||
                   error_set(error, ERROR_DAMAGED, "this %s file is cut short or damaged",
                             FORMATS[i].name);
        }
    }
    return picture_read_svg(file, picture, error);
}

static bool check_size(const struct picture *picture, struct error *error) {
    return (picture->width >= 1 && picture->width <= PICTURE_MAX_SIDE && picture->height >= 1 &&
            picture->height <= PICTURE_MAX_SIDE) ||
           error_set(error, ERROR_VALUE, "expected 1 to %d pixels a side, got %u by %u",
                     PICTURE_MAX_SIDE, picture->width, picture->height);
}

bool picture_survey(struct span file, struct picture *picture, struct error *error) {
    *picture = (struct picture){.format = "picture"};
    bool read = read_any(file, picture, error) && check_size(picture, error);
    if (!read) {
        buffer_free(&picture->delays);
    }
    return read;
}

bool picture_measure(struct span file, uint32_t *width, uint32_t *height) {
    struct picture picture;
    struct error ignored;
    if (!picture_survey(file, &picture, &ignored)) {
        return false;
    }
    *width = picture.width;
    *height = picture.height;
    buffer_free(&picture.delays);
    return true;
}
