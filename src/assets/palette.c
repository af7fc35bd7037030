#include "assets/palette.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/shortage.h"

enum {
    FIRST_GLOWING = 224,
    HOLE = PALETTE_COLORS - 1,
};

static const char *const PLACES[] = {"gfx/palette.lmp", "palette.lmp"};

const uint8_t *palette_find(struct asset_reading *reading) {
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        struct error ignored;
        const char *name = files_spelling(reading->files, PLACES[i]);
        const struct file *file =
            name ? files_read(reading->files, name, FILE_ASSET, &ignored) : NULL;
        if (file && file->content.size >= PALETTE_SIZE) {
            return file->content.bytes;
        }
    }
    asset_warn(reading, "it is drawn in greys: the game has no %s or %s of %d bytes", PLACES[0],
               PLACES[1], PALETTE_SIZE);
    return NULL;
}

bool palette_glows(const struct indexed_picture *picture) {
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        uint8_t color = picture->pixels[i];
        if (color >= FIRST_GLOWING && !(color == HOLE && picture->has_holes)) {
            return true;
        }
    }
    return false;
}

static void write_big(struct buffer *out, uint32_t number) {
    buffer_fixed32(out, __builtin_bswap32(number));
}

static void write_chunk(struct buffer *out, const char *type, struct span content) {
    write_big(out, (uint32_t)content.size);
    size_t start = out->size;
    buffer_text(out, type);
    buffer_append(out, content.bytes, content.size);
    write_big(out, (uint32_t)crc32_z(0, out->bytes + start, out->size - start));
}

static void write_header(struct buffer *out, const struct indexed_picture *picture) {
    static const uint8_t EIGHT_BITS_INDEXED[] = {8, 3, 0, 0, 0};
    struct buffer header = {0};
    write_big(&header, picture->width);
    write_big(&header, picture->height);
    buffer_append(&header, EIGHT_BITS_INDEXED, sizeof EIGHT_BITS_INDEXED);
    write_chunk(out, "IHDR", buffer_span(&header));
    buffer_free(&header);
}

// The colours lie in ramps of 16. Those of the second half darken, but for the glowing ones.
static uint8_t grey_of(int color) {
    bool darkens = color >= PALETTE_COLORS / 2 && color < FIRST_GLOWING;
    return (uint8_t)(16 + 14 * (darkens ? 15 - color % 16 : color % 16));
}

static void write_colors(struct buffer *out, const struct indexed_picture *picture,
                         enum palette_part part) {
    uint8_t colors[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++) {
        int color = i / 3;
        bool is_shown = part != (color < FIRST_GLOWING ? PALETTE_GLOWING : PALETTE_LIT) &&
                        !(color == HOLE && picture->has_holes);
        uint8_t value = picture->palette ? picture->palette[i] : grey_of(color);
        colors[i] = is_shown ? value : 0;
    }
    write_chunk(out, "PLTE", (struct span){colors, sizeof colors});
    if (picture->has_holes) {
        uint8_t opacities[PALETTE_COLORS] = {0};
        memset(opacities, UINT8_MAX, HOLE);
        write_chunk(out, "tRNS", (struct span){opacities, sizeof opacities});
    }
}

static void write_pixels(struct buffer *out, const struct indexed_picture *picture) {
    struct buffer rows = {0};
    for (size_t row = 0; row < picture->height; row++) {
        buffer_byte(&rows, 0); // It is not filtered.
        buffer_append(&rows, picture->pixels + row * picture->width, picture->width);
    }
    uLongf size = compressBound(rows.size);
    uint8_t *packed = memory_resize(NULL, size);
    if (compress2(packed, &size, rows.bytes, rows.size, Z_BEST_SPEED) != Z_OK) {
        shortage_end(); // It has room enough, so memory has run out.
    }
    write_chunk(out, "IDAT", (struct span){packed, size});
    free(packed);
    buffer_free(&rows);
}

void palette_write_png(struct buffer *out, const struct indexed_picture *picture,
                       enum palette_part part) {
    buffer_text(out, "\x89PNG\r\n\x1a\n");
    write_header(out, picture);
    write_colors(out, picture, part);
    write_pixels(out, picture);
    write_chunk(out, "IEND", span_of(""));
}
