// What people are shown beside the entities. client/types.ts describes the same from the other
// side.
#pragma once

#include <fray/fray.h>

enum {
    ARMORY_ROOM = 2048
};

// What a player has lately done and suffered. The rules never read it.
struct marks {
    fray_vector shot_start, shot_end;
    uint32_t shot_tick, shot_count; // Of its instant shots.
    int32_t shot_weapon;
    uint32_t gun_quiet_until, voice_quiet_until;
    uint32_t dealt, suffered; // Damage in all.
    int32_t hurt_yaw;         // Whence the latest came, or -1.
};

struct view {
    struct marks marks[FRAY_MAX_SEATS + 1];
    char armory[ARMORY_ROOM]; // The guns' figures, as JSON.
};

// In `init`.
void view_begin(fray_context *fray);
const char *const *view_client_fields(fray_context *fray, void *state);
void view_render(fray_context *fray, const void *state, int seat);

// Whether a seat's view has everything, as a spectator's does.
bool view_is_open(fray_context *fray, int seat);

// assets.c
void assets_precache(fray_context *fray);

// guns.c
void guns_draw(fray_context *fray);

// readouts.c: the unseen items and the data that a HUD is made from.
void readouts_begin(fray_context *fray);
void readouts_draw(fray_context *fray, int seat);

// status.c. The holder is a player, or for everybody the world. NULL or "" is no line.
void status_set(fray_context *fray, fray_entity *holder, const char *text);
void status_draw(fray_context *fray, const fray_entity *holder);

// streaks.c: tracers, rail trails and lightning.
void streaks_begin(fray_context *fray, const fray_entity *player, int weapon, fray_vector end);
void streaks_draw(fray_context *fray, int seat);

// Whole numbers take the fewest bytes.
static inline fray_vector rounded(fray_vector point) {
    return (fray_vector){__builtin_floor(point.x + 0.5), __builtin_floor(point.y + 0.5),
                         __builtin_floor(point.z + 0.5)};
}
