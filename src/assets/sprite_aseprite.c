// Aseprite's own files. Clients flatten the layers; this warns of whatever they would get wrong.
#include "assets/sprite.h"

#include "assets/wording.h"
#include "base/memory.h"
#include "base/reader.h"

enum {
    HEADER_SIZE = 128,
    FILE_MAGIC = 0xa5e0,
    FRAME_MAGIC = 0xf1fa,
    GROUPS_BLEND = 2, // A flag of the header.

    LAYER_VISIBLE = 1,
    LAYER_REFERENCE = 64,
    KIND_GROUP = 1,
    LAST_LAYER_KIND = 2,
    LAST_CEL_KIND = 3,
    BLEND_SUBTRACT = 17,
    BLEND_DIVIDE = 18,

    SLICE_NINE_PATCH = 1,
    SLICE_PIVOT = 2,
    TILESET_EMBEDDED = 2,
    PROFILE_ICC = 2,
    PROFILE_GAMMA = 1,
    USER_TEXT = 1,
    USER_PROPERTIES = 4,
};

struct document {
    struct sprite *sprite;
    uint32_t flags;
    struct buffer tags; // They come in the first frame, before the others are counted.
};

static int read_word(struct reader *reader) {
    return (int)reader_little(reader, 2);
}

static int read_long(struct reader *reader) {
    return (int32_t)reader_fixed32(reader);
}

static const char *read_string(struct document *document, struct reader *reader) {
    struct span text = reader_bytes(reader, reader_little(reader, 2));
    return wording_of_name(text, document->sprite->reading->arena);
}

static void read_layer(struct document *document, struct reader *chunk) {
    struct sprite *sprite = document->sprite;
    int flags = read_word(chunk);
    int kind = read_word(chunk);
    reader_bytes(chunk, 6);
    int blend = read_word(chunk);
    uint8_t opacity = reader_byte(chunk);
    reader_bytes(chunk, 3);
    const char *name = read_string(document, chunk);
    if (!(flags & LAYER_VISIBLE)) {
        return;
    }
    if (flags & LAYER_REFERENCE) {
        asset_warn(sprite->reading, "the reference layer '%s' is not drawn", name);
    } else if (kind > LAST_LAYER_KIND) {
        asset_warn(sprite->reading, "layers of kind %d are not supported: '%s' is one", kind, name);
    } else if (kind == KIND_GROUP) {
        if (document->flags & GROUPS_BLEND && (blend != 0 || opacity != UINT8_MAX)) {
            asset_warn(sprite->reading,
                       "a group's blend mode and opacity are not supported: the layers "
                       "of '%s' keep their own",
                       name);
        }
    } else if (blend >= BLEND_SUBTRACT) {
        const char *mode = blend == BLEND_SUBTRACT ? "subtract" : "divide";
        asset_warn(sprite->reading,
                   "the blend mode '%s' is not supported: the layer '%s' is drawn normally",
                   blend > BLEND_DIVIDE ? "unknown" : mode, name);
    }
}

static void read_cel(struct document *document, struct reader *chunk) {
    reader_bytes(chunk, 7);
    int kind = read_word(chunk);
    if (kind > LAST_CEL_KIND) {
        asset_warn(document->sprite->reading, "cels of kind %d are not supported, and not drawn",
                   kind);
    }
}

static void read_profile(struct document *document, struct reader *chunk) {
    int kind = read_word(chunk);
    if (kind == PROFILE_ICC || read_word(chunk) & PROFILE_GAMMA) {
        asset_warn(document->sprite->reading,
                   "color profiles are not supported: its colors count as sRGB");
    }
}

static void read_tags(struct document *document, struct reader *chunk) {
    int count = read_word(chunk);
    reader_bytes(chunk, 8);
    for (int i = 0; i < count && !chunk->failed; i++) {
        int from = read_word(chunk);
        int to = read_word(chunk);
        uint8_t direction = reader_byte(chunk);
        int repeat = read_word(chunk);
        reader_bytes(chunk, 10);
        const char *name = read_string(document, chunk);
        struct sequence tag = animation_new_sequence(&document->sprite->animation, name, from, to);
        tag.repeat = repeat > 0 ? repeat : tag.repeat;
        if (direction <= SEQUENCE_PINGPONG_REVERSE) {
            tag.direction = direction;
        } else {
            asset_warn(document->sprite->reading,
                       "direction %d is not supported: '%s' plays forward", direction, name);
        }
        buffer_append(&document->tags, &tag, sizeof tag);
    }
}

static void read_user_data(struct document *document, struct reader *chunk) {
    if (reader_fixed32(chunk) & (USER_TEXT | USER_PROPERTIES)) {
        asset_warn(document->sprite->reading, SPRITE_USER_DATA_WARNING);
    }
}

static void read_slice(struct document *document, struct reader *chunk) {
    uint32_t key_count = reader_fixed32(chunk);
    uint32_t flags = reader_fixed32(chunk);
    reader_bytes(chunk, 4);
    struct sprite_region slice = {.name = read_string(document, chunk)};
    if (key_count > 0) {
        reader_bytes(chunk, 4); // The frame of its first key.
        slice.box.x = read_long(chunk);
        slice.box.y = read_long(chunk);
        slice.box.width = read_long(chunk);
        slice.box.height = read_long(chunk);
        reader_bytes(chunk, flags & SLICE_NINE_PATCH ? 16 : 0);
        if (flags & SLICE_PIVOT) {
            slice.pivot.given = true;
            slice.pivot.x = read_long(chunk);
            slice.pivot.y = read_long(chunk);
        }
    }
    sprite_add_slice(document->sprite, slice, key_count, flags & SLICE_NINE_PATCH);
}

static void read_tileset(struct document *document, struct reader *chunk) {
    reader_bytes(chunk, 4);
    uint32_t flags = reader_fixed32(chunk);
    reader_bytes(chunk, 24);
    const char *name = read_string(document, chunk);
    if (!(flags & TILESET_EMBEDDED)) {
        asset_warn(document->sprite->reading,
                   "external tilesets are not supported: '%s' is not drawn", name);
    }
}

// Those without a function are for clients, or only matter to the editor.
static const struct {
    int type;
    void (*read)(struct document *document, struct reader *chunk);
} CHUNKS[] = {
    {0x0004, NULL}, // An old palette.
    {0x2004, read_layer},     {0x2005, read_cel},
    {0x2006, NULL},                           // The precise bounds of a reference layer's cel.
    {0x2007, read_profile},   {0x2008, NULL}, // The names of external files, which others refer to.
    {0x2018, read_tags},      {0x2019, NULL}, // A palette.
    {0x2020, read_user_data}, {0x2022, read_slice},
    {0x2023, read_tileset},
};

// A frame's or a chunk's size counts its own four bytes.
static struct reader read_sized(struct reader *reader) {
    return reader_part(reader, (size_t)reader_fixed32(reader) - 4);
}

static bool read_chunk(struct document *document, struct reader chunk) {
    int type = read_word(&chunk);
    for (size_t i = 0; i < COUNT_OF(CHUNKS); i++) {
        if (CHUNKS[i].type == type) {
            if (CHUNKS[i].read) {
                CHUNKS[i].read(document, &chunk);
            }
            return !chunk.failed;
        }
    }
    if (!chunk.failed) {
        asset_warn(document->sprite->reading, "chunks of type 0x%04x are not supported",
                   (unsigned)type);
    }
    return !chunk.failed;
}

static bool read_frame(struct document *document, struct reader frame, int usual_ms) {
    bool whole = read_word(&frame) == FRAME_MAGIC;
    uint32_t short_count = (uint32_t)read_word(&frame);
    int ms = read_word(&frame);
    reader_bytes(&frame, 2);
    uint32_t count = reader_fixed32(&frame);
    for (uint32_t left = count > 0 ? count : short_count; left > 0 && whole; left--) {
        whole = read_chunk(document, read_sized(&frame));
    }
    sprite_add_frame(document->sprite, (struct sprite_frame){0}, ms > 0 ? ms : usual_ms);
    return whole && !frame.failed;
}

static bool read_document(struct document *document, struct reader *reader, struct error *error) {
    struct sprite *sprite = document->sprite;
    struct reader header = reader_part(reader, HEADER_SIZE);
    reader_bytes(&header, 4);
    if (read_word(&header) != FILE_MAGIC) {
        return error_set(error, ERROR_DAMAGED, "this is not an Aseprite file");
    }
    int frame_count = read_word(&header);
    sprite->width = read_word(&header);
    sprite->height = read_word(&header);
    int depth = read_word(&header);
    if (depth != 8 && depth != 16 && depth != 32) {
        return error_set(error, ERROR_VALUE, "%d bits to a pixel are not supported", depth);
    }
    document->flags = reader_fixed32(&header);
    int usual_ms = read_word(&header);
    reader_bytes(&header, 14);
    uint8_t pixel_width = reader_byte(&header);
    uint8_t pixel_height = reader_byte(&header);
    if (pixel_width > 0 && pixel_height > 0 && pixel_width != pixel_height) {
        asset_warn(sprite->reading,
                   "a pixel ratio of %d:%d is not supported: its pixels are drawn square",
                   pixel_width, pixel_height);
    }
    for (int i = 0; i < frame_count; i++) {
        if (!read_frame(document, read_sized(reader), usual_ms)) {
            return error_set(error, ERROR_DAMAGED, "frame %d is cut short or damaged", i);
        }
    }
    return true;
}

bool sprite_read_aseprite(struct sprite *sprite, struct span file, struct error *error) {
    sprite->format = "aseprite";
    sprite->filter = "nearest";
    struct reader reader = reader_of(file);
    struct document document = {.sprite = sprite};
    bool read = read_document(&document, &reader, error);
    for (size_t i = 0; read && i < BUFFER_COUNT(&document.tags, struct sequence); i++) {
        sprite_add_tag(sprite, BUFFER_ITEMS(&document.tags, struct sequence)[i]);
    }
    buffer_free(&document.tags);
    return read;
}
