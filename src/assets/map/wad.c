#include "assets/map/wad.h"

#include <strings.h>

#include "base/reader.h"

enum {
    ENTRY_SIZE = 32,
    NAME_SIZE = 16,
    TYPE_PALETTE = '@',
    TYPE_TEXTURE = 'D',
};

static struct span slice(struct span whole, size_t start, size_t size) {
    struct reader reader = reader_of(whole);
    reader_bytes(&reader, start);
    struct span part = reader_bytes(&reader, size);
    return reader.failed ? (struct span){0} : part;
}

// What is packed, or lies outside the file, is found empty.
static bool find_lump(const struct wad *wad, uint8_t type, const char *name, struct span *lump) {
    for (struct reader reader = reader_of(wad->directory); reader.left > 0;) {
        uint32_t start = reader_fixed32(&reader);
        uint32_t size = reader_fixed32(&reader);
        reader_fixed32(&reader); // Its size when unpacked.
        bool fits = reader_byte(&reader) == type;
        bool is_packed = reader_byte(&reader) != 0;
        reader_bytes(&reader, 2);
        const char *own = (const char *)reader_bytes(&reader, NAME_SIZE).bytes;
        if (fits && strlen(name) <= NAME_SIZE && strncasecmp(own, name, NAME_SIZE) == 0) {
            *lump = slice(wad->file, start, is_packed ? 0 : size);
            return true;
        }
    }
    return false;
}

bool wad_open(struct wad *wad, struct span file, struct error *error) {
    struct reader reader = reader_of(file);
    if (!reader_match(&reader, "WAD2")) {
        return error_set(error, ERROR_VALUE,
                         reader_match(&reader, "WAD3") ? "it is Half-Life's WAD3, not a WAD2"
                                                       : "it is no WAD2");
    }
    size_t size = (size_t)reader_fixed32(&reader) * ENTRY_SIZE;
    *wad = (struct wad){file, .directory = slice(file, reader_fixed32(&reader), size)};
    if (reader.failed || wad->directory.size != size) {
        return error_set(error, ERROR_DAMAGED, "it is cut short");
    }
    struct span palette;
    if (find_lump(wad, TYPE_PALETTE, "palette", &palette) && palette.size >= PALETTE_SIZE) {
        wad->palette = palette.bytes;
    }
    return true;
}

bool wad_find(const struct wad *wad, const char *name, struct indexed_picture *picture) {
    struct span lump;
    if (!find_lump(wad, TYPE_TEXTURE, name, &lump)) {
        return false;
    }
    struct reader reader = reader_of(lump);
    reader_bytes(&reader, NAME_SIZE);
    uint32_t width = reader_fixed32(&reader);
    uint32_t height = reader_fixed32(&reader);
    uint32_t start = reader_fixed32(&reader);
    bool is_sound =
        width > 0 && height > 0 && width <= WAD_MAX_SIDE && height <= WAD_MAX_SIDE && start > 0;
    *picture =
        (struct indexed_picture){is_sound ? slice(lump, start, (size_t)width * height).bytes : NULL,
                                 width, height, .palette = wad->palette};
    return true;
}
