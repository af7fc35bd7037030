// Whole files and folders on the host's disk.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum {
    DISK_MAX_FILE_SIZE = 1 << 30
};

bool disk_is_file(const char *path);
bool disk_is_folder(const char *path);
uint64_t disk_size_of(const char *path); // 0 if nothing is there.

// Differs once a file has been saved or removed, or a name in a folder has come or gone.
uint64_t disk_stamp_of(const char *path);

// Appends the file's content, which may not be larger than `most` bytes.
bool disk_read(const char *path, size_t most, struct buffer *out, struct error *error);

// Whether the file is there, with exactly this content.
bool disk_holds(const char *path, struct span content);

// Replaces the file in one step: after a failure, the old one is still whole.
bool disk_write(const char *path, struct span content, struct error *error);

// Waits until a file, or a folder's list of names, would outlast a loss of power.
bool disk_sync(const char *path, struct error *error);

// Fails if disk_write plainly would, so that no work is done for a file that cannot be kept.
bool disk_check_writable(const char *path, struct error *error);

// Writes every byte to a blocking descriptor. On failure, errno has the cause.
bool disk_write_all(int descriptor, struct span content);

// Makes the folder, and those above it, unless they exist.
bool disk_make_folder(const char *path, struct error *error);

// Removes a file, or a folder with all that is in it, as far as it can. It follows no link.
void disk_remove(const char *path);

// The names in a folder, sorted, without hidden ones, and ended by NULL. None if it cannot be read.
const char *const *disk_list(const char *path, struct arena *arena);

// The path without links or dots, from the root; NULL if nothing is there.
const char *disk_absolute(const char *path, struct arena *arena);

// Whether writing to one path would replace the other. Neither need exist yet.
bool disk_is_same(const char *first, const char *second);

// Whether a path is a folder's own or lies below it, going by their spelling alone.
bool disk_is_within(const char *path, const char *folder);

// The two halves of a path.
const char *disk_folder_of(const char *path, struct arena *arena);
const char *disk_name_of(const char *path);
