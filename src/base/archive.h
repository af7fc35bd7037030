// An archive: a zip that is open for reading. Forked processes may share one.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum {
    ARCHIVE_MAX_ENTRIES = 1 << 18
};

// Its entries stay on the disk until they are asked for.
struct archive *archive_open(const char *path, struct error *error);

// All of it is read now, so that it outlasts a change to the file.
struct archive *archive_open_whole(const char *path, size_t most, struct error *error);
void archive_close(struct archive *archive);

uint64_t archive_stamp(const struct archive *archive); // Of its file, when it was opened.
uint32_t archive_count(const struct archive *archive);

// With forward slashes, whichever the zip has.
const char *archive_name(const struct archive *archive, uint32_t entry, struct arena *arena);

// Appends an entry's content, which may not be larger than `most` bytes. The error gives only the
// cause.
bool archive_unpack(const struct archive *archive, uint32_t entry, size_t most, struct buffer *out,
                    struct error *error);
