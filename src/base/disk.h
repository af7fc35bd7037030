// Whole files and folders on the host's disk.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum {
    DISK_MAX_FILE_SIZE = 1 << 30
};

bool disk_is_file(const char *path);
bool disk_is_folder(const char *path);

// Appends the file's content, which may not be larger than `most` bytes.
bool disk_read(const char *path, size_t most, struct buffer *out, struct error *error);

// Replaces the file in one step: after a failure, the old one is still whole.
bool disk_write(const char *path, struct span content, struct error *error);

// Fails if disk_write plainly would, so that no work is done for a file that cannot be kept.
bool disk_check_writable(const char *path, struct error *error);

// Writes every byte to a blocking descriptor. On failure, errno has the cause.
bool disk_write_all(int descriptor, struct span content);

// Makes the folder, and those above it, unless they exist.
bool disk_make_folder(const char *path, struct error *error);

// The names in a folder, sorted, without hidden ones, and ended by NULL. None if it cannot be read.
const char *const *disk_list(const char *path, struct arena *arena);

// The path without links or dots, from the root; NULL if nothing is there.
const char *disk_absolute(const char *path, struct arena *arena);

// Whether writing to one path would replace the other. Neither need exist yet.
bool disk_is_same(const char *first, const char *second);

// The two halves of a path.
const char *disk_folder_of(const char *path, struct arena *arena);
const char *disk_name_of(const char *path);
