// What a game tells those who play or watch it, beside the scene.
//
// Each is for the calls that may change the state. None changes the match, and bots hear none.
#pragma once

#include "fray/scene.h"

// In place of a seat: every player, and every spectator.
#define FRAY_EVERYONE 0

typedef struct fray_precaching {
    const char *name;      // A sprite, a model, a level or a sound in the game's folder.
    bool without_settings; // A picture has no settings file, so none is looked for.
    bool mesh;             // A model's triangles are kept, for entities that collide as a mesh.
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
    int maker;     // The seat that made it, which client modules are told. Default: none.
} fray_sound;

void fray_play_sound(fray_context *fray, const fray_sound *sound);

// Specks in a 3D scene, which fly, fade and touch nothing. Zero means the default in every member.
typedef struct fray_burst {
    fray_vector position;
    fray_vector trail;    // They begin all along this line from `position`.
    fray_vector velocity; // What they all share, in units a second.
    double spread;        // Each also gets up to this speed, in a direction of its own.
    double gravity;       // Units a second squared. Smoke has a negative one.
    int count;            // Default: 16.
    double size;          // The width of each. Default: 2.
    double life;          // The seconds that the last of them lives. Default: 1.
    const char *color;    // As an item's. Default: white.
    bool glowing;         // They add their light to what is behind them.
    int seat;             // Who sees them. Default: everyone.
} fray_burst;

void fray_particles(fray_context *fray, const fray_burst *burst);
