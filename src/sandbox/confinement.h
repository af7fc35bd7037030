// What a confined program may see and use.
//
// It sees the system's programs and libraries, its own mounts, and an empty /tmp, which is its home
// and the only place where it can write. It has no network, and sees no other process.
#pragma once

struct limits {
    int memory_mib; // For all of its processes together.
    int processes;  // Threads count too.
    int disk_mib;   // For /tmp.
};

#define PLAY_LIMITS ((struct limits){.memory_mib = 512, .processes = 64, .disk_mib = 64})
#define BUILD_LIMITS ((struct limits){.memory_mib = 2048, .processes = 256, .disk_mib = 512})

// A file or folder of the host, shown read-only. It must be readable by everybody, though the
// folders above it need not be. Both paths start at the root.
struct mount {
    const char *source;
    const char *target;
};

struct confinement {
    const struct image *image;  // Its container's, which it sees in place of the system; or NULL.
    const struct mount *mounts; // Ended by a zeroed one; or NULL.
    const char *const *hidden;  // What no mount may show, as from disk_absolute; or NULL.
    struct limits limits;
};
