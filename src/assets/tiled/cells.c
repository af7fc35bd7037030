// The cells of a tile layer, in each of Tiled's encodings.
#include "assets/tiled/map.h"

#include <ctype.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <sys/param.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/reader.h"
#include "base/shortage.h"
#include "fray/game.h"

static const char SPACE[] = " \t\n\r";

// Each of these appends global ids, of four bytes each.

static bool decode_csv(struct source *source, const struct node *node, struct buffer *out) {
    const char *text = node->text + strspn(node->text, SPACE);
    while (*text) {
        char *end;
        unsigned long long gid = strtoull(text, &end, 10);
        const char *next = end + strspn(end, SPACE);
        if (!isdigit((unsigned char)*text) || gid > UINT32_MAX || (*next && *next != ',')) {
            return source_fail(source, node, "cell %zu: expected a tile's number, got '%.*s'",
                               out->size / 4 + 1, (int)MIN(strcspn(text, ",\n"), 20), text);
        }
        buffer_fixed32(out, (uint32_t)gid);
        text = next + (*next == ',');
        text += strspn(text, SPACE);
    }
    return true;
}

static bool decode_base64(struct source *source, const struct node *node, struct buffer *out) {
    size_t size = strlen(node->text);
    uint8_t *bytes = buffer_reserve(out, size + 4);
    int written = 0;
    int rest = 0;
    EVP_ENCODE_CTX *decoder = EVP_ENCODE_CTX_new();
    EVP_DecodeInit(decoder);
    bool decoded =
        EVP_DecodeUpdate(decoder, bytes, &written, (const uint8_t *)node->text, (int)size) >= 0 &&
        EVP_DecodeFinal(decoder, bytes + written, &rest) > 0;
    EVP_ENCODE_CTX_free(decoder);
    out->size += (size_t)(written + rest);
    return decoded || source_fail(source, node, "the cells are not valid base64");
}

// Each unpacks at most `room` bytes, and returns NULL or what is wrong.

static const char *unpack_deflate(struct span packed, size_t room, struct buffer *out) {
    enum {
        EITHER_HEADER = 32
    };
    z_stream stream = {
        .next_in = (Bytef *)packed.bytes,
        .avail_in = (uInt)packed.size,
        .next_out = buffer_reserve(out, room),
        .avail_out = (uInt)room,
    };
    int status = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    status = status == Z_OK ? inflate(&stream, Z_FINISH) : status;
    shortage_check(status == Z_MEM_ERROR);
    const char *fault = stream.avail_out == 0 ? "there are too many" : "they are cut short";
    fault = stream.msg ? stream.msg : fault;
    out->size += stream.total_out;
    inflateEnd(&stream);
    return status == Z_STREAM_END ? NULL : fault;
}

static const char *unpack_zstd(struct span packed, size_t room, struct buffer *out) {
    size_t size = ZSTD_decompress(buffer_reserve(out, room), room, packed.bytes, packed.size);
    shortage_check(ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation);
    if (ZSTD_isError(size)) {
        return ZSTD_getErrorName(size);
    }
    out->size += size;
    return NULL;
}

// The layer says how its cells are written, and the node, which may be a chunk, holds them.
static bool decode(struct source *source, const struct node *layer, const struct node *node,
                   size_t count, struct buffer *out) {
    static const char *(*const UNPACKERS[])(struct span, size_t, struct buffer *) = {
        NULL, unpack_deflate, unpack_deflate, unpack_zstd};
    bool base64 = node_choice(source, layer, "encoding", FRAY_STRINGS("csv", "base64"));
    int compression =
        node_choice(source, layer, "compression", FRAY_STRINGS("none", "zlib", "gzip", "zstd"));
    if (!base64 || !compression) {
        return (base64 ? decode_base64 : decode_csv)(source, node, out);
    }
    struct buffer packed = {0};
    if (decode_base64(source, node, &packed)) {
        const char *fault = UNPACKERS[compression](buffer_span(&packed), 4 * (count + 1), out);
        if (fault) {
            source_fail(source, node, "the cells cannot be unpacked: %s", fault);
        }
    }
    buffer_free(&packed);
    return !source->failed;
}

static struct level_grid read_area(struct source *source, const struct node *node) {
    bool placed = strcmp(node->kind, "chunk") == 0;
    struct level_grid area = {0};
    if (placed) {
        area.left = node_size(source, node, "x", -LEVEL_MAX_LENGTH, 0);
        area.top = node_size(source, node, "y", -LEVEL_MAX_LENGTH, 0);
    }
    area.columns = node_size(source, node, "width", 0, -1);
    area.rows = node_size(source, node, "height", 0, -1);
    return area;
}

static void fill(struct map *map, const struct node *layer, const struct node *node,
                 const struct level_grid *grid, uint32_t *cells) {
    struct source *source = &map->source;
    struct level_grid area = read_area(source, node);
    size_t count = (size_t)area.columns * (size_t)area.rows;
    struct buffer gids = {0};
    if (decode(source, layer, node, count, &gids) && gids.size != 4 * count) {
        source_fail(source, node, "the %s is %d by %d, so expected %zu cells, got %.10g",
                    node->kind, area.columns, area.rows, count, (double)gids.size / 4);
    }
    struct reader reader = reader_of(buffer_span(&gids));
    for (size_t i = 0; i < count && !source->failed; i++) {
        int column = area.left - grid->left + (int)i % area.columns;
        int row = area.top - grid->top + (int)i / area.columns;
        cells[row * grid->columns + column] =
            tilesets_cell(map, &map->numbering, node, reader_fixed32(&reader));
    }
    buffer_free(&gids);
}

// The box around a layer's chunks, or its own. Chunks that overlap count against the limit in full.
static struct level_grid measure(struct map *map, const struct node *layer,
                                 const struct node *first) {
    struct level_grid grid = {0};
    int64_t total = 0;
    for (const struct node *node = first; node; node = node == layer ? NULL : node_next(node)) {
        struct level_grid area = read_area(&map->source, node);
        grid = node == first ? area : level_grid_union(grid, area);
        total += (int64_t)area.columns * area.rows;
    }
    map->cell_count += MAX(total, (int64_t)grid.columns * grid.rows);
    if (map->cell_count > LEVEL_MAX_CELLS) {
        source_fail(&map->source, layer,
                    "this layer spans %d by %d cells, which takes the map over the limit of %d",
                    grid.columns, grid.rows, LEVEL_MAX_CELLS);
    }
    return grid;
}

struct level_grid cells_read(struct map *map, const struct node *layer) {
    struct source *source = &map->source;
    const struct node *first = node_child(layer, "chunk");
    bool has_own = layer->text[strspn(layer->text, SPACE)] != '\0';
    if (first && has_own) {
        source_fail(source, layer, "the layer has both chunks and cells of its own");
    }
    if (!first && (has_own || !map->infinite)) {
        first = layer;
    }
    struct level_grid grid = measure(map, layer, first);
    if (source->failed) {
        return (struct level_grid){0};
    }
    uint32_t *cells =
        ARENA_ARRAY(source->reading->arena, uint32_t, (size_t)grid.columns * (size_t)grid.rows);
    for (const struct node *node = first; node && !source->failed;
         node = node == layer ? NULL : node_next(node)) {
        fill(map, layer, node, &grid, cells);
    }
    grid.cells = cells;
    return grid;
}
