// Packs a replay's records into the chunks of its file, and unpacks them again.
#pragma once

#include "base/reader.h"

enum packing {
    PACKING_TIGHT, // For one replay: each chunk refers to those before it, and is as small as can
                   // be.
    PACKING_BRISK, // The same, but many times faster, for a match that records much.
    PACKING_QUICK, // For any number at once: each chunk stands alone.
};

struct packer *packer_open(enum packing packing);
void packer_close(struct packer *packer);

// Appends whole records as the chunk of this number. The first, 0, brings the start of the file.
void packer_write(struct packer *packer, struct buffer *out, uint64_t number, struct span records);

struct unpacker *unpacker_open(void);
void unpacker_close(struct unpacker *unpacker);

// Reads what stands before the first chunk.
bool unpacker_read_start(struct reader *file, struct error *error);

// Replaces `records` with those of the chunk of this number. If that is cut short, the reader
// fails.
bool unpacker_read(struct unpacker *unpacker, struct reader *file, uint64_t number,
                   struct buffer *records);

// Forgets the chunks so far, to go on to one that stands alone.
void unpacker_reset(struct unpacker *unpacker);
