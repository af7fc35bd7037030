// What a server and its workers agree on, beside their routes. Both are the same release, so this
// is no stored format.
#pragma once

#include "base/files.h"
#include "runner/booking.h"

enum {
    WORK_MAX_LANES = 256,
    WORK_MAX_NAME = 80,        // Characters.
    WORK_PIECE_SIZE = 1 << 20, // Of a file or a report, in one request.
    WORK_MAX_MEDIUM_SIZE = 64 << 20,
    WORK_MAX_OFFERED_MEDIA = 128, // In one request.

    // The statuses that a worker acts on. A proxy sends none of them.
    WORK_UNFIT = 409, // The worker does not suit this server, or this job.
    WORK_VOID = 410,  // The ticket is nobody's, or another's.
    WORK_UNKNOWN_SHIFT = 428,
};

// What a ticket is redeemed for. In its booking, an upload's path is "DIGEST/FILE_NAME".
struct assignment {
    const char *version;
    const char *entry; // The game's file within its copy, if it is a lone one; else empty.
    const char *location;
    bool trusted;
    struct booking booking;
};

void assignment_encode(struct buffer *out, const struct assignment *assignment);

// Every name in it is then safe to put in a path.
bool assignment_decode(struct span bytes, struct assignment *assignment, struct arena *arena);

// Whether a name stays within any folder, and is of no hidden file.
bool assignment_admits_name(const char *name);

// The release, and the kind of processor, which a native game is built for.
const char *assignment_build(struct arena *arena);

// Of all the maps that are mounted, as a worker is not sent those. It reads each.
const char *assignment_hash_mounts(struct files *mounted, struct arena *arena);
