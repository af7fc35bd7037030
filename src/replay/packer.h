// Packs a replay's records into the chunks of its file.
#pragma once

#include "base/buffer.h"

enum packing {
    PACKING_TIGHT, // For one replay: each chunk refers to those before it, and is as small as can
                   // be.
    PACKING_QUICK, // For any number at once: each chunk stands alone.
};

struct packer *packer_open(enum packing packing);
void packer_close(struct packer *packer);

// Appends whole records as the chunk of this number. The first, 0, brings the start of the file.
void packer_write(struct packer *packer, struct buffer *out, uint64_t number, struct span records);
