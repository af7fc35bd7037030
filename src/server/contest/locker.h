// The locker: the files of uploads, each in a folder of its own, and the room that is left for
// them.
#pragma once

#include "server/contest/contest.h"

enum {
    LOCKER_KEPT_VERSIONS = 20,     // For each participant, besides those that play.
    LOCKER_RESERVE_SIZE = 1 << 20, // New work leaves this much of the disk for what is under way.
};

// Removes the files that a killed server left with no upload.
bool locker_open(struct contest *contest, struct error *error);

const char *locker_path(const struct contest *contest, const struct upload *upload,
                        struct arena *arena);

// Makes the file's folder, and blocks until both would outlast a loss of power. Any thread may call
// it. A full disk is ERROR_FULL.
bool locker_write(const char *path, struct span content, struct error *error);

void locker_remove(const struct contest *contest, const struct upload *upload);

// After an upload has been stored: counts it, and removes its owner's oldest.
void locker_add(struct contest *contest, const struct upload *upload);

// In bytes: the database and the uploads.
int64_t locker_used_size(struct contest *contest);

// Fails with ERROR_FULL if so many more bytes would pass the quota, or fill the disk.
bool locker_check_room(struct contest *contest, int64_t size, struct error *error);
