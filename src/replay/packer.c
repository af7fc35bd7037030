#include "replay/packer.h"

#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/memory.h"
#include "base/shortage.h"
#include "replay/format.h"

enum {
    TABLE_LOG = 17, // Keeps the compressor to a few megabytes.
    UNPACK_SIZE = 16 << 10,
};

static const struct {
    int level;
    ZSTD_EndDirective ending;
} PACKINGS[] = {
    [PACKING_TIGHT] = {16, ZSTD_e_flush},
    [PACKING_BRISK] = {7, ZSTD_e_flush},
    [PACKING_QUICK] = {3, ZSTD_e_end},
};

struct packer {
    ZSTD_CCtx *compressor;
    ZSTD_EndDirective ending;
};

struct packer *packer_open(enum packing packing) {
    struct packer *packer = memory_zeroed(sizeof *packer);
    packer->compressor = ZSTD_createCCtx();
    shortage_check(!packer->compressor);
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
        shortage_end(); // With that much room, it can only have run out of memory.
    }
    uint32_t checksum = replay_checksum(number, (struct span){packed.dst, packed.pos});
    out->size += packed.pos;
    buffer_end_sized(out, begun);
    buffer_fixed32(out, checksum);
}

struct unpacker {
    ZSTD_DCtx *decompressor;
};

struct unpacker *unpacker_open(void) {
    struct unpacker *unpacker = memory_zeroed(sizeof *unpacker);
    unpacker->decompressor = ZSTD_createDCtx();
    shortage_check(!unpacker->decompressor);
    ZSTD_DCtx_setParameter(unpacker->decompressor, ZSTD_d_windowLogMax, REPLAY_WINDOW_LOG);
    return unpacker;
}

void unpacker_close(struct unpacker *unpacker) {
    if (unpacker) {
        ZSTD_freeDCtx(unpacker->decompressor);
        free(unpacker);
    }
}

bool unpacker_read_start(struct reader *file, struct error *error) {
    if (!replay_recognize(reader_bytes(file, REPLAY_MAGIC_SIZE))) {
        return error_set(error, ERROR_DAMAGED, "it is not a Fray replay");
    }
    uint32_t format = reader_bounded(file, UINT32_MAX);
    if (format > REPLAY_FORMAT) {
        return error_set(error, ERROR_MISMATCH,
                         "it has replay format %u, from a later Fray; this one reads up to %d",
                         format, REPLAY_FORMAT);
    }
    return format > 0 || error_set(error, ERROR_DAMAGED, REPLAY_BAD_HEADER);
}

bool unpacker_read(struct unpacker *unpacker, struct reader *file, uint64_t number,
                   struct buffer *records) {
    struct span packed = reader_sized(file);
    if (reader_fixed32(file) != replay_checksum(number, packed) || file->failed) {
        return false;
    }
    ZSTD_inBuffer in = {packed.bytes, packed.size, 0};
    records->size = 0;
    for (bool more = true; more;) {
        ZSTD_outBuffer out = {buffer_reserve(records, UNPACK_SIZE), UNPACK_SIZE, 0};
        size_t outcome = ZSTD_decompressStream(unpacker->decompressor, &out, &in);
        shortage_check(ZSTD_getErrorCode(outcome) == ZSTD_error_memory_allocation);
        if (ZSTD_isError(outcome) || records->size > REPLAY_MAX_CHUNK_SIZE) {
            return false;
        }
        records->size += out.pos;
        more = in.pos < in.size || out.pos == UNPACK_SIZE;
    }
    return true;
}

void unpacker_reset(struct unpacker *unpacker) {
    ZSTD_DCtx_reset(unpacker->decompressor, ZSTD_reset_session_only);
}
