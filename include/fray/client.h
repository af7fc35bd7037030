// What a game tells those who play or watch it, beside the scene.
//
// Each is for the calls that may change the state. None changes the match, and bots hear none.
#pragma once

#include "fray/scene.h"

// In place of a seat: every player, and every spectator.
#define FRAY_EVERYONE 0

typedef struct fray_precaching {
    const char *name;      // A sprite, a level or a sound in the game's folder.
    bool without_settings; // A picture has no settings file, so none is looked for.
} fray_precaching;

// Has clients load an asset now, rather than when it is first needed. Those that `init` names are
// loaded before the match starts, behind the loading screen.
void fray_precache(fray_context *fray, const fray_precaching *precaching);

// Sends an event to a seat's client module, or to everyone's. `json` may be NULL.
void fray_send(fray_context *fray, int seat, const char *name, const char *json);

// Zero means the default in every member.
typedef struct fray_sound {
    const char *name; // A sound in the game's folder.
    int seat;         // Who hears it. Default: everyone.
    bool placed;      // Whether it comes from `position`, rather than from all around.
    fray_vector position;
    double volume; // Up to 1, the default.
    double pitch;  // 2 is an octave up, and twice as fast. Default: 1.
} fray_sound;

void fray_play_sound(fray_context *fray, const fray_sound *sound);
