#include "assets/map/wad.h"

#include <stdlib.h>
#include <strings.h>

#include "base/reader.h"

enum {
    ENTRY_SIZE = 32,
    NAME_SIZE = 16,
    TYPE_PALETTE = '@',
    TYPE_TEXTURE = 'D',
};

struct wad_entry {
    const char *name; // In the directory. It need not be ended.
    uint32_t start, size;
    uint8_t type;
};

static struct span slice(struct span whole, size_t start, size_t size) {
    struct reader reader = reader_of(whole);
    reader_bytes(&reader, start);
    struct span part = reader_bytes(&reader, size);
    return reader.failed ? (struct span){0} : part;
}

static int compare_names(const void *first, const void *second) {
    const struct wad_entry *one = first;
    const struct wad_entry *other = second;
    return one->type != other->type ? one->type - other->type
                                    : strncasecmp(one->name, other->name, NAME_SIZE);
}

static int compare_entries(const void *first, const void *second) {
    const char *one = ((const struct wad_entry *)first)->name;
    const char *other = ((const struct wad_entry *)second)->name;
    int order = compare_names(first, second);
    return order ? order : (one > other) - (one < other);
}

// What is packed counts as empty.
static struct wad_entry read_entry(struct reader *reader) {
    struct wad_entry entry;
    entry.start = reader_fixed32(reader);
    entry.size = reader_fixed32(reader);
    reader_fixed32(reader); // Its size when unpacked.
    entry.type = reader_byte(reader);
    entry.size = reader_byte(reader) ? 0 : entry.size;
    reader_bytes(reader, 2);
    entry.name = (const char *)reader_bytes(reader, NAME_SIZE).bytes;
    return entry;
}

// Of entries with one name, the first counts.
static void read_directory(struct wad *wad, struct span directory, struct arena *arena) {
    size_t count = directory.size / ENTRY_SIZE;
    struct wad_entry *entries = ARENA_ARRAY(arena, struct wad_entry, count);
    struct reader reader = reader_of(directory);
    for (size_t i = 0; i < count; i++) {
        entries[i] = read_entry(&reader);
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0; i < count; i++) {
        if (wad->count == 0 || compare_names(&entries[wad->count - 1], &entries[i]) != 0) {
            entries[wad->count++] = entries[i];
        }
    }
    wad->entries = entries;
}

// What lies outside the file is found empty.
static bool find_lump(const struct wad *wad, uint8_t type, const char *name, struct span *lump) {
    const struct wad_entry *entry = bsearch(&(struct wad_entry){name, .type = type}, wad->entries,
                                            wad->count, sizeof *entry, compare_names);
    if (!entry || strlen(name) > NAME_SIZE) {
        return false;
    }
    *lump = slice(wad->file, entry->start, entry->size);
    return true;
}

bool wad_open(struct wad *wad, struct span file, struct arena *arena, struct error *error) {
    struct reader reader = reader_of(file);
    if (!reader_match(&reader, "WAD2")) {
        return error_set(error, ERROR_VALUE,
                         reader_match(&reader, "WAD3") ? "it is Half-Life's WAD3, not a WAD2"
                                                       : "it is no WAD2");
    }
    size_t size = (size_t)reader_fixed32(&reader) * ENTRY_SIZE;
    struct span directory = slice(file, reader_fixed32(&reader), size);
    if (reader.failed || directory.size != size) {
        return error_set(error, ERROR_DAMAGED, "it is cut short");
    }
    *wad = (struct wad){.file = file};
    read_directory(wad, directory, arena);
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
