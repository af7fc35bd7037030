#include "senses/noises.h"

#include "arena.h"
#include "messages.h"

enum {
    MAX_HEARD = 8
};

static const double EARSHOT[] = {
    [NOISE_STEP] = 320, [NOISE_JUMP] = 480,  [NOISE_SHOT] = 1600,  [NOISE_BLAST] = 1600,
    [NOISE_PAIN] = 640, [NOISE_DEATH] = 960, [NOISE_PICKUP] = 640, [NOISE_TELEPORT] = 960,
};

void noises_make(fray_context *fray, enum noise_kind kind, fray_vector origin,
                 const fray_entity *maker) {
    struct noises *noises = &state_of(fray)->noises;
    noises->ring[noises->count++ % NOISES_ROOM] =
        (struct noise){origin, fray_tick(fray), (int16_t)kind, (int16_t)(maker ? maker->seat : 0)};
}

fray_value noises_heard(fray_context *fray, const fray_entity *player, uint32_t since) {
    const struct noises *noises = &state_of(fray)->noises;
    fray_value heard = fray_list(fray, MAX_HEARD);
    heard.count = 0;
    for (uint64_t age = 1; age <= NOISES_ROOM && age <= noises->count; age++) {
        const struct noise *noise = &noises->ring[(noises->count - age) % NOISES_ROOM];
        enum noise_kind kind = (uint16_t)noise->kind % (sizeof EARSHOT / sizeof *EARSHOT);
        if (noise->tick < since || heard.count == MAX_HEARD) {
            break;
        }
        if (noise->seat != player->seat &&
            distance_between(noise->origin, player->origin) <= EARSHOT[kind]) {
            fray_value sound = fray_record(fray, SOUND_FIELDS);
            sound.items[SOUND_KIND] = fray_enum((int32_t)kind);
            sound.items[SOUND_ORIGIN] = vector_value(fray, noise->origin);
            heard.items[heard.count++] = sound;
        }
    }
    return heard;
}
