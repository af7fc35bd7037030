#include "replay/packer.h"

#include <stdlib.h>
#include <zstd.h>

#include "base/memory.h"
#include "replay/format.h"

enum {
    TABLE_LOG = 17 // Keeps the compressor to a few megabytes.
};

static const struct {
    int level;
    ZSTD_EndDirective ending;
} PACKINGS[] = {
    [PACKING_TIGHT] = {16, ZSTD_e_flush},
    [PACKING_QUICK] = {3, ZSTD_e_end},
};

struct packer {
    ZSTD_CCtx *compressor;
    ZSTD_EndDirective ending;
};

struct packer *packer_open(enum packing packing) {
    struct packer *packer = memory_zeroed(sizeof *packer);
    packer->compressor = ZSTD_createCCtx();
    packer->ending = PACKINGS[packing].ending;
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_compressionLevel, PACKINGS[packing].level);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_windowLog, REPLAY_WINDOW_LOG);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_hashLog, TABLE_LOG);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_chainLog, TABLE_LOG);
    return packer;
}

void packer_close(struct packer *packer) {
    if (packer) {
        ZSTD_freeCCtx(packer->compressor);
        free(packer);
    }
}

void packer_write(struct packer *packer, struct buffer *out, uint64_t number, struct span records) {
    if (number == 0) {
        buffer_text(out, REPLAY_MAGIC);
        buffer_varint(out, REPLAY_FORMAT);
    }
    size_t begun = buffer_begin_sized(out);
    size_t room = ZSTD_compressBound(records.size);
    ZSTD_inBuffer in = {records.bytes, records.size, 0};
    ZSTD_outBuffer packed = {buffer_reserve(out, room), room, 0};
    if (ZSTD_compressStream2(packer->compressor, &packed, &in, packer->ending) != 0) {
        abort(); // With that much room, it can only have run out of memory.
    }
    uint32_t checksum = replay_checksum(number, (struct span){packed.dst, packed.pos});
    out->size += packed.pos;
    buffer_end_sized(out, begun);
    buffer_fixed32(out, checksum);
}
