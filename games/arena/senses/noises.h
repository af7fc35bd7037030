// The latest noises, which bots hear. What people hear is in view/.
#pragma once

#include <fray/fray.h>

enum {
    NOISES_ROOM = 128
};

// As `SoundKind` in messages.c.
enum noise_kind {
    NOISE_STEP,
    NOISE_JUMP,
    NOISE_SHOT,
    NOISE_BLAST,
    NOISE_PAIN,
    NOISE_DEATH,
    NOISE_PICKUP,
    NOISE_TELEPORT,
};

struct noise {
    fray_vector origin;
    uint32_t tick;
    int16_t kind, seat;
};

// A ring: the newest takes the place of the oldest.
struct noises {
    uint64_t count; // Of all that there have been.
    struct noise ring[NOISES_ROOM];
};

// Its maker, who may be NULL, does not hear it.
void noises_make(fray_context *fray, enum noise_kind kind, fray_vector origin,
                 const fray_entity *maker);

// A list of each `Sound` within earshot of a player, from that tick on, newest first.
fray_value noises_heard(fray_context *fray, const fray_entity *player, uint32_t since);
